"""The PCA lab's charts: pure functions from a result to a Plotly figure."""

from .columns import loadings, matrix
from .rows import biplot, outlier_map, projection, scores, scores_3d, scree

__all__ = [
    "biplot",
    "loadings",
    "matrix",
    "outlier_map",
    "projection",
    "scores",
    "scores_3d",
    "scree",
]
