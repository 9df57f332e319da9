import numpy as np
import pytest
from scipy import sparse

from core import graphs
from core.errors import InputError


def test_from_arrays_merges_edges_and_fills_gaps():
    edges = [[0, 1], [1, 0], [0, 1], [2, 2]]
    graph = graphs.from_arrays(edges, [[1.0], [np.nan], [3.0]], [4, None, np.nan])
    assert graph.adjacency.toarray().tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]
    assert graph.features.ravel().tolist() == [1, 2, 3]
    assert (graph.labels.tolist(), graph.classes) == ([4, None, None], (4,))


def test_sparse_features_stay_sparse_and_edges_may_be_absent():
    graph = graphs.from_arrays([], sparse.eye(2, format="coo"), ["a", "b"])
    assert isinstance(graph.features, sparse.csr_array)
    assert graph.edge_count == 0


@pytest.mark.parametrize(
    ("edges", "features", "message"),
    [
        ([[0, 2]], None, "from 0 to 1"),
        ([[0, 0.5]], None, "from 0 to 1"),
        ([["a", "b"]], None, "from 0 to 1"),
        ([[0, 1, 0], [1, 0, 1]], None, "shape"),
        ([[0, 1]], np.ones((3, 2)), "3 rows"),
        ([[0, 1]], sparse.csr_array([[np.nan], [1]]), "finite"),
    ],
)
def test_refusals(edges, features, message):
    with pytest.raises(InputError, match=message):
        graphs.from_arrays(edges, features, ["a", "b"])
