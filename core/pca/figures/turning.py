"""An axis turning through a cloud, as frames that the browser plays."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from ... import plotting
from ..axis import Turning, direction
from ..wording import percent

SECOND_PANEL = {"xaxis": "x2", "yaxis": "y2"}
SILENT = {"hoverinfo": "skip", "showlegend": False}


def turning_axis(turning: Turning, revealed: bool) -> go.Figure:
    """The cloud with its shadows on the axis, beside the variance kept at each angle."""
    points, best = turning.points, turning.best_angle
    reach = 1.05 * np.linalg.norm(points, axis=1).max()
    frames = {
        f"{angle:.0f}°" + " (PC1)" * bool(revealed and angle == best): _frame(
            points, reach, angle, kept
        )
        for angle, kept in zip(turning.angles, turning.kept, strict=True)
    }
    residuals, axis, shadows, kept, lost, readout = list(frames.values())[-1]
    thin, thick = {"color": plotting.faded(plotting.RED, 0.55), "width": 1}, 14
    moving = [
        go.Scatter(residuals, mode="lines", line=thin, name="Residuals", hoverinfo="skip"),
        go.Scatter(
            axis, mode="lines", line_color=plotting.BLUE, name="Your axis", hoverinfo="skip"
        ),
        go.Scatter(shadows, mode="markers", marker={"color": plotting.BLUE, "size": 6}, **SILENT),
        go.Scatter(
            kept,
            mode="lines",
            line={"color": plotting.BLUE, "width": thick},
            **SECOND_PANEL,
            **SILENT,
        ),
        go.Scatter(
            lost,
            mode="lines",
            line={"color": plotting.RED, "width": thick},
            **SECOND_PANEL,
            **SILENT,
        ),
        go.Scatter(
            readout,
            x=[90, 90],
            y=[115, 106],
            cliponaxis=False,
            mode="text",
            textfont={"color": [plotting.BLUE, plotting.RED], "size": 15, "weight": 600},
            **SECOND_PANEL,
            **SILENT,
        ),
    ]
    still = [
        go.Scatter(
            _line(points), mode="markers", marker={"color": plotting.GREY, "size": 6}, **SILENT
        )
    ]
    if revealed:
        dashed = {"color": plotting.GREEN, "dash": "dash"}
        peak = 100 * turning.fit.shares[0]
        still += [
            go.Scatter(_axis(best, reach), mode="lines", line=dashed, name="PC1", hoverinfo="skip"),
            go.Scatter(
                x=[best, best], y=[0, peak], mode="lines", line=dashed, **SECOND_PANEL, **SILENT
            ),
            go.Scatter(
                x=turning.angles,
                y=100 * turning.kept,
                line_color=plotting.GREY,
                mode="lines",
                **SECOND_PANEL,
                **SILENT,
            ),
        ]

    treated = "standardised" if turning.fit.settings.standardize else "centred"
    width, height = 1.15 * np.abs(points).max(axis=0)
    figure = plotting.figure(
        moving + still,
        *(f"{name}, {treated}" for name in turning.fit.names),
        xaxis={"domain": [0, 0.58], "range": [-max(width, 1.5 * height), max(width, 1.5 * height)]},
        yaxis={"scaleanchor": "x", "range": [-max(height, width / 1.5), max(height, width / 1.5)]},
        xaxis2=plotting.axis(
            "Angle of the axis",
            domain=[0.64, 1],
            anchor="y2",
            range=[-6, 186],
            dtick=90,
            ticksuffix="°",
        ),
        yaxis2=plotting.axis(
            "Share of the variance (%)", anchor="x2", side="right", range=[0, 120], dtick=25
        ),
    )
    return plotting.with_replay(figure, frames, range(len(moving)))


def _frame(points: np.ndarray, reach: float, angle: float, kept: float) -> list[dict[str, Any]]:
    v = direction(angle)
    shadows = np.outer(points @ v, v)
    # Point, shadow, gap: one line then draws every residual.
    residuals = np.stack([points, shadows, np.full_like(points, np.nan)], axis=1).reshape(-1, 2)
    return [
        _line(residuals),
        _axis(angle, reach),
        _line(shadows),
        {"x": [angle, angle], "y": [0, 100 * kept]},
        {"x": [angle, angle], "y": [100 * kept, 100]},
        {"text": [f"Kept: {percent(kept)}", f"Residuals: {percent(1 - kept)}"]},
    ]


def _axis(angle: float, reach: float) -> dict[str, Any]:
    return _line(np.outer([-reach, reach], direction(angle)))


def _line(points: np.ndarray) -> dict[str, Any]:
    return {"x": plotting.compact(points[:, 0]), "y": plotting.compact(points[:, 1])}
