"""The variance of each component, and the rows as the components see them."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ... import plotting
from ..analysis import Analysis
from ..model import Fit
from ..outliers import Outliers, Projection
from ..parallel import Chance
from ..wording import percent
from . import points

HEIGHT = 380
FEWEST_BARS = 20
MOST_ARROWS = 10
MOST_NAMED_OUTLIERS = 8


def scree(fit: Fit, k: int, chance: Chance) -> go.Figure:
    """Each component's share, the running total, and the share that chance would give."""
    shown = min(len(fit.variances), max(FEWEST_BARS, 2 * k))
    x, shares = np.arange(1, shown + 1), 100 * fit.shares[:shown]
    hover = {"hovertemplate": "%{y:.3g}%"}
    mode = "lines+markers" if shown <= FEWEST_BARS else "lines"
    kept = 100 * fit.cumulative[k - 1]
    traces = [
        go.Bar(x=x[:k], y=shares[:k], name="Kept", marker_color=plotting.BLUE, **hover),
        go.Bar(
            x=x[k:], y=shares[k:], name="Dropped", marker_color=plotting.GREY, opacity=0.5, **hover
        ),
        go.Scatter(
            x=x,
            y=100 * fit.cumulative[:shown],
            name="Total",
            mode=mode,
            line_color=plotting.ORANGE,
            **hover,
        ),
        go.Scatter(
            x=x,
            y=100 * chance.variances[:shown] / fit.variances.sum(),
            name="Chance",
            mode="lines",
            line={"color": plotting.RED, "dash": "dot", "width": 1.5},
            **hover,
        ),
        go.Scatter(
            x=[k],
            y=[kept],
            mode="markers+text",
            text=[percent(fit.cumulative[k - 1])],
            textposition="top center",
            marker={"color": plotting.ORANGE, "size": 12},
            cliponaxis=False,
            hoverinfo="skip",
            showlegend=False,
        ),
    ]
    abridged = f" (first {shown:,} of {len(fit.variances):,})" if shown < len(fit.variances) else ""
    return plotting.figure(
        traces,
        f"Component{abridged}",
        "Share of the variance (%)",
        height=HEIGHT,
        barmode="overlay",
        bargap=0.2 if shown <= 2 * FEWEST_BARS else 0,
        hovermode="x unified",
        xaxis={"dtick": 1 if shown <= 12 else None, "range": [0.4, shown + 0.6]},
        yaxis={"range": [0, 109]},
    )


def scores(analysis: Analysis, colour: str | None, axes: tuple[int, int] = (0, 1)) -> go.Figure:
    """The rows on two components, counted from 0."""
    table, rows, plane = analysis.table, analysis.drawn, _plane(analysis.scores, axes)
    traces = points.cloud(table, rows, plane, colour)
    traces += points.row_labels(table, rows, plane, points.on_screen(plane, 440, 280))
    titles = _titles(analysis.fit, axes)
    return plotting.figure(traces, *titles, height=HEIGHT, legend=points.legend(colour))


def scores_3d(analysis: Analysis, colour: str | None) -> go.Figure:
    traces = points.cloud(analysis.table, analysis.drawn, analysis.scores[:, :3], colour)
    titles = zip("xyz", _titles(analysis.fit, (0, 1, 2)), strict=True)
    scene: dict[str, Any] = {f"{name}axis": {"title": {"text": title}} for name, title in titles}
    scene |= {
        "aspectmode": "cube",
        "camera": {"eye": {"x": 1.2, "y": -1.7, "z": 0.6}, "center": {"z": -0.12}},
    }
    return plotting.figure(traces, height=520, scene=scene, legend=points.legend(colour))


def biplot(analysis: Analysis, colour: str | None, axes: tuple[int, int] = (0, 1)) -> go.Figure:
    """Scores in standard deviations, with the columns that these two components show best.

    An arrow's coordinates are its column's correlations with the two, so the circle means 1.
    """
    fit, first = analysis.fit, analysis.scores.shape[1]
    plane = _plane(analysis.scores / np.sqrt(fit.variances[:first]), axes)
    correlations = _plane(fit.correlations(first).T, axes)  # (columns, 2)
    longest = np.argsort(-np.linalg.norm(correlations, axis=1), kind="stable")[:MOST_ARROWS]
    radius = max(float(np.quantile(np.linalg.norm(plane, axis=1), 0.99)), 1.0)
    tips, names = radius * correlations[longest], [fit.names[index] for index in longest]

    turn = np.linspace(0, 2 * np.pi, 121)
    circle = go.Scatter(
        x=radius * np.cos(turn),
        y=radius * np.sin(turn),
        mode="lines",
        line={"color": plotting.GREY, "width": 1, "dash": "dot"},
        hoverinfo="skip",
        showlegend=False,
    )
    arrows = [
        go.Scatter(
            x=[0, x],
            y=[0, y],
            mode="lines+markers",
            line={"color": plotting.RED, "width": 2},
            marker={"symbol": "arrow", "angleref": "previous", "size": [0, 12], "opacity": 1},
            hovertemplate=f"{plotting.escape(name, 60)}<br>"
            f"Correlations: {x / radius:.2f}, {y / radius:.2f}<extra></extra>",
            showlegend=False,
        )
        for name, (x, y) in zip(names, tips, strict=True)
    ]
    reach = 1.15 * radius
    named = points.labels(names, tips, tips * 210 / reach, outward=True)
    # WebGL points would be drawn over the arrows, so a large cloud is thinned to stay in SVG.
    few = plotting.sample(len(plane), points.MOST_SVG_POINTS)
    cloud = points.cloud(analysis.table, analysis.drawn[few], plane[few], colour, opacity=0.35)
    return plotting.figure(
        [circle, *cloud, *arrows, named],
        *(f"{title}, in standard deviations" for title in _titles(fit, axes)),
        height=520,
        legend=points.legend(colour),
        yaxis={"scaleanchor": "x", "range": [-reach, reach]},
    )


def biplot_notes(analysis: Analysis) -> list[str]:
    notes = [
        "Each arrow points to where its column is high. One that reaches the circle is shown in "
        "full, and long arrows that point the same way are correlated."
    ]
    if (columns := len(analysis.fit.names)) > MOST_ARROWS:
        notes.append(f"These are the {MOST_ARROWS} longest arrows of {columns:,}.")
    if analysis.fit.rows > points.MOST_SVG_POINTS:
        notes.append(f"The points are a sample of {points.MOST_SVG_POINTS:,} rows.")
    return notes


def projection(
    analysis: Analysis, new: Projection, colour: str | None, axes: tuple[int, int] = (0, 1)
) -> go.Figure:
    """New rows over the fitted ones."""
    fitted, shown = _plane(analysis.scores, axes), plotting.sample(len(new.names))
    placed = _plane(new.placement.scores[shown], axes)
    crowded = max(len(fitted), len(placed)) > points.MOST_SVG_POINTS
    added = (go.Scattergl if crowded else go.Scatter)(
        x=plotting.compact(placed[:, 0]),
        y=plotting.compact(placed[:, 1]),
        mode="markers",
        name="New rows",
        marker={"color": plotting.RED, "symbol": "diamond", "size": 10 if len(placed) < 200 else 5},
        text=[plotting.escape(name, 60) for name in new.names[shown]],
        hovertemplate="%{text}<extra></extra>",
    )
    traces = [*points.cloud(analysis.table, analysis.drawn, fitted, colour, opacity=0.3), added]
    return plotting.figure(traces, *_titles(analysis.fit, axes), legend=points.legend(colour))


def outlier_map(outliers: Outliers) -> go.Figure:
    """How far out each row is along the kept components, against how far it is off them."""
    measures = ["T²", "Reconstruction error"]
    rows = pd.concat([outliers.worst, outliers.others])
    place, beyond = rows[measures].to_numpy(), rows["Past a limit"].to_numpy()
    names = np.array([plotting.escape(name, 60) for name in rows["Row"]])
    traces = [
        (go.Scattergl if members.sum() > points.MOST_SVG_POINTS else go.Scatter)(
            x=plotting.compact(place[members, 0]),
            y=plotting.compact(place[members, 1]),
            mode="markers",
            name=name,
            marker={"color": colour, "size": 6, "opacity": 0.7},
            text=names[members],
            hovertemplate="%{text}<extra></extra>",
        )
        for name, members, colour in [
            ("Within the limits", ~beyond, plotting.BLUE),
            ("Past a 99% limit", beyond, plotting.RED),
        ]
    ]
    first = slice(MOST_NAMED_OUTLIERS)
    pixels = points.on_screen(place, 800, 280)
    traces.append(points.labels(rows["Row"].iloc[first].tolist(), place[first], pixels[first]))
    figure = plotting.figure(
        traces, "Far out along the components (T²)", "Far off them (reconstruction error)"
    )
    guide = {"color": plotting.GREY, "dash": "dot", "width": 1.5}
    figure.add_vline(outliers.t_squared_limit, line=guide)
    if outliers.error_limit:
        figure.add_hline(outliers.error_limit, line=guide)
    return figure


def _plane(values: np.ndarray, axes: tuple[int, int]) -> np.ndarray:
    """Two columns of `values`. Data with a single component is flat along the second."""
    return np.column_stack([values, np.zeros(len(values))])[:, list(axes)]


def _titles(fit: Fit, axes: tuple[int, ...]) -> list[str]:
    return [f"PC{axis + 1} ({percent(fit.shares[axis : axis + 1].sum())})" for axis in axes]
