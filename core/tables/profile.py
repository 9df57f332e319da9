"""What each column of a table holds, and whether it is worth learning from."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

Kind = Literal["number", "category", "id", "constant", "date", "text"]


@dataclass(frozen=True)
class Column:
    kind: Kind
    numeric: bool  # stored as numbers, whatever they mean
    missing: int
    distinct: int
    left_out_because: str | None = None


def profile(frame: pd.DataFrame) -> dict[str, Column]:
    return {str(name): _describe(cells) for name, cells in frame.items()}


def _describe(cells: pd.Series) -> Column:
    numeric = pd.api.types.is_numeric_dtype(cells)
    missing, distinct = int(cells.isna().sum()), cells.nunique()
    if distinct <= 1:
        return Column("constant", numeric, missing, distinct, "It has the same value in every row.")
    if not numeric and distinct == len(cells):
        return Column("id", numeric, missing, distinct, "It names each row.")
    return Column("number" if numeric else "category", numeric, missing, distinct)
