import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.tables import Problem, Table, split


def problem(targets, **options):
    table = Table(pd.DataFrame({"x": range(len(targets)), "y": targets}))
    return Problem(table, "y", ("x",), **options)


@given(
    st.lists(st.integers(1, 30), max_size=5), st.integers(0, 5), st.integers(0, 99), st.booleans()
)
def test_every_row_with_a_target_lands_on_exactly_one_side(sizes, blanks, seed, stratify):
    targets = [f"c{n}" for n, size in enumerate([4, *sizes]) for _ in range(size)]
    rows = split(problem([*targets, *[None] * blanks], seed=seed), stratify)
    assert sorted([*rows.X_train["x"], *rows.X_test["x"]]) == list(range(len(targets)))
    assert rows.y_test.tolist() == [targets[row] for row in rows.X_test["x"]]
    assert len(rows.y_test)
    assert bool(rows.notes) == bool(blanks)
    if stratify:
        assert set(rows.y_train) == set(targets)


def test_each_class_gives_its_share_and_the_seed_picks_the_rows():
    targets = ["a"] * 90 + ["b"] * 10
    first, again, other = (split(problem(targets, seed=seed), stratify=True) for seed in (0, 0, 1))
    assert first.y_test.value_counts().to_dict() == {"a": 18, "b": 2}
    assert list(first.y_test.index) == list(again.y_test.index) != list(other.y_test.index)


@pytest.mark.parametrize(
    ("targets", "message"), [([1, 2, 3, None], "only 3 rows"), (list("abcd"), "only once")]
)
def test_too_little_to_split_is_explained(targets, message):
    with pytest.raises(InputError, match=message):
        split(problem(targets), stratify=True)


@pytest.mark.parametrize(
    ("features", "message"), [((), "at least one"), (("z",), "“z”"), (("x", "y"), "is the target")]
)
def test_a_problem_checks_its_columns(features, message):
    with pytest.raises(InputError, match=message):
        Problem(problem([1, 2]).table, "y", features)
