"""Simpler ways to label a graph, and a graph with its meaning taken out, to compare a GCN with."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from ..progress import Progress, Steps

SPREAD_ROUNDS = 40

# Percent right on the public splits, with 20 labels per class and 500 more for validation, from
# Kipf and Welling (2017), table 2.
PUBLISHED = pd.DataFrame(
    {
        "Cora": [59.5, 59.0, 68.0, 67.2, 75.1, 75.7, 81.5],
        "Citeseer": [60.1, 59.6, 45.3, 43.2, 69.1, 64.7, 70.3],
    },
    index=["ManiReg", "SemiEmb", "Label propagation", "DeepWalk", "ICA", "Planetoid", "GCN"],
).reset_index(names="Method")
# Percent right on Cora by labels per class, again with 500 more for validation: a method made for
# few labels, as rerun in the LLM4NG paper.
PUBLISHED_FEW = pd.DataFrame(
    [["CGPN", 67.9, 73.5, 75.8, 77.5]],
    columns=["Method", *(f"{budget} per class" for budget in (1, 2, 3, 5))],
)


def propagate_labels(
    propagation: sparse.csr_array, labelled: np.ndarray, seen: np.ndarray
) -> Steps[np.ndarray]:
    """Let the `seen` classes flow along the edges (Zhou et al., 2004). It uses no features."""
    sources = np.zeros((propagation.shape[0], seen.max() + 1), dtype=np.float32)
    sources[labelled, seen] = 1
    scores = sources
    for done in range(SPREAD_ROUNDS):
        scores = 0.9 * (propagation @ scores) + 0.1 * sources
        yield Progress(done / SPREAD_ROUNDS)
    return scores.argmax(axis=1)


def classify_centralities(
    centralities: pd.DataFrame, labelled: np.ndarray, seen: np.ndarray
) -> np.ndarray:
    """Logistic regression on hand-made features. Ranks tame their long tails."""
    ranks = scale(centralities.rank().to_numpy())
    return LogisticRegression(max_iter=500).fit(ranks[labelled], seen).predict(ranks)


def shuffle_edges(adjacency: sparse.csr_array, seed: int) -> sparse.csr_array:
    """Rejoin the edges' ends at random. Degrees stay, but for a few repeats and loops."""
    edges = sparse.triu(adjacency)
    ends = np.random.default_rng(seed).permutation(np.hstack(edges.coords))
    sources, targets = ends.reshape(2, -1)
    kept = sources != targets
    joined = sparse.csr_array((edges.data[kept], (sources[kept], targets[kept])), adjacency.shape)
    return joined + joined.T
