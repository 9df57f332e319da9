"""Generated graphs whose classes are known, for tests and benchmarks."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from core import graphs

VOCABULARY, WORDS_PER_NODE, MEASUREMENTS = 1000, 20, 32


def communities(sizes, degree=8, within=0.7, features="measurements", signal=1.5, seed=0):
    """A share `within` of the edges stay in a class, and the others go to any node at all."""
    rng, sizes = np.random.default_rng(seed), np.array(sizes)
    classes = np.repeat(np.arange(len(sizes)), sizes)
    nodes, firsts = len(classes), sizes.cumsum() - sizes
    sources = rng.integers(nodes, size=nodes * degree // 2)
    classmates = firsts[classes[sources]] + rng.integers(sizes[classes[sources]])
    anyone = rng.integers(nodes, size=len(sources))
    targets = np.where(rng.random(len(sources)) < within, classmates, anyone)
    values = None
    if features == "measurements":
        centres = rng.normal(size=(len(sizes), MEASUREMENTS)) * signal / MEASUREMENTS**0.5
        values = centres[classes] + rng.normal(size=(nodes, MEASUREMENTS))
    elif features == "words":
        rows = np.repeat(np.arange(nodes), WORDS_PER_NODE)
        words = rng.integers(VOCABULARY, size=len(rows))
        topical = rng.random(len(rows)) < signal / 10
        words[topical] = words[topical] // len(sizes) // 2 * len(sizes) + classes[rows[topical]]
        values = sparse.csr_array((np.ones(len(rows)), (rows, words)), (nodes, VOCABULARY))
    return graphs.from_arrays(np.column_stack([sources, targets]), values, classes)


def keep_labels(graph, nodes):
    """The same graph, with every other label blank."""
    kept = np.full(len(graph.ids), None)
    kept[nodes] = graph.labels[nodes]
    return replace(graph, labels=kept)
