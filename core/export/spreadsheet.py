"""CSV that a spreadsheet opens as it was meant."""

import io
import re

import pandas as pd
import pyarrow as pa
from pyarrow import csv

_FORMULA = re.compile(r"^(?=\s*[=+\-@＝＋－＠]|[\t\r])")


def to_csv(frame: pd.DataFrame) -> bytes:
    """Text that begins like a formula gets an apostrophe, or a spreadsheet would run it."""
    columns = [pa.array(_inert(column), from_pandas=True) for _, column in frame.items()]
    names = [_FORMULA.sub("'", str(name)) for name in frame.columns]
    file = io.BytesIO()
    file.write("\ufeff".encode())  # without this mark, Excel does not read UTF-8
    # Arrow quotes all text, so a spreadsheet that splits at semicolons finds no formula inside.
    csv.write_csv(pa.table(columns, names), file)
    return file.getvalue()


def _inert(column: pd.Series) -> pd.Series:
    if column.dtype.kind in "biuf":
        return column
    cells = column.astype(object).map(
        lambda cell: _FORMULA.sub("'", cell) if isinstance(cell, str) else cell, na_action="ignore"
    )
    return cells.astype("str")
