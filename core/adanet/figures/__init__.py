"""The AdaNet lab's figures."""

from .experiments import grid_rounds, penalty_sweep, rivals
from .growth import growing, replay
from .predictions import contributions, fixed_pictures

__all__ = [
    "contributions",
    "fixed_pictures",
    "grid_rounds",
    "growing",
    "penalty_sweep",
    "replay",
    "rivals",
]
