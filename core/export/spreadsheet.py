"""CSV that a spreadsheet opens as it was meant."""

import csv
import re

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def to_csv(frame: pd.DataFrame) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and would run text that starts as a formula."""
    inert = frame.map(_inert).rename(columns=_inert)
    # Every text is quoted, or a spreadsheet that splits at semicolons could find a formula inside.
    return inert.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
