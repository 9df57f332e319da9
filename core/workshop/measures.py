"""What an exercise can set conditions on, by page, and how each is read from that page's run."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ..prose import number


@dataclass(frozen=True)
class Measure:
    label: str
    read: Callable[[Any], float]  # from what the page gives to `brief.report`; NaN for nothing
    kind: Literal["number", "share", "truth"] = "number"

    def show(self, value: float) -> str:
        if math.isnan(value):
            return "not measured with these settings"
        if self.kind == "truth":
            return "yes" if value else "no"
        return f"{number(100 * value, 4)}%" if self.kind == "share" else number(value, 4)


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

_KEPT = {
    "components": Measure("Components kept", lambda run: run.k),
    "variance_kept": Measure("Variance kept", lambda run: run.fit.cumulative[run.k - 1], "share"),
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
    "pca": {
        **_KEPT,
        "first_share": Measure("Variance in PC1", lambda run: run.fit.shares[0], "share"),
        "largest_contribution": Measure(
            "One column's part in PC1", lambda run: run.fit.contributions(1).max(), "share"
        ),
        "columns": Measure("Columns", lambda run: len(run.fit.names)),
    },
    "pca-axis": {
        "first_share": Measure("The best axis keeps", lambda run: run.fit.shares[0], "share")
    },
    "pca-digits": _KEPT,
    "pca-learning": {
        "components": Measure("Components", lambda run: run.contest.k),
        "variance_kept": Measure("Variance kept", lambda run: run.contest.variance_kept, "share"),
        "hurts": Measure(
            "PCA hurts", lambda run: run.contest.verdict(run.contest.plain) == "hurts", "truth"
        ),
    },
    "pca-stability": {
        "settled": Measure("PC1 settled", lambda run: bool(run.drift.settled_at), "truth"),
        "settled_at": Measure("PC1 settled at step", lambda run: run.drift.settled_at or math.nan),
    },
}
