"""An undirected graph that has been checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from ..content import ByContent
from ..errors import InputError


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

    @cached_property
    def classes(self) -> tuple[object, ...]:
        """The distinct known labels, in the order that gives each its colour."""
        known = set(self.labels.tolist()) - {None}
        return tuple(sorted(known, key=lambda label: (isinstance(label, str), label)))

    @property
    def edge_count(self) -> int:
        return self.adjacency.nnz // 2


def from_arrays(
    edges: ArrayLike,
    features: ArrayLike | sparse.sparray | None,
    labels: Sequence[object] | np.ndarray,
) -> Graph:
    """A graph from (edges, 2) row numbers, raw features, and labels with None for unknown."""
    nodes = len(labels)
    sources, targets = np.asarray(edges, dtype=np.int64).reshape(-1, 2).T
    if (
        len(sources)
        and not 0 <= min(sources.min(), targets.min()) <= max(sources.max(), targets.max()) < nodes
    ):
        raise InputError(f"Edges must join row numbers from 0 to {nodes - 1}.")
    joins = sources != targets
    directed = sparse.csr_array(
        (np.ones(joins.sum()), (sources[joins], targets[joins])), shape=(nodes, nodes)
    )
    adjacency = ((directed + directed.T) > 0).astype(float)
    if features is not None:
        features = sparse.csr_array(features) if sparse.issparse(features) else np.asarray(features)
    ids = np.arange(nodes).astype(str).astype(object)
    return Graph(ids, adjacency, features, np.array(labels, dtype=object))
