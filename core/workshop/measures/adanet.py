"""What the AdaNet pages measure."""

import math
from collections.abc import Callable
from typing import Any

from .measure import Measure


def _of_classes(read: Callable[[Any], float]) -> Callable[[Any], float]:
    """From the finished ensemble's errors, which are shares only when the target is a class."""
    return lambda run: math.nan if run.fit.target.classes is None else read(run.errors)


MEASURES: dict[str, dict[str, Measure]] = {
    "adanet": {
        "held_out_accuracy": Measure(
            "Held-out accuracy", _of_classes(lambda errors: 1 - errors.held_out_error), "share"
        ),
        "training_accuracy": Measure(
            "Training accuracy", _of_classes(lambda errors: 1 - errors.training_error), "share"
        ),
        "held_out_rmse": Measure(
            "Held-out RMSE",
            lambda run: run.errors.held_out_error if run.fit.target.classes is None else math.nan,
        ),
        "members": Measure("Members", lambda run: len(run.fit.members)),
        "depth": Measure(
            "Layers in the deepest member",
            lambda run: max((shape.depth for shape in run.fit.shapes), default=0),
        ),
        "parameters": Measure("Parameters", lambda run: run.fit.parameters),
    }
}
