"""Why a solver struggled, worked out from the data, and what would cure it."""

from dataclasses import dataclass, field

import numpy as np

from ..prose import count, listing, number
from ..tables import Preparation
from .design import Design
from .normal_equation import Spectrum
from .run import Run
from .settings import Settings
from .tuning import measure_curvature


@dataclass(frozen=True)
class Fix:
    label: str
    changes: dict[str, object] = field(default_factory=dict)  # new values for settings
    drop: str | None = None  # a column to leave out


@dataclass(frozen=True)
class Finding:
    message: str
    fixes: tuple[Fix, ...] = ()


RIDGE = Fix("Add ridge", {"ridge": 1.0})
SCALE = Fix("Scale the features", {"scaling": "standard", "learning_rate": None})


def of_descent(run: Run, design: Design, settings: Settings) -> tuple[Finding, ...]:
    if run.outcome == "diverged":
        return (_divergence(run, settings),)
    if run.outcome == "unfinished":
        return (_slowness(run, design, settings),)
    if run.plan.curvature.flat_directions:
        message = "The data does not pin down every coefficient, so many θ fit equally well."
        if design.scaling == "standard":
            message += " Starting from zero, descent finds the minimum-norm one."
        return (Finding(message, (RIDGE,)),)
    return ()


def of_system(
    design: Design, spectrum: Spectrum | None, preparation: Preparation, settings: Settings
) -> tuple[Finding, ...]:
    """Whether XᵀX is singular, and because of what."""
    if settings.ridge:
        return ()
    singular = (
        "XᵀX has no inverse and many θ fit equally well. This is the minimum-norm one: the "
        "smallest in standardised coordinates."
    )
    rows, unknowns = len(design.y), np.count_nonzero(~design.constant) + design.intercept
    if unknowns > rows:
        cause = f"There are {unknowns:,} coefficients to find from {count(rows, 'row')}"
        return (Finding(f"{cause}, so {singular}", (RIDGE,)),)
    dependent = np.flatnonzero(spectrum.undetermined & ~design.constant if spectrum else False)
    if len(dependent):
        names = listing(preparation.names[index] for index in dependent)
        last = preparation.sources[dependent[-1]]
        fixes = Fix(f"Drop “{last}”", drop=last), RIDGE
        return (Finding(f"{names} are linearly dependent, so {singular}", fixes),)
    return ()


def of_constants(design: Design, preparation: Preparation) -> tuple[Finding, ...]:
    if not design.constant.any():
        return ()
    names = listing(preparation.names[index] for index in np.flatnonzero(design.constant))
    return (Finding(f"A feature that never varies gets a coefficient of 0: {names}."),)


def _divergence(run: Run, settings: Settings) -> Finding:
    rate, limit = run.plan.learning_rate, run.plan.stable_rate
    cause = f"is above {number(limit)}, the largest stable rate for this data"
    if rate <= limit:
        cause = f"is too high for batches of {count(run.plan.batch_size, 'row')}"
    fixes = [Fix("Lower the rate", {"learning_rate": None})]
    if settings.scaling == "none":
        fixes.append(SCALE)
    message = f"Descent diverged: the rate {number(rate)} {cause}, so each overshoot is worse."
    return Finding(message, tuple(fixes))


def _slowness(run: Run, design: Design, settings: Settings) -> Finding:
    plan, curvature = run.plan, run.plan.curvature
    opening = f"Descent has not converged after {count(run.steps, 'step')}"
    steps_needed = curvature.condition * 14  # at the automatic rate, for six digits

    if design.scaling != "standard" and steps_needed > run.steps:
        scaled = measure_curvature(design.rescaled("standard"), settings.ridge).condition
        if curvature.condition > 10 * scaled:
            cause = (
                "the features' scales differ, so the cost is a narrow valley. Its condition number "
                f"is {number(curvature.condition)}, against {number(scaled)} once standardised"
            )
            return Finding(f"{opening}: {cause}.", (SCALE,))
    if plan.method == "mini_batch":
        cause = "each step follows a random sample of rows, so it hovers near the answer"
        return Finding(f"{opening}: {cause}.", (Fix("Use every row", {"method": "auto"}),))
    if plan.learning_rate < 0.25 / curvature.steepest:
        cause = (
            f"the rate {number(plan.learning_rate)} is far below {number(plan.stable_rate)}, "
            "the largest stable rate for this data"
        )
        return Finding(f"{opening}: {cause}.", (Fix("Raise the rate", {"learning_rate": None}),))

    automatic = {"method": "auto", "learning_rate": None, "iterations": None}
    if any(getattr(settings, name) != value for name, value in automatic.items()):
        cause = f"these settings need longer at a condition number of {number(curvature.condition)}"
        return Finding(f"{opening}: {cause}.", (Fix("Tune it automatically", dict(automatic)),))
    cause = (
        "some features are nearly dependent, so the cost is almost flat in one direction "
        f"(condition number {number(curvature.condition)})"
    )
    return Finding(f"{opening}: {cause}.", () if settings.ridge >= 1 else (RIDGE,))
