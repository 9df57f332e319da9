"""How sure the fit is: standard errors, intervals, p-values and VIF, and predictions with theirs.

These hold for ordinary least squares whose errors are independent and equally spread.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from .. import plotting
from ..errors import InputError
from ..progress import Steps, finish, part
from ..prose import count
from ..tables import Problem, Rows
from ..tables.holdout import labelled_rows
from ..tables.preparation import select
from . import model
from .model import Fit
from .normal_equation import Spectrum, decompose
from .settings import Settings

BLOCK_ROWS = 4096


@dataclass(frozen=True, eq=False)
class Analysis:
    fit: Fit
    intercept: bool
    rows: int
    means: np.ndarray
    deviations: np.ndarray
    spectrum: Spectrum
    lowest: np.ndarray  # of each feature in training
    highest: np.ndarray
    highest_leverage: float
    squared_error: float  # summed over the rows
    r2: float
    drawn: pd.DataFrame  # "actual" and "predicted" for a sample of rows, under their index
    notes: tuple[str, ...] = ()

    @property
    def freedom(self) -> int:
        """The rows left over once each independent coefficient has used one."""
        return self.rows - len(self.spectrum.values) - self.intercept

    @property
    def noise(self) -> float:
        """The estimated standard deviation of the errors."""
        return float(np.sqrt(self.squared_error / self.freedom)) if self.freedom > 0 else np.nan

    def coefficients(self, confidence: float = 0.95) -> pd.DataFrame:
        """A row for each coefficient. What the data cannot determine is NaN."""
        spectrum, fit = self.spectrum, self.fit
        # The diagonal of the inverse correlation matrix.
        inflation = ((spectrum.directions / spectrum.values[:, None]) ** 2).sum(axis=0)
        variances = np.where(spectrum.undetermined, np.nan, inflation / self.rows)
        leverage, unexplored = self.leverage(np.zeros((1, len(self.means))))  # of the origin
        estimates = np.append(fit.intercept, fit.coefficients)
        errors = self.noise * np.append(
            np.where(unexplored, np.nan, np.sqrt(leverage)), np.sqrt(variances) / self.deviations
        )
        with np.errstate(divide="ignore", invalid="ignore"):  # a perfect fit has no error
            t = estimates / errors
        margins = self._critical_value(confidence) * errors
        table = {
            "Coefficient": estimates,
            "Standard error": errors,
            "Low": estimates - margins,
            "High": estimates + margins,
            "p-value": 2 * stdtr(self.freedom, -np.abs(t)),
            "VIF": np.append(np.nan, np.where(spectrum.undetermined, np.inf, inflation)),
        }
        names = pd.Index(["(Intercept)", *fit.names], name="Feature")
        return pd.DataFrame(table, names).iloc[0 if self.intercept else 1 :]

    def predict(self, X: Rows, confidence: float = 0.95) -> pd.DataFrame:
        """Each row's prediction, the interval for its true value, and any reason for caution."""
        features = self.fit.features
        frame = select(X, features.columns)
        matrix = features.transform(frame)
        predictions = matrix @ self.fit.coefficients + self.fit.intercept
        leverage, unexplored = self.leverage(matrix)
        margins = self._critical_value(confidence) * self.noise * np.sqrt(1 + leverage)

        # Later reasons overwrite earlier ones, so the most specific is given.
        cautions = np.full(len(matrix), "", dtype=object)
        blank = frame.isna().to_numpy()
        cautions[blank.any(axis=1)] = "Filled in: a value is missing"
        unusual = unexplored | (leverage > self.highest_leverage * (1 + 1e-6))
        cautions[unusual] = "Extrapolation: the data has no such combination of values"
        for name, category in features.preparation.categories.items():
            cautions[category.unlisted(frame[name])] = f"Extrapolation: a rare or new “{name}”"
        slack = 1e-9 * (self.highest - self.lowest)
        outside = (matrix < self.lowest - slack) | (matrix > self.highest + slack)
        reasons = [
            f"Extrapolation: “{name}” is outside the data's range" for name in self.fit.names
        ]
        beyond = outside.any(axis=1)
        cautions[beyond] = np.array(reasons, dtype=object)[outside[beyond].argmax(axis=1)]

        table = {"Prediction": predictions, "Low": predictions - margins}
        table |= {"High": predictions + margins, "Caution": cautions}
        return pd.DataFrame(table, frame.index)

    def leverage(self, matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """xᵀ(XᵀX)⁻¹x for each row, and whether it breaks a dependence that held in training."""
        leverage, unexplored = np.empty(len(matrix)), np.empty(len(matrix), dtype=bool)
        for start in range(0, len(matrix), BLOCK_ROWS):
            block = slice(start, start + BLOCK_ROWS)
            Z = (matrix[block] - self.means) / self.deviations
            along = Z @ self.spectrum.directions.T  # (rows, rank)
            leverage[block] = self.intercept + ((along / self.spectrum.values) ** 2).sum(axis=1)
            off_the_data = ((Z - along @ self.spectrum.directions) ** 2).sum(axis=1)
            unexplored[block] = off_the_data > 1e-8 + 1e-24 * (Z**2).sum(axis=1)
        return leverage / self.rows, unexplored

    def summary(self, confidence: float) -> str:
        if self.freedom <= 0:
            return (
                f"With only {count(self.rows, 'row')} the model fits every one exactly, which "
                "leaves nothing to estimate its uncertainty from. Use fewer features."
            )
        slopes = self.coefficients(confidence).iloc[int(self.intercept) :]
        clear = (slopes["p-value"] < 1 - confidence).to_numpy()
        sentence = (
            f"At {confidence:.0%} confidence, the data rules out zero for {clear.sum():,} of "
            f"{count(len(slopes), 'coefficient')}."
        )
        if clear.any():
            strongest = self.fit.names[np.argmax(np.abs(self.fit.standardised) * clear)]
            sentence += f" “{strongest}” moves the prediction most."
        return sentence

    def _critical_value(self, confidence: float) -> float:
        if not 0 < confidence < 1:
            raise InputError(f"Confidence is a share between 0 and 1, not {confidence}.")
        return float(stdtrit(self.freedom, (1 + confidence) / 2))


def analyse(X: Rows, y: ArrayLike, settings: Settings | None = None) -> Analysis:
    """Ordinary least squares on every row given."""
    return finish(_analyse(X, y, settings or Settings()))


def analyse_problem(problem: Problem, settings: Settings) -> Steps[Analysis]:
    """On every row that has a target: an interval needs no held-out rows."""
    X, y, notes = labelled_rows(problem)
    analysis = yield from _analyse(X, y, settings)
    return replace(analysis, notes=notes)


def _analyse(X: Rows, y: ArrayLike, settings: Settings) -> Steps[Analysis]:
    if settings.ridge:
        raise InputError("Ridge biases the coefficients, so these intervals need ridge=0.")
    settings = replace(settings, solver="normal_equation")
    features, design, _ = yield from part(model.set_up(X, y, settings), 0, 3)
    fit = yield from part(model.solve(features, design, settings), 1, 3)
    spectrum = yield from part(decompose(design), 2, 3)

    predicted = design.raw @ fit.coefficients + fit.intercept
    squared_error = float(np.sum((design.y - predicted) ** 2))
    variation = np.sum((design.y - design.y_mean) ** 2)
    index = y.index if isinstance(y, pd.Series) else None
    drawn = pd.DataFrame({"actual": design.y, "predicted": predicted}, index)
    analysis = Analysis(
        fit,
        settings.intercept,
        len(design.y),
        design.means,
        design.deviations,
        spectrum,
        lowest=design.raw.min(axis=0),
        highest=design.raw.max(axis=0),
        highest_leverage=np.inf,
        squared_error=squared_error,
        r2=1 - squared_error / variation if variation else np.nan,
        drawn=drawn.iloc[plotting.sample(len(drawn), 3000)],
    )
    return replace(analysis, highest_leverage=analysis.leverage(design.raw)[0].max())
