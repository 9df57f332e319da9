"""One run: its replay, its hidden layer and its confusion matrix."""

from typing import Any, Literal

import numpy as np
import plotly.graph_objects as go

from ... import plotting
from ...graphs import Graph
from ...graphs.layout import Drawing
from .. import projection
from ..assessment import Assessment
from ..labels import UNKNOWN
from ..settings import METHODS
from . import parts

View = Literal["predictions", "truth", "mistakes"]
MARKS = {"Right": plotting.SKY, "Wrong": plotting.RED, "Not tested": plotting.FAINT}


def replay(
    graph: Graph, drawing: Drawing, shown: Assessment, rival: Assessment, view: View
) -> go.Figure:
    """The graph taking on its colours, beside the accuracy and loss at the same epoch."""
    fit, last = shown.fit, shown.fit.settings.epochs
    palette = list(MARKS.values()) if view == "mistakes" else parts.colours(graph)
    curves = {"y2": shown.accuracies, "y3": fit.losses}

    def codes(epoch: int) -> np.ndarray:
        if view == "mistakes":
            return _marks(shown, epoch)[drawing.nodes]
        return (shown.truth if view == "truth" else fit.replay[epoch])[drawing.nodes]

    def cursors(epoch: int) -> list[dict[str, Any]]:
        return [{"x": [epoch], "y": [float(curve[epoch - 1])]} for curve in curves.values()]

    dot = {"mode": "markers", "marker": {"color": plotting.BLUE, "size": 9}, "showlegend": False}
    keys = (
        [parts.key(*mark) for mark in MARKS.items()]
        if view == "mistakes"
        else parts.class_keys(graph)
    )
    accuracy = _curve(shown.accuracies, METHODS[fit.settings.method], "y2", plotting.BLUE)
    loss = _curve(fit.losses, "Loss", "y3", plotting.BLUE)
    traces = [
        parts.edges(drawing),
        parts.dots(graph, drawing.nodes, drawing.positions, codes(last), palette),
        parts.marked(graph, drawing, fit.labelled, shown.truth),
        _curve(fit.seen_accuracies, "Given labels", "y2", plotting.GREY, "dot"),
        _curve(rival.accuracies, METHODS[rival.fit.settings.method], "y2", plotting.GREY),
        accuracy.update(meta=plotting.comparable("accuracy")),
        loss.update(meta=plotting.comparable("loss"), showlegend=False),
        *(
            go.Scatter(**place, **dot, xaxis="x2", yaxis=axis, hoverinfo="skip", cliponaxis=False)
            for axis, place in zip(curves, cursors(last), strict=True)
        ),
        *keys,
        parts.label_key(),
    ]
    key_style = {"itemclick": False, "itemdoubleclick": False, "font": {"size": 12}}
    figure = parts.canvas(
        traces,
        height=420,
        legend={
            "orientation": "v",
            "x": 0,
            "xanchor": "right",
            "y": 0.5,
            "yanchor": "middle",
            **key_style,
        },
        legend2={
            "orientation": "h",
            "x": 1,
            "xanchor": "right",
            "y": 1,
            "yanchor": "bottom",
            **key_style,
        },
        xaxis=parts.fitted(drawing, 0) | {"domain": [0, 0.6]},
        yaxis=parts.fitted(drawing, 1),
        xaxis2=plotting.axis("Epoch", domain=[0.7, 1], anchor="y3", range=[0, last * 1.02]),
        yaxis2=parts.percent_axis("Accuracy", domain=[0.42, 1], anchor="x2"),
        yaxis3=plotting.axis("Loss", domain=[0, 0.34], anchor="x2", rangemode="tozero", nticks=4),
    )
    before = codes(last) if view == "truth" else np.full(len(drawing.nodes), UNKNOWN)
    frames = {"Labels only": [{"marker": {"color": parts.coded(before, palette)}}, *cursors(1)]}
    frames |= {
        f"Epoch {epoch}": [
            {"marker": {"color": parts.coded(codes(epoch), palette)}},
            *cursors(epoch),
        ]
        for epoch in fit.replay
    }
    return plotting.with_replay(figure, frames, traces=[1, 7, 8])


def hidden_layer(graph: Graph, result: Assessment, tsne: bool) -> go.Figure:
    """Each node where the last hidden layer puts it, in its true colour."""
    nodes, places = projection.flatten(result.fit, tsne)
    drawing = Drawing(nodes, places, np.empty((0, 2), dtype=int), ())
    traces = [
        parts.dots(graph, nodes, places, result.truth[nodes], parts.colours(graph), opacity=0.8),
        parts.marked(graph, drawing, result.fit.labelled, result.truth),
        *parts.class_keys(graph),
        parts.label_key(),
    ]
    name = "t-SNE" if tsne else "Unit" if result.fit.hidden.shape[1] == 2 else "Principal component"
    return plotting.figure(traces, f"{name} 1", f"{name} 2", height=440)


def confusion(result: Assessment) -> go.Figure:
    """Counts, shaded by their share of the true class."""
    counts, names = result.confusion, [plotting.escape(name, 24) for name in result.fit.classes]
    cells = go.Heatmap(
        z=counts / np.maximum(counts.sum(axis=1, keepdims=True), 1),
        text=counts,
        hovertemplate="%{text:,} nodes, %{z:.0%} of the true class<extra></extra>",
        colorscale=plotting.SEQUENTIAL,
        zmin=0,
        zmax=1.3,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    ticks = {"tickvals": list(range(len(names))), "ticktext": names, "showgrid": False}
    return plotting.figure(
        [cells, parts.cell_text(counts, ",")] if len(names) <= 15 else [cells],
        "Predicted class",
        "True class",
        xaxis=ticks | {"range": [-0.5, len(names) - 0.5]},
        yaxis=ticks | {"range": [len(names) - 0.5, -0.5]},
        height=max(400, 14 * len(names)),
    )


def _marks(result: Assessment, epoch: int) -> np.ndarray:
    """Positions in MARKS. Where every label was given, only the held-out runs can be marked."""
    marks, tested = np.full(len(result.truth), UNKNOWN), result.tested
    answers = result.answers if result.held_out else result.fit.replay[epoch][tested]
    marks[tested] = answers != result.truth[tested]
    return marks


def _curve(
    values: np.ndarray, name: str, axis: str, colour: str, dash: str = "solid"
) -> go.Scatter:
    return go.Scatter(
        x=np.arange(1, len(values) + 1, dtype=np.int16),
        y=values.astype(np.float32),
        name=name,
        mode="lines",
        line={"color": colour, "width": 2 if dash == "solid" else 1.2, "dash": dash},
        xaxis="x2",
        yaxis=axis,
        legend="legend2",
    )
