"""An undirected graph that has been checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from .. import limits
from ..content import ByContent
from ..errors import InputError
from ..prose import count
from ..tables import Rows, prepare
from .roles import Origin


@dataclass(frozen=True, eq=False)
class Graph(ByContent):
    """Nodes are numbered by their position in `ids`."""

    ids: np.ndarray  # (nodes,) of str
    adjacency: sparse.csr_array  # (nodes, nodes): symmetric, positive weights, no loops
    features: sparse.csr_array | np.ndarray | None  # (nodes, features): complete, not scaled
    labels: np.ndarray  # (nodes,) of objects, with None for unknown
    name: str = "Graph"
    notes: tuple[str, ...] = ()  # what was done
    warnings: tuple[str, ...] = ()  # what to check
    layout: np.ndarray | None = None  # (nodes, 2), where a drawing is stored with the graph
    origin: Origin | None = None  # how its files were read

    @cached_property
    def classes(self) -> tuple[object, ...]:
        """The distinct known labels, in the order that gives each its colour."""
        known = set(self.labels.tolist()) - {None}
        return tuple(sorted(known, key=lambda label: (isinstance(label, str), label)))

    @property
    def edge_count(self) -> int:
        return self.adjacency.nnz // 2

    @property
    def degrees(self) -> np.ndarray:
        """How many neighbours each node has."""
        return np.diff(self.adjacency.indptr)


def from_arrays(
    edges: ArrayLike,
    features: Rows | sparse.sparray | None,
    labels: Sequence[object] | np.ndarray,
) -> Graph:
    """A graph from (edges, 2) row numbers, raw features, and labels with None for unknown."""
    known = np.array(labels, dtype=object)
    if known.ndim != 1 or not len(known):
        raise InputError("Give one label for each node, with None for unknown.")
    known[pd.isna(known)] = None
    nodes = len(known)
    pairs = np.asarray(edges) if np.size(edges) else np.empty((0, 2), int)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        raise InputError(f"Edges must have the shape (edges, 2), not {pairs.shape}.")
    if (
        pairs.dtype.kind not in "iuf"
        or not ((pairs >= 0) & (pairs < nodes) & (pairs % 1 == 0)).all()
    ):
        raise InputError(f"Edges must join row numbers from 0 to {nodes - 1:,}.")

    sources, targets = pairs.astype(np.int64).T
    adjacency, notes = join(sources, targets, None, nodes)
    matrix = None
    if sparse.issparse(features):
        matrix = sparse.csr_array(features)
        if not np.isfinite(matrix.data).all():
            raise InputError("Sparse features must be finite, with nothing missing.")
    elif features is not None:
        preparation, matrix = prepare(features)
        notes += preparation.notes
    if matrix is not None and matrix.shape[0] != nodes:
        raise InputError(f"There are {nodes:,} labels but {matrix.shape[0]:,} rows of features.")
    return Graph(np.arange(nodes).astype(str).astype(object), adjacency, matrix, known, notes=notes)


def join(
    sources: np.ndarray, targets: np.ndarray, weights: np.ndarray | None, nodes: int
) -> tuple[sparse.csr_array, tuple[str, ...]]:
    """The adjacency matrix of these edges, and notes that count what was merged or removed.

    Repeats in one direction add their weights. The two directions of a pair keep the larger, so a
    file that lists every edge both ways gives the same graph as one that lists it once.
    """
    loops = sources == targets
    weightless = np.zeros_like(loops) if weights is None else (weights == 0) & ~loops
    kept = ~loops & ~weightless
    values = np.ones(kept.sum()) if weights is None else weights[kept]
    directed = sparse.csr_array((values, (sources[kept], targets[kept])), shape=(nodes, nodes))
    adjacency = sparse.csr_array(directed.maximum(directed.T))
    if weights is None:
        adjacency.data[:] = 1
    limits.check_graph(nodes, adjacency.nnz // 2)

    adding, larger = (
        ("", "") if weights is None else (", adding their weights", ", keeping the larger weight")
    )
    events = (
        (len(values) - directed.nnz, "repeated edge", f"Merged {{}}{adding}."),
        (directed.nnz - adjacency.nnz // 2, "reversed edge", f"Merged {{}}{larger}."),
        (loops.sum(), "loop", "Removed {} from a node to itself."),
        (weightless.sum(), "edge", "Removed {} of weight 0."),
        ((np.diff(adjacency.indptr) == 0).sum(), "isolated node", "Kept {}, with no edges."),
    )
    return adjacency, tuple(
        text.format(count(times, noun)) for times, noun, text in events if times
    )
