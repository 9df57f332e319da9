"""Spending a label budget by hand or on suggestions, against spending it at random."""

import numpy as np
import streamlit as st

from core.gcn import Settings, choosing, labels
from core.gcn.figures import nodes as figures
from core.graphs import Graph
from core.prose import count
from pages.gcn import runs, sidebar
from pages.shared import controls, session, show, work
from pages.shared.show import Stat

NOBODY = np.array([], dtype=int)


def list_blanks(graph: Graph, wanted: int, seed: int) -> None:
    """For real: which of the blank nodes to look up next."""
    listed = work.run(choosing.label_next, graph, wanted, seed, label="Finding typical nodes")
    truth, drawing = labels.codes(graph), runs.drawing(graph)
    show.answer(
        f"Label {count(len(listed), 'node')} next, listed below: each is typical of a region of "
        "the graph that has few labels for its size."
    )
    picture, table = st.columns([2, 1], gap="medium")
    with picture:
        known = np.flatnonzero(truth != labels.UNKNOWN)
        figure = figures.picker(graph, drawing, truth, known, listed.index.to_numpy())
        show.chart(figure, "The graph, with the nodes to label next circled.")
    with table:
        show.table(listed, "The nodes to label next, most useful first.")
    show.notes(drawing.notes)


def rehearse(graph: Graph, settings: Settings) -> None:
    """For practice: the labels are known, and one is revealed when its node is chosen."""
    truth, drawing, classes = labels.codes(graph), runs.drawing(graph), len(graph.classes)
    most = min(choosing.MOST_CHOSEN, int((truth != labels.UNKNOWN).sum()) - 1)

    def suggested(chosen: tuple[int, ...]) -> tuple[int, ...]:
        label = "Finding typical nodes"
        more = work.run(choosing.suggest_known, graph, chosen, classes, settings.seed, label=label)
        return (*chosen, *more.tolist())[:most]

    def keep(chosen: tuple[int, ...], suggest: bool = False) -> None:
        st.session_state["gcn_chosen"] = graph.digest, chosen, suggest

    digest, chosen, suggest = st.session_state.get("gcn_chosen", (None, (), True))
    if digest != graph.digest or suggest:
        keep(chosen := suggested(chosen if digest == graph.digest else ()))

    def toggle(node: int) -> None:
        if truth[node] == labels.UNKNOWN:
            st.toast("That node has no label to reveal.")
        elif node not in chosen and len(chosen) == most:
            st.toast(f"The budget here is {count(most, 'label')}. Remove one first.")
        else:
            keep(tuple(sorted(set(chosen) ^ {node})))

    predicted = None
    if chosen:
        result = work.run(choosing.try_labels, graph, chosen, settings, label="Training")
        chance = work.run(
            choosing.try_random, graph, len(chosen), settings, label="Trying random choices"
        )
        predicted = result.predicted
        show.answer(choosing.verdict(result, chance))
        help = "Accuracy on the other nodes."
        show.stats(
            Stat("Chosen labels", f"{result.accuracy:.1%}", help),
            Stat(
                "Random labels",
                f"{chance.mean():.1%} ± {100 * chance.std(ddof=1):.1f}",
                f"The mean and standard deviation of {len(chance)} choices, blind to class.",
            ),
            Stat(
                "Classes found",
                f"{result.classes_seen} of {classes}",
                "A class with no label can never be predicted.",
            ),
        )
    else:
        show.answer("No node has a label yet. Click some, or ask for suggestions.")

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        more, full = f"Suggest {classes} more", len(chosen) >= most
        st.button(more, on_click=keep, args=(chosen, True), disabled=full, size="small")
        st.button("Clear", on_click=keep, args=((),), disabled=not chosen, size="small")
        st.caption("Click a node to reveal its label, and again to take it back.")
    figure = figures.picker(graph, drawing, predicted, np.array(chosen, dtype=int), NOBODY)
    runs.clickable(
        figure, "The graph, coloured from the chosen labels.", "gcn_choose_graph", toggle
    )
    show.notes(drawing.notes)


show.question("Which nodes should you label?")

with st.sidebar:
    graph = sidebar.graph()
    for_real = len(graph.classes) < 2
    if None in graph.labels and session.is_upload(graph) and not for_real:
        help = "List the blank nodes worth labelling, or try choosing among the known ones."
        tasks = {True: "Label next", False: "Practise"}
        for_real = controls.choice("gcn_task", "Task", tasks, True, help, scope=(graph,))
    if for_real:
        wanted = controls.slider(
            "gcn_wanted", "Nodes to list", 1, 50, 10, "How many you can label."
        )
    else:
        method = sidebar.method("gcn_choose_method", "gcn")
    seed = controls.seed("gcn")

if for_real:
    list_blanks(graph, wanted, seed)
else:
    labels.require_classes(graph)
    rehearse(graph, Settings(method, seed=seed))
show.lesson("gcn_choose", choosing.suggest)
