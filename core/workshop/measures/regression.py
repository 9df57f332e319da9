"""What the regression pages measure."""

import math
from collections.abc import Callable
from typing import Any

from .measure import Measure


def _of_descent(read: Callable[[Any], float]) -> Callable[[Any], float]:
    return lambda run: read(run.descent) if run.descent else math.nan


_DESCENT = {
    "converged": Measure(
        "Descent converged", _of_descent(lambda walk: walk.outcome == "converged"), "truth"
    ),
    "diverged": Measure(
        "Descent diverged", _of_descent(lambda walk: walk.outcome == "diverged"), "truth"
    ),
    "steps": Measure("Steps taken", _of_descent(lambda walk: walk.steps)),
}

MEASURES: dict[str, dict[str, Measure]] = {
    "regression": {
        **_DESCENT,
        "held_out_rmse": Measure("Held-out RMSE", lambda run: run.score.rmse),
        "held_out_r2": Measure("Held-out R²", lambda run: run.score.r2),
        "coefficients": Measure("Coefficients", lambda run: len(run.fit.coefficients)),
        "warnings": Measure("Problems diagnosed", lambda run: len(run.fit.findings)),
    },
    "regression-descent": _DESCENT,
}
