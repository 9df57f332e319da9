"""Many runs at once: accuracy by label budget for every method, and by depth."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from ..errors import InputError
from ..graphs import Graph
from ..progress import Progress, Steps, part
from ..prose import count
from . import baselines, centrality, features, labels, model, training
from .settings import METHODS, Settings

OURS, PLAIN = METHODS["few_labels"], METHODS["gcn"]
FEATURES_ONLY = "Features only"
PROPAGATION = "Label propagation"
CENTRALITIES = "Centralities"
SHUFFLED = "GCN, shuffled edges"

SWEPT_BUDGETS = (1, 2, 5, 10, 20)
DEPTHS = (1, 2, 3, 4, 6, 8, 12)


@dataclass(frozen=True, eq=False)
class Sweep:
    """The runs finished so far. It is both the snapshot and the result."""

    progress: float
    runs: tuple[tuple[str, int, float], ...]  # method, budget or depth, accuracy

    @property
    def summary(self) -> pd.DataFrame:
        """The mean and standard deviation over draws, indexed by method and level."""
        runs = pd.DataFrame(self.runs, columns=["method", "level", "accuracy"])
        groups = runs.groupby(["method", "level"], sort=False)["accuracy"]
        return groups.agg(["mean", "std"]).fillna(0)


def by_budget(graph: Graph, draws: int, seed: int) -> Steps[Sweep]:
    """Every method on the same draws of labels. The networks have the default settings."""
    budgets = [budget for budget in labels.budgets(graph) if budget in SWEPT_BUDGETS]
    plain = yield from training.prepare(graph, "gcn")
    shuffled = model.renormalize(baselines.shuffle_edges(graph.adjacency, seed))
    networks = {
        OURS: (yield from training.prepare(graph, "few_labels")),
        PLAIN: plain,
        SHUFFLED: replace(plain, propagation=shuffled),
    }
    if not features.is_bare(graph):  # with no neighbours, a GCN is an ordinary network
        alone = sparse.eye_array(len(graph.ids), format="csr", dtype=np.float32)
        networks[FEATURES_ONLY] = replace(plain, propagation=alone)
    measures = (yield from part(centrality.measure(graph, seed), 0, 1000)).values

    def run(method: str, budget: int, draw: int) -> Steps[float]:
        labelled = labels.draw(plain.truth, budget, draw)
        seen = plain.truth[labelled]
        if method == CENTRALITIES:
            predicted = baselines.classify_centralities(measures, labelled, seen)
        elif method == PROPAGATION:
            predicted = yield from baselines.propagate_labels(plain.propagation, labelled, seen)
        else:
            settings = Settings(seed=draw)
            predicted = yield from training.classify(networks[method], labelled, settings)
        return _tested(predicted, plain.truth, labelled)

    methods = [*networks, PROPAGATION, CENTRALITIES]
    return (yield from _sweep(run, methods, budgets, range(seed, seed + draws)))


def by_depth(graph: Graph, per_class: int, draws: int, seed: int) -> Steps[Sweep]:
    """The plain GCN with more and more layers."""
    inputs = yield from training.prepare(graph, "gcn")

    def run(_: str, layers: int, draw: int) -> Steps[float]:
        labelled = labels.draw(inputs.truth, per_class, draw)
        settings = Settings(layers=layers, seed=draw)
        predicted = yield from training.classify(inputs, labelled, settings)
        return _tested(predicted, inputs.truth, labelled)

    return (yield from _sweep(run, [PLAIN], list(DEPTHS), range(seed, seed + draws)))


def variety(graph: Graph) -> Steps[pd.Series]:
    """The share of the features' variance between nodes that is left after each averaging."""
    scaled, _ = features.scaled(graph)
    # A few random mixtures of the features have about the same variances, in far less memory.
    vectors = scaled @ np.random.default_rng(0).normal(size=(scaled.shape[1], 32))
    average, left = normalize(model.with_loops(graph.adjacency), "l1"), []
    for done in range(DEPTHS[-1] + 1):
        left.append(vectors.var(axis=0).sum())
        vectors = average @ vectors
        yield Progress(done / DEPTHS[-1])
    return pd.Series(left) / left[0]


def budget_table(sweep: Sweep) -> pd.DataFrame:
    cells = (100 * sweep.summary).apply(lambda row: "{:.1f} ± {:.1f}".format(*row), axis=1)
    table = cells.unstack("level").rename(columns="{} per class".format)
    return table.loc[cells.index.unique("method")].reset_index(names="Method")


def budget_verdict(sweep: Sweep) -> str:
    means = sweep.summary["mean"].unstack("method")
    most, last = means.index.max(), means.loc[means.index.max()]
    rival = FEATURES_ONLY if FEATURES_ONLY in last else SHUFFLED
    gain = last[PLAIN] - last[rival]
    opening = "Yes" if gain > 0.03 else "No" if gain < -0.03 else "Hardly"
    without = "with no edges" if rival == FEATURES_ONLY else "with the edges shuffled"
    sentence = (
        f"{opening}: with {count(most, 'label')} per class the plain GCN gets {last[PLAIN]:.1%}, "
        f"and the same network {without} gets {last[rival]:.1%}."
    )
    if len(losses := means.index[means[OURS] < means[PLAIN]]):
        at = ", ".join(map(str, losses))
        sentence += f" The few-label GCN loses to the plain one at {at} per class."
    return sentence


def depth_verdict(sweep: Sweep) -> str:
    means = sweep.summary["mean"][PLAIN]
    best, deepest = means.idxmax(), means.index.max()
    start = f"The best depth here is {count(best, 'layer')}, with {means[best]:.1%} right"
    if best == deepest:
        return f"{start}."
    return f"{start}; {deepest} layers get {means[deepest]:.1%}."


def _sweep(
    run: Callable[[str, int, int], Steps[float]],
    methods: list[str],
    levels: list[int],
    draws: range,
) -> Steps[Sweep]:
    """A whole draw at a time, so that the picture is there early and then sharpens."""
    plan, sweep = list(product(draws, levels, methods)), Sweep(0, ())
    for done, (draw, level, method) in enumerate(plan, 1):
        trial = run(method, level, draw)
        while True:
            try:
                next(trial)
            except StopIteration as end:
                sweep = Sweep(done / len(plan), (*sweep.runs, (method, level, end.value)))
                break
            yield sweep  # the same snapshot, so that a page does not draw it again
    return sweep


def _tested(predicted: np.ndarray, truth: np.ndarray, labelled: np.ndarray) -> float:
    if not len(tested := labels.others(truth, labelled)):
        raise InputError("No label is left to test on. Label at least two nodes of some class.")
    return labels.accuracy(predicted, truth, tested)
