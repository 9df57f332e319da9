"""A table that has been read and checked."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..content import ByContent
from .options import Options
from .profile import Column, profile


@dataclass(frozen=True, eq=False)
class Table(ByContent):
    """Rows of numbers and text under unique column names, with how they were read."""

    frame: pd.DataFrame
    name: str = "Table"
    notes: tuple[str, ...] = ()  # what was done
    warnings: tuple[str, ...] = ()  # what to check
    target: str | None = None  # the column that a built-in table is usually asked to predict
    image_shape: tuple[int, int] | None = None  # set when the features are one image's pixels
    options: Options | None = None  # how its file was read, whether detected or given
    sheets: tuple[str, ...] = ()  # every sheet of its workbook
    excerpt: pd.DataFrame | None = None  # its file's first and last rows, as they were written

    @cached_property
    def columns(self) -> dict[str, Column]:
        """What each column holds, by name."""
        return profile(self.frame)

    def default_features(self, target: str | None = None) -> tuple[str, ...]:
        """The columns worth learning from: numbers and categories, without the target."""
        # A pixel that is always blank is still part of the picture.
        return tuple(
            name
            for name, column in self.columns.items()
            if name != target and (self.image_shape or not column.left_out_because)
        )

    @cached_property
    def row_names(self) -> pd.Series:
        """A name for each row: its id where the table has one, or else its position from 1."""
        ids = [
            name
            for name, column in self.columns.items()
            if column.kind == "id" and column.distinct == len(self.frame)
        ]
        if ids:  # a name says more than a number
            return self.frame[min(ids, key=lambda name: self.columns[name].numeric)].astype(str)
        return "Row " + pd.Series(range(1, len(self.frame) + 1), self.frame.index).astype(str)
