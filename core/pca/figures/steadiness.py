"""How far components move from one sample to another."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from ... import plotting
from ..bootstrap import STEADY_DEGREES, Bootstrap
from ..stability import WATCHED, Drift
from ..wording import component_names

STEP_COLOURS = (plotting.SKY, plotting.BLUE, plotting.PINK, plotting.RED)
MOST_EIGENVALUES = 10


def eigenvector_clouds(drift: Drift) -> go.Figure:
    """The tips of the first three eigenvectors on every step, in the first three coordinates."""
    steps = np.arange(1, len(drift.spreads) + 1)
    traces, titles = [], []
    scenes: dict[str, Any] = {}
    for index, name in enumerate(component_names(WATCHED)):
        scene = f"scene{index + 1 if index else ''}"
        x, y, z = plotting.compact(drift.vectors[:, index, :3].T)
        traces += [
            _globe(scene),
            go.Scatter3d(
                x=x,
                y=y,
                z=z,
                scene=scene,
                mode="markers",
                marker={"color": steps, "coloraxis": "coloraxis", "size": 3},
                hovertemplate="Step %{marker.color}<br>%{x:.2f}, %{y:.2f}, %{z:.2f}<extra></extra>",
            ),
        ]
        left, right = index / WATCHED, (index + 1) / WATCHED
        scenes[scene] = {
            "domain": {"x": [left, right], "y": [0.12, 0.94]},
            "aspectratio": dict.fromkeys("xyz", 1.7),
            "camera": {"eye": {"x": 1.5, "y": 1, "z": 0.6}, "projection": {"type": "orthographic"}},
            **{f"{axis}axis": {"range": [-1.3, 1.3], "visible": False} for axis in "xyz"},
        }
        titles.append(
            {
                "text": f"<b>{name}</b>",
                "x": (left + right) / 2,
                "y": 1,
                "xanchor": "center",
                "showarrow": False,
                "font": {"size": 15},
            }
        )
    bar = {
        "title": {"text": "Step"},
        "orientation": "h",
        "thickness": 10,
        "len": 0.6,
        "y": 0,
        "yanchor": "bottom",
    }
    return plotting.figure(
        traces,
        height=380,
        showlegend=False,
        annotations=[title | {"xref": "paper", "yref": "paper"} for title in titles],
        coloraxis={"colorscale": STEP_COLOURS, "colorbar": bar},
        margin={"l": 0, "r": 0},
        **scenes,
    )


def eigenvalue_paths(drift: Drift) -> go.Figure:
    """Every step's eigenvalues, against the true variance of the raised coordinate."""
    steps, traces = np.arange(1, len(drift.spreads) + 1), []
    for index, path in enumerate(drift.variances.T[:MOST_EIGENVALUES]):
        watched = index < WATCHED
        line = {
            "color": plotting.PALETTE[index] if watched else plotting.faded(plotting.GREY, 0.5),
            "width": 1.5,
        }
        traces.append(
            go.Scatter(
                x=steps, y=path, name=f"PC{index + 1}", mode="lines", line=line, showlegend=watched
            )
        )
    dotted = {"color": plotting.GREY, "dash": "dot"}
    traces.append(
        go.Scatter(
            x=steps, y=drift.spreads**2, name="True variance of x₃", mode="lines", line=dotted
        )
    )
    inside = {"orientation": "v", "x": 0.02, "y": 1, "yanchor": "top", "bgcolor": "rgba(0,0,0,0)"}
    return plotting.figure(
        traces, "Step", "Eigenvalue", height=380, legend=inside, yaxis={"rangemode": "tozero"}
    )


def resampled_angles(bootstrap: Bootstrap) -> go.Figure:
    """How far each component turned in every resample, beside its share of the variance."""
    angles, steady = bootstrap.angles, np.array(bootstrap.steady)
    places = np.arange(1, len(steady) + 1)
    jitter = places + np.linspace(-0.25, 0.25, len(angles))[:, None]  # (resamples, components)
    traces = [
        go.Scatter(
            x=plotting.compact(jitter[:, members].ravel()),
            y=plotting.compact(angles[:, members].ravel()),
            mode="markers",
            name=name,
            marker={"color": colour, "size": 5, "opacity": 0.5},
            hovertemplate="%{y:.1f}°<extra></extra>",
        )
        for name, members, colour in [
            ("Steady", steady, plotting.BLUE),
            ("Unsteady", ~steady, plotting.ORANGE),
        ]
    ]
    low, high = 100 * bootstrap.share_ranges
    second: dict[str, Any] = {"x": places, "xaxis": "x2", "yaxis": "y2"}
    colours = np.where(steady, plotting.BLUE, plotting.ORANGE)
    traces += [
        go.Scatter(
            x=[0.5, len(places) + 0.5],
            y=[STEADY_DEGREES] * 2,
            mode="lines",
            name=f"{STEADY_DEGREES}° limit",
            line={"color": plotting.GREY, "dash": "dot"},
        ),
        go.Scatter(
            second | {"x": places.repeat(3)},
            y=np.column_stack([low, high, np.full_like(low, np.nan)]).ravel(),
            mode="lines",
            line={"color": plotting.faded(plotting.GREY, 0.5), "width": 16},
            name="Middle 90% of resamples",
            hoverinfo="skip",
        ),
        go.Scatter(
            y=100 * bootstrap.shares,
            mode="markers",
            marker={"color": colours, "size": 8},
            showlegend=False,
            hovertemplate="%{y:.3g}%<extra></extra>",
            **second,
        ),
    ]
    ticks = {"tickvals": places, "range": [0.5, len(places) + 0.5]}
    return plotting.figure(
        traces,
        "Component",
        "Turn in each resample",
        height=380,
        xaxis={"domain": [0, 0.56], **ticks},
        yaxis={"range": [0, 92], "dtick": 15, "ticksuffix": "°"},
        xaxis2=plotting.axis("Component", domain=[0.65, 1], anchor="y2", **ticks),
        yaxis2=plotting.axis(
            "Share of the variance (%)",
            anchor="x2",
            type="log",
            minorloglabels="complete",
            dtick="D2",
        ),
    )


def _globe(scene: str) -> go.Scatter3d:
    """Three named axes and the unit sphere's great circles, as one line with gaps."""
    turn, gap = np.linspace(0, 2 * np.pi, 49), np.full((1, 3), np.nan)
    circle = np.column_stack([np.cos(turn), np.sin(turn), np.zeros_like(turn)])
    axes = [np.vstack([-axis, 1.15 * axis, gap]) for axis in np.eye(3)]
    circles = [np.vstack([np.roll(circle, shift, axis=1), gap]) for shift in range(3)]
    x, y, z = plotting.compact(np.vstack(axes + circles).T)
    names = [text for name in ("x₁", "x₂", "x₃") for text in ("", name, "")]
    return go.Scatter3d(
        x=x,
        y=y,
        z=z,
        scene=scene,
        mode="lines+text",
        text=names + [""] * (len(x) - len(names)),
        textfont={"color": plotting.GREY, "size": 17},
        line={"color": plotting.GREY, "width": 1},
        hoverinfo="skip",
    )
