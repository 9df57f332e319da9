"""Graph convolution: label every node of a graph from a few labelled ones."""

from .settings import Settings
from .training import Fit, fit, steps

__all__ = ["Fit", "Settings", "fit", "steps"]
