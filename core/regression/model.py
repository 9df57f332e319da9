"""Fit a linear model by either solver, and use it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .. import limits
from ..errors import InputError
from ..progress import Steps, finish, part, timed
from ..tables import Preparation, Rows, as_frame, prepare
from ..tables.preparation import LARGEST_NUMBER, column_names, select
from . import diagnosis, normal_equation
from .descent import full_gradient
from .design import Design, measure
from .diagnosis import Finding
from .run import Run, run_descent
from .settings import Settings
from .terms import Term, recentred, with_terms

LARGEST_SYSTEM = 5000  # the smaller of rows and features, whose cube the work grows with


@dataclass(frozen=True, eq=False)
class Features:
    """From a table's columns to the model's features."""

    columns: tuple[str, ...]
    terms: tuple[Term, ...]
    preparation: Preparation

    def transform(self, X: Rows) -> np.ndarray:
        return self.preparation.transform(with_terms(select(X, self.columns), self.terms))


@dataclass(frozen=True, eq=False)
class Fit:
    features: Features
    intercept: float
    coefficients: np.ndarray  # in the data's units, one for each of `names`
    standardised: np.ndarray  # the change in y for one standard deviation of each feature
    costs: np.ndarray  # J from θ = 0; the normal equation gets to its answer in one step
    run: Run | None  # descent's record
    findings: tuple[Finding, ...]
    seconds: float  # from the prepared matrix to the answer

    @property
    def names(self) -> tuple[str, ...]:
        return self.features.preparation.names

    @property
    def diverged(self) -> bool:
        return self.run is not None and self.run.outcome == "diverged"

    @property
    def converged(self) -> bool:
        return self.run is None or self.run.outcome == "converged"

    @property
    def notes(self) -> tuple[str, ...]:
        return *(finding.message for finding in self.findings), *self.features.preparation.notes

    def predict(self, X: Rows) -> np.ndarray:
        return self.features.transform(X) @ self.coefficients + self.intercept


def fit(X: Rows, y: ArrayLike, settings: Settings | None = None) -> Fit:
    return finish(steps(X, y, settings))


def steps(X: Rows, y: ArrayLike, settings: Settings | None = None) -> Steps[Fit]:
    settings = settings or Settings()
    features, design, seconds = yield from part(set_up(X, y, settings), 0, 2)
    result = yield from part(solve(features, design, settings), 1, 2)
    return replace(result, seconds=seconds + result.seconds)


def set_up(X: Rows, y: ArrayLike, settings: Settings) -> Steps[tuple[Features, Design, float]]:
    """What both solvers start from, and the seconds that its pass over the rows took."""
    frame = as_frame(X)
    terms = tuple(recentred(t, frame) if settings.intercept else t for t in settings.terms)
    preparation, matrix = prepare(with_terms(frame, terms), baseline=settings.intercept)
    if min(matrix.shape) > LARGEST_SYSTEM:
        raise InputError(
            f"With {len(matrix):,} rows, regression takes at most {LARGEST_SYSTEM:,} features, "
            f"and these make {matrix.shape[1]:,}. Choose fewer, or reduce them with PCA."
        )
    rows, features = matrix.shape
    numbers = rows * features * (1 if rows > features else 4) + 8 * min(rows, features) ** 2
    limits.check_job(8 * numbers, "Use fewer features or fewer rows.")
    design, seconds = yield from timed(
        measure(
            matrix, _target(y, len(matrix)), preparation.means, settings.intercept, settings.scaling
        )
    )
    return Features(column_names(frame), terms, preparation), design, seconds


def solve(features: Features, design: Design, settings: Settings) -> Steps[Fit]:
    run = None
    if settings.solver == "gradient_descent":
        run, seconds = yield from timed(run_descent(design, settings))
        theta, costs = run.theta, run.costs
        findings = diagnosis.of_descent(run, design, settings)
    else:
        design = design.rescaled("standard")
        (slopes, spectrum), seconds = yield from timed(
            normal_equation.solve(design, settings.ridge)
        )
        theta = design.from_standardised(slopes)
        gradient = full_gradient(design, design.penalty(settings.ridge))
        costs = np.array([gradient(0 * theta)[0], gradient(theta)[0]])
        findings = diagnosis.of_system(design, spectrum, features.preparation, settings)

    findings += diagnosis.of_constants(design, features.preparation)
    intercept, coefficients = design.in_data_units(theta)
    standardised = coefficients * np.where(design.constant, 0, design.deviations)
    return Fit(features, intercept, coefficients, standardised, costs, run, findings, seconds)


def _target(y: ArrayLike, rows: int) -> np.ndarray:
    values = np.asarray(y)
    if values.shape not in ((rows,), (rows, 1)):
        raise InputError(
            f"X has {rows:,} rows, so y needs as many values, not shape {values.shape}."
        )
    numbers = np.asarray(pd.to_numeric(values.ravel(), errors="coerce"), dtype=float)
    if not np.abs(numbers).max() < LARGEST_NUMBER:
        row = int(np.argmin(np.abs(numbers) < LARGEST_NUMBER))
        raise InputError(
            f"The target must be a finite number in every row, but row {row + 1} has "
            f"“{values.flat[row]}”."
        )
    return numbers
