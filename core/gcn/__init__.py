"""Graph convolution: label every node of a graph from a few labelled ones."""

from .assessment import estimate_accuracy
from .settings import Settings
from .training import Fit, fit, steps

__all__ = ["Fit", "Settings", "estimate_accuracy", "fit", "steps"]
