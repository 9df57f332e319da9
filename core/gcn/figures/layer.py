"""The worked example: its drawing, and its matrices with one node's row picked out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from ... import plotting
from ..example import FEATURES, NAMES, POSITIONS, WEIGHTS, WORDS, Layer
from . import parts

UNITS = ("unit 1", "unit 2")
HEIGHT = 250


class Panel(NamedTuple):
    title: str
    values: np.ndarray
    columns: Sequence[str] = tuple(NAMES)
    rows: Sequence[str] = tuple(NAMES)
    picked: Sequence[int] = ()  # rows to frame


def drawing(layer: Layer, node: int) -> go.Figure:
    """The graph, with the weight that the node gives to each of its neighbours."""
    pairs = np.argwhere(np.triu(layer.adjacency))
    own = (pairs == node).any(axis=1)
    shades = [plotting.SKY if share else "#d3dae1" for share in layer.propagation[node]]
    shades[node] = plotting.ORANGE
    x, y = POSITIONS[pairs[own]].mean(axis=1).T
    weights = [f" {layer.propagation[a, b]:.2f}" for a, b in pairs[own]]
    nodes = go.Scatter(
        x=POSITIONS[:, 0],
        y=POSITIONS[:, 1],
        mode="markers+text",
        text=list(NAMES),
        textfont={"color": "#1b2733", "size": 14},
        marker={"size": 30, "color": shades},
    )
    traces = [
        parts.lines(POSITIONS[pairs[~own]], plotting.GREY, 1),
        parts.lines(POSITIONS[pairs[own]], plotting.ORANGE, 2.5),
        go.Scatter(x=x, y=y, mode="text", text=weights, textposition="middle right"),
        nodes,
    ]
    return parts.canvas(traces, height=HEIGHT, showlegend=False, hovermode=False)


def normalisation(layer: Layer, node: int) -> go.Figure:
    return _row(
        0.14,
        Panel("<b>A</b>: who is linked", layer.adjacency, picked=[node]),
        Panel("<b>A + I</b>: add each node itself", layer.looped, picked=[node]),
        Panel("<b>Â</b>: scale by the degrees", layer.propagation, picked=[node]),
    )


def product(layer: Layer, node: int) -> go.Figure:
    sources = np.flatnonzero(layer.propagation[node]).tolist()
    return _row(
        0.28,
        Panel("<b>X</b>: word counts", FEATURES, WORDS, picked=sources),
        Panel("<b>Â X</b>: averaged", layer.averaged, WORDS, picked=[node]),
        Panel("<b>W</b>: weights", WEIGHTS, UNITS, WORDS),
        Panel("<b>relu(Â X W)</b>: the output", layer.output, UNITS, picked=[node]),
    )


def _row(gap: float, *panels: Panel) -> go.Figure:
    traces, titles, frames = [], [], []
    axes: dict[str, Any] = {}
    for index, panel in enumerate(panels):
        suffix, (rows, columns) = str(index + 1) if index else "", panel.values.shape
        x, y = f"x{suffix}", f"y{suffix}"
        left, right = (index + gap) / len(panels), (index + 1) / len(panels)
        limit = np.abs(panel.values).max() or 1
        traces.append(
            go.Heatmap(
                z=panel.values,
                colorscale=plotting.DIVERGING,
                zmin=-2 * limit,
                zmax=2 * limit,
                showscale=False,
                xgap=2,
                ygap=2,
                xaxis=x,
                yaxis=y,
            )
        )
        rounded = panel.values.astype(float).round(2)
        traces.append(parts.cell_text(rounded, "g", xaxis=x, yaxis=y, textfont={"size": 12}))
        axes[f"xaxis{suffix}"] = _ticks(
            panel.columns, domain=[left, right], anchor=y, side="top", range=[-0.55, columns - 0.45]
        )
        axes[f"yaxis{suffix}"] = _ticks(
            panel.rows, domain=[1 - rows / len(NAMES), 1], anchor=x, range=[rows - 0.4, -0.6]
        )
        place = {"xref": f"{x} domain", "x": 0.5, "yref": "paper", "y": 1, "yanchor": "bottom"}
        titles.append(
            {"text": panel.title, "showarrow": False, "yshift": 28, "font": {"size": 14}, **place}
        )
        box = {"xref": x, "yref": y, "x0": -0.5, "x1": columns - 0.5}
        line = {"color": plotting.ORANGE, "width": 2}
        frames += [box | {"y0": row - 0.5, "y1": row + 0.5, "line": line} for row in panel.picked]
    return plotting.figure(
        traces,
        height=HEIGHT,
        margin={"t": 56},
        hovermode=False,
        annotations=titles,
        shapes=frames,
        **axes,
    )


def _ticks(names: Sequence[str], **options: Any) -> dict[str, Any]:
    ticks = {"tickvals": list(range(len(names))), "ticktext": list(names)}
    return plotting.axis(None, showgrid=False, fixedrange=True, **ticks, **options)
