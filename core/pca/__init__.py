"""Principal component analysis, and experiments on it.

`learning` is left for callers to import, because it loads torch.
"""

from . import (
    algorithm,
    analysis,
    axis,
    bootstrap,
    contest,
    distances,
    figures,
    images,
    outliers,
    pcoa,
    stability,
)
from .algorithm import fit, steps
from .analysis import Analysis, analyse
from .model import Fit, Settings
from .outliers import find_outliers, project
from .parallel import parallel_analysis

__all__ = [
    "Analysis",
    "Fit",
    "Settings",
    "algorithm",
    "analyse",
    "analysis",
    "axis",
    "bootstrap",
    "contest",
    "distances",
    "figures",
    "find_outliers",
    "fit",
    "images",
    "outliers",
    "parallel_analysis",
    "pcoa",
    "project",
    "stability",
    "steps",
]
