"""A graph at a glance: one sentence, a picture, and its first nodes and edges."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy import sparse

from .. import plotting
from ..progress import Steps
from ..prose import count
from .graph import Graph
from .layout import draw

HEIGHT = 360


def sentence(graph: Graph) -> str:
    width = 0 if graph.features is None else graph.features.shape[1]
    features = f"{count(width, 'feature')} for each node" if width else "no features"
    size = f"{count(len(graph.ids), 'node')} and {count(graph.edge_count, 'edge')}, with {features}"
    labelled = int(pd.notna(graph.labels).sum())
    if not labelled:
        return f"{size}. There are no labels yet: a node table with one or two per class is enough."
    classes = count(len(graph.classes), "class", "classes")
    return f"{size}. {count(labelled, 'node has', 'nodes have')} a label, in {classes}."


def picture(graph: Graph) -> Steps[tuple[go.Figure, tuple[str, ...]]]:
    """The graph in the colours of its known labels, and notes on what is not drawn."""
    drawing = yield from draw(graph)
    points, labels = drawing.positions.astype(np.float32), graph.labels[drawing.nodes]
    lines = np.full((len(drawing.edges), 3, 2), np.nan, np.float32)  # a gap ends each edge
    lines[:, :2] = points[drawing.edges]
    x, y = lines.reshape(-1, 2).T
    line = {"color": plotting.faded(plotting.GREY, 0.4), "width": 0.6 if len(x) > 1500 else 1.2}
    traces = [go.Scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip", showlegend=False)]

    size = float(np.clip(150 / np.sqrt(len(points)), 3.5, 14))
    colours = {None: plotting.GREY} | plotting.class_colours(graph.classes)
    for label, colour in colours.items():
        if (chosen := labels == label).any():
            traces.append(
                go.Scatter(
                    x=points[chosen, 0],
                    y=points[chosen, 1],
                    mode="markers",
                    marker={"color": colour, "size": size},
                    name="No label" if label is None else plotting.escape(label, 24),
                    text=[plotting.escape(node, 60) for node in graph.ids[drawing.nodes[chosen]]],
                    hoverinfo="text+name",
                )
            )
    figure = plotting.figure(
        traces,
        height=HEIGHT,
        xaxis={"visible": False},
        yaxis={"visible": False, "scaleanchor": "x"},
        legend={
            "orientation": "v",
            "x": 1,
            "y": 0.5,
            "yanchor": "middle",
            "itemsizing": "constant",
        },
        showlegend=bool(graph.classes),
    )
    return figure, drawing.notes


def first_nodes(graph: Graph, most: int) -> pd.DataFrame:
    labels = pd.array(graph.labels[:most], "str")
    return pd.DataFrame(
        {"Node": graph.ids[:most], "Label": labels, "Neighbours": graph.degrees[:most]}
    )


def first_edges(graph: Graph, most: int) -> pd.DataFrame:
    edges = sparse.triu(graph.adjacency, format="coo")
    ends = {"Node": graph.ids[edges.row[:most]], "Neighbour": graph.ids[edges.col[:most]]}
    return pd.DataFrame(ends | {"Weight": edges.data[:most]})


def class_sizes(graph: Graph) -> pd.DataFrame:
    sizes = pd.Series(graph.labels).value_counts()
    return pd.DataFrame({"Class": sizes.index.astype(str), "Nodes": np.asarray(sizes)})
