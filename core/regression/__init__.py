"""Linear regression by gradient descent and by the normal equation."""

from .comparison import Experiment
from .inference import Analysis, analyse
from .model import Fit, fit, steps
from .settings import Settings
from .terms import Term

__all__ = ["Analysis", "Experiment", "Fit", "Settings", "Term", "analyse", "fit", "steps"]
