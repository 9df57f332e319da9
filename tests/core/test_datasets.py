import numpy as np
import pytest

from core import datasets
from core.errors import InputError


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("ames", (2930, 12)),
        ("penguins", (344, 7)),
        ("usarrests", (50, 5)),
        ("mnist", (5000, 785)),
        ("eurodist", (21, 22)),
    ],
)
def test_tables_have_their_published_rows(name, shape):
    assert datasets.load(name).frame.shape == shape


@pytest.mark.parametrize(
    ("name", "nodes", "edges", "classes", "unlabelled"),
    [("cora", 2708, 5278, 7, 0), ("citeseer", 3327, 4552, 6, 15), ("karate", 34, 78, 2, 0)],
)
def test_graphs_have_their_published_sizes(name, nodes, edges, classes, unlabelled):
    graph = datasets.load(name)
    assert (len(set(graph.ids)), graph.edge_count, len(graph.classes)) == (nodes, edges, classes)
    assert graph.labels.tolist().count(None) == unlabelled
    assert (graph.adjacency != graph.adjacency.T).nnz == 0
    assert not graph.adjacency.diagonal().any()


def test_citeseer_public_split_has_twenty_labels_per_class():
    train, test = datasets.citeseer_public_split()
    labels = datasets.graph("citeseer").labels
    assert np.unique(labels[train], return_counts=True)[1].tolist() == [20] * 6
    assert len(np.setdiff1d(test, train)) == 1000


def test_eurodist_labels_match_the_distances():
    roads = datasets.table("eurodist").frame.set_index("City")
    assert roads.loc["Gibraltar"].drop("Gibraltar").nsmallest(2).index.tolist() == [
        "Lisbon",
        "Madrid",
    ]
    assert roads.loc["Stockholm"].drop("Stockholm").idxmin() == "Copenhagen"


@pytest.mark.parametrize("name", datasets.TABLES)
def test_a_table_can_be_used_as_it_comes(name):
    table = datasets.table(name)
    assert table.default_features(table.target)
    assert table.target is None or table.columns[table.target].kind in ("number", "category")


def test_the_bundle_is_small_credited_and_free_of_pickles():
    files = [*datasets.FOLDER.glob("*.csv"), *datasets.FOLDER.glob("*.npz")]
    assert sum(file.stat().st_size for file in files) < 5_000_000
    sources = (datasets.FOLDER / "SOURCES.md").read_text("utf-8")
    assert [file.name for file in files if file.name not in sources] == []
    for file in datasets.FOLDER.glob("*.npz"):
        with np.load(file, allow_pickle=False) as stored:
            assert all(stored[name].dtype != object for name in stored)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match="“cora”"):
        datasets.load("Cora")
