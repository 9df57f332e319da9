"""One layer, number by number, on six nodes."""

import streamlit as st

from core.gcn import example, model
from core.gcn.figures import layer as figures
from pages.shared import brief, controls, show

show.question("What does one layer do?")

with st.sidebar:
    help = "Its row is framed in each matrix, along with the rows of X that it draws on."
    name = controls.menu("gcn_follow", "Follow node", tuple(example.NAMES), "F", help)
    help = "Add or remove edges, and watch the numbers change."
    edges = controls.several("gcn_edges", "Edges", example.POSSIBLE_EDGES, example.EDGES, help)

layer, node = example.layer(edges), example.NAMES.index(name)
show.answer(example.verdict(layer, node))

picture, matrices = st.columns([1, 4], vertical_alignment="bottom")
with picture:
    show.chart(figures.drawing(layer, node), f"Six papers and their citations, with {name} marked.")
with matrices:
    alt = "The adjacency matrix, the same with loops, and its normalised form."
    show.chart(figures.normalisation(layer, node), alt)
alt = "The features, their average over neighbours, the weights, and the layer's output."
show.chart(figures.product(layer, node), alt)

show.notes(
    [
        "Six made-up papers, each described by how often it uses two words.",
        "We set these weights so that each unit detects one topic; training would learn them.",
    ]
)
brief.report(layer=layer, node=node)
show.lesson("gcn_layer", model.with_loops, model.renormalize, model.forward)
