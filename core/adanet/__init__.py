"""AdaNet: an ensemble of small networks that grows until another member is not worth its price."""

from .history import Fit
from .model import Model
from .search import fit, steps
from .settings import Settings
from .study import divide
from .subnetworks import Generator, Request, Subnetwork

__all__ = [
    "Fit",
    "Generator",
    "Model",
    "Request",
    "Settings",
    "Subnetwork",
    "divide",
    "fit",
    "steps",
]
