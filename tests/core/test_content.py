from dataclasses import replace

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from core import datasets
from core.tables import Table

FRAME = pd.DataFrame({"number": np.arange(60_000.0), "text": ["a", "b"] * 30_000})
TABLE = Table(FRAME)


def test_equal_content_is_equal():
    assert {TABLE: "found"}[Table(FRAME.copy())] == "found"


@given(st.integers(0, len(FRAME) - 1), st.sampled_from([("number", 0.5), ("text", "c")]))
def test_one_changed_cell_makes_another_table(row, change):
    edited = FRAME.copy()
    edited.loc[row, change[0]] = change[1]
    assert Table(edited) != TABLE


def test_names_count_too():
    assert Table(FRAME, name="Somebody else's file") != TABLE
    assert Table(FRAME.rename(columns={"text": "label"})) != TABLE


def test_one_changed_label_or_weight_makes_another_graph():
    cora = datasets.graph("cora")
    labels, adjacency = cora.labels.copy(), cora.adjacency.copy()
    labels[1500], adjacency.data[5000] = None, 2
    assert (
        len({cora, replace(cora), replace(cora, labels=labels), replace(cora, adjacency=adjacency)})
        == 3
    )
