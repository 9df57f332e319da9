"""What an exercise can set conditions on, by page, and how each is read from that page's run."""

from . import adanet, gcn, pca, regression
from .measure import Measure

__all__ = ["MEASURES", "Measure"]

MEASURES = regression.MEASURES | pca.MEASURES | gcn.MEASURES | adanet.MEASURES
