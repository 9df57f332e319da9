"""Images side by side. Each sheet is a single heat map, which draws far faster than many."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ... import plotting
from ..images import EXAMPLES, Gallery, rebuild
from ..wording import component_names, percent

WHITE = 255
INK = ((0, "#0d1218"), (1, "#ffffff"))
SIGNED = ((0, plotting.ORANGE), (0.5, "#0d1218"), (1, plotting.SKY))
GAP = 2  # pixels between two images
CAPTION_GAP = 9


def rebuilt_images(gallery: Gallery, k: int) -> go.Figure:
    """The examples, what k components make of them, and what they miss."""
    rebuilt, pitch = rebuild(gallery, k), gallery.shape[0] + GAP
    traces = [
        _strip(gallery.examples, gallery.shape, 0, INK, 0, WHITE),
        _strip(rebuilt, gallery.shape, pitch, INK, 0, WHITE),
        _strip(gallery.examples - rebuilt, gallery.shape, 2 * pitch, SIGNED, -WHITE, WHITE),
    ]
    ticks = {
        "tickvals": pitch * np.arange(3) + pitch / 2 - GAP,
        "ticktext": ["Original", f"From {k}", "Missed"],
    }
    return _sheet(traces, 300, ticks)


def component_images(gallery: Gallery) -> go.Figure:
    """The mean image, then the first components, with each one's share of the variance on hover."""
    fit, (height, width) = gallery.fit, gallery.shape
    first = fit.components[: min(2 * EXAMPLES - 1, fit.rank)]
    pictures = first / np.abs(first).max(axis=1, keepdims=True)
    pitch = height + CAPTION_GAP
    traces = [
        _strip(fit.scaling.means[None], gallery.shape, 0, INK, 0, WHITE),
        _strip(pictures[: EXAMPLES - 1], gallery.shape, 0, SIGNED, -1, 1, left=width + GAP),
        _strip(pictures[EXAMPLES - 1 :], gallery.shape, pitch, SIGNED, -1, 1),
    ]
    row, column = np.divmod(np.arange(len(first) + 1), EXAMPLES)
    shares = [f"{percent(share)} of the variance" for share in fit.shares[: len(first)]]
    captions = go.Scatter(
        x=column * (width + GAP) + (width - 1) / 2,
        y=row * pitch + height + 3,
        text=["Mean", *component_names(len(first))],
        hovertext=["The mean image", *shares],
        mode="text",
        hoverinfo="text",
    )
    return _sheet(
        [*traces, captions], 260, {"tickvals": [], "range": [2 * pitch, -1], "autorange": False}
    )


def _strip(
    images: np.ndarray,
    shape: tuple[int, int],
    top: int,
    colours: Sequence[Any],
    low: float,
    high: float,
    left: int = 0,
) -> go.Heatmap:
    """Images in a row, with a transparent gap after each."""
    padded = np.pad(images.reshape(-1, *shape), [(0, 0), (0, 0), (0, GAP)], constant_values=np.nan)
    return go.Heatmap(
        z=padded.transpose(1, 0, 2).reshape(shape[0], -1).astype(np.float32),
        x0=left,
        y0=top,
        zmin=low,
        zmax=high,
        colorscale=colours,
        showscale=False,
        hoverinfo="skip",
    )


def _sheet(traces: Sequence[Any], height: int, yaxis: dict[str, Any]) -> go.Figure:
    fixed = {"showgrid": False, "fixedrange": True, "constrain": "domain"}
    return plotting.figure(
        traces,
        height=height,
        showlegend=False,
        xaxis={"visible": False, "constraintoward": "left", **fixed},
        yaxis={
            "scaleanchor": "x",
            "autorange": "reversed",
            "constraintoward": "top",
            **fixed,
            **yaxis,
        },
    )
