"""Rows to learn from, and rows kept aside to score on."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pandas as pd

from ..errors import InputError
from ..prose import count, listing
from ..settings import Between, Seed, check
from .table import Table

FEWEST_ROWS = 4


@dataclass(frozen=True)
class Problem:
    """Predict one column of a table from some others."""

    table: Table
    target: str
    features: tuple[str, ...]
    test_share: Annotated[float, Between(0.05, 0.9)] = 0.2
    seed: Seed = 0

    def __post_init__(self) -> None:
        check(self)
        if absent := [
            name for name in (self.target, *self.features) if name not in self.table.frame
        ]:
            raise InputError(f"The table has no column called {listing(absent)}.")
        if not self.features:
            raise InputError("Choose at least one feature to predict from.")
        if self.target in self.features:
            raise InputError(f"“{self.target}” is the target, so it cannot be a feature too.")


@dataclass(frozen=True, eq=False)
class Split:
    """Each frame keeps the table's index, so a row can be traced back to it."""

    X_train: pd.DataFrame
    y_train: pd.Series
    X_test: pd.DataFrame
    y_test: pd.Series
    notes: tuple[str, ...]


def split(problem: Problem, stratify: bool = False) -> Split:
    """Hold out a random share of the rows that have a target.

    With `stratify` that share is taken from each class, and every class keeps a training row.
    """
    frame, target = problem.table.frame, problem.target
    rows = np.flatnonzero(frame[target].notna())
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            f"“{target}” has a value in only {count(len(rows), 'row')}. "
            f"At least {FEWEST_ROWS} are needed to train on some and test on others."
        )

    rows = np.random.default_rng(problem.seed).permutation(rows)
    # scikit-learn's stratified split refuses a class of one row, which real tables often have.
    classes = frame[target].iloc[rows]
    groups = classes.groupby(classes.to_numpy() if stratify else np.zeros(len(rows)), sort=False)
    sizes = groups.transform("size").to_numpy()
    quota = np.minimum(np.maximum(np.round(problem.test_share * sizes), 1), sizes - 1)
    held_out = groups.cumcount().to_numpy() < quota
    if not held_out.any():
        raise InputError(f"Every value of “{target}” occurs only once, so it has no classes.")

    train, test = frame.iloc[np.sort(rows[~held_out])], frame.iloc[np.sort(rows[held_out])]
    features, blanks = list(problem.features), len(frame) - len(rows)
    notes = (f"Set aside {count(blanks, 'row')} with no “{target}”.",) if blanks else ()
    return Split(train[features], train[target], test[features], test[target], notes)
