"""Bytes to a checked Table, and a Table to a matrix that a model can learn from."""

from .holdout import Problem, Split, split
from .preparation import Preparation, Rows, Scaling, as_frame, prepare
from .profile import Column
from .reader import read
from .table import Table

__all__ = [
    "Column",
    "Preparation",
    "Problem",
    "Rows",
    "Scaling",
    "Split",
    "Table",
    "as_frame",
    "prepare",
    "read",
    "split",
]
