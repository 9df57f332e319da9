import numpy as np
import pandas as pd
import pytest

from core import datasets, tables
from core.tables import Table
from core.tables.profile import distribution

ROWS = 200
RNG = np.random.default_rng(0)
NOISE = pd.DataFrame({"a": RNG.normal(size=ROWS), "b": RNG.choice(list("xyz"), ROWS)})
PRICE = RNG.lognormal(size=ROWS)
SOLD = np.where(PRICE > 1, "yes", "no")


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("n", np.arange(ROWS), "id"),
        ("PassengerId", RNG.permutation(ROWS) * 7, "id"),
        ("customer_id", RNG.integers(100, size=ROWS), "id"),
        ("name", [f"Person {n}" for n in range(ROWS)], "id"),
        ("review", [f"It was good for {n} days or so" for n in range(ROWS)], "text"),
        ("country", "IL", "constant"),
        ("day", pd.date_range("2024-01-01", periods=ROWS), "date"),
        ("year", np.arange(ROWS) + 1800, "number"),
        ("paid", RNG.permutation(ROWS) * 7, "number"),
        ("ticked", ["x", None] * (ROWS // 2), "category"),
    ],
)
def test_only_numbers_and_categories_are_default_features(name, cells, kind):
    table = Table(NOISE.assign(**{name: cells}))
    column, usable = table.columns[name], kind in ("number", "category")
    assert column.kind == kind
    assert (name in table.default_features(), not column.left_out_because) == (usable, usable)
    assert (column.missing, column.distinct) == (
        table.frame[name].isna().sum(),
        table.frame[name].nunique(),
    )


def test_a_counter_stays_when_it_is_all_there_is():
    assert tables.read(b"x,y\n1,2.5\n2,4.1\n3,6.4\n").default_features("y") == ("x",)


def test_rows_are_called_by_name_before_number():
    table = tables.read(b"id,town,x,y\n1,Acre,5,1\n2,Lod,3,1.5\n3,Eilat,4,7\n")
    assert table.row_names.tolist() == ["Acre", "Lod", "Eilat"]


def test_distribution_counts_every_value():
    assert distribution(NOISE["a"]) == np.histogram(NOISE["a"], 16)[0].tolist()
    assert distribution(pd.Series([1, 1, 3, None])) == [2, 0, 1]
    assert distribution(pd.Series(["a", "b", "b"])) == [2, 1]
    assert sum(distribution(pd.Series([-1e308, 1e308]))) == 2


@pytest.mark.parametrize(
    ("target", "leak"),
    [
        (PRICE, PRICE * 3.7 + 1),
        (PRICE, np.log(PRICE)),
        (PRICE, np.where(np.arange(ROWS) % 9, PRICE, np.nan)),
        (PRICE, SOLD),
        (SOLD, PRICE),
        (SOLD, np.where(PRICE > 1, NOISE["b"], None)),
    ],
)
def test_a_feature_that_gives_the_target_away_is_named(target, leak):
    table = Table(NOISE.assign(y=target, leak=leak))
    (sentence,) = tables.giveaways(table, "y", ("a", "b", "leak"))
    assert sentence.startswith("“leak” gives “y” away.")


def test_the_parts_of_a_total_are_named():
    table = Table(NOISE.assign(c=PRICE, d=PRICE[::-1], y=PRICE + NOISE["a"]))
    assert tables.giveaways(table, "y", ("a", "b", "c", "d"))[0].startswith("“a” and “c” add up")


@pytest.mark.parametrize("name", ["ames", "penguins", "mnist"])
def test_good_features_are_not_accused(name):
    table = datasets.load(name)
    assert tables.giveaways(table, table.target, table.default_features(table.target)) == ()


def test_a_coincidence_among_many_features_is_not_accused():
    frame = tables.as_frame(RNG.normal(size=(14, 3000))).assign(y=["a"] * 12 + ["b"] * 2)
    assert tables.giveaways(Table(frame), "y", tuple(frame)) == ()


@pytest.mark.parametrize(
    ("ids", "last"),
    [
        ([f"the one who came in at {n}" for n in range(40)], "the one who came in at 39"),
        ([None, *(f"p{n}" for n in range(39))], "p38"),
        (["p0", *(f"p{n}" for n in range(39))], "p38"),
        ([None, *range(100, 139)], "138"),
    ],
    ids=["long", "a blank", "a repeat", "numbers with a blank"],
)
def test_rows_keep_imperfect_ids(ids, last):
    names = Table(pd.DataFrame({"id": ids, "x": [0.5, 1.5] * 20})).row_names
    assert names.iloc[-1] == last
    assert names.iloc[0] == (ids[0] or "Row 1")
