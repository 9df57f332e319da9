"""What the PCA pages measure."""

import math

from .measure import Measure

_KEPT = {
    "components": Measure("Components kept", lambda run: run.k),
    "variance_kept": Measure("Variance kept", lambda run: run.fit.cumulative[run.k - 1], "share"),
}

MEASURES: dict[str, dict[str, Measure]] = {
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
