"""The PCA lab's charts: pure functions from a result to a Plotly figure."""

from .arrows import biplot, biplot_notes
from .columns import loadings, loadings_notes, matrix, matrix_notes
from .maps import distance_check, distance_map, map_eigenvalues
from .pictures import component_images, rebuilt_images
from .races import error_against_time, parameters_against_k, results_against_k
from .rows import outlier_map, projection, scores, scores_3d, scree
from .steadiness import eigenvalue_paths, eigenvector_cloud, resampled_angles, resampled_shares
from .turning import turning_axis

__all__ = [
    "biplot",
    "biplot_notes",
    "component_images",
    "distance_check",
    "distance_map",
    "eigenvalue_paths",
    "eigenvector_cloud",
    "error_against_time",
    "loadings",
    "loadings_notes",
    "map_eigenvalues",
    "matrix",
    "matrix_notes",
    "outlier_map",
    "parameters_against_k",
    "projection",
    "rebuilt_images",
    "resampled_angles",
    "resampled_shares",
    "results_against_k",
    "scores",
    "scores_3d",
    "scree",
    "turning_axis",
]
