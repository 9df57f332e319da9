"""Bytes to a checked Table.

Every format first becomes cells of text. The table is then found among the rows, and only then does
each column get its type. So nothing is lost on the way, and every doubt can name its cell.
"""

from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..prose import count
from .options import Options
from .reading import files, formats
from .reading.cells import Cells
from .reading.conversion import to_frame
from .reading.report import Hints, Report
from .reading.totals import without_totals
from .table import Table


def read(
    source: files.Source, name: str | None = None, like: Table | None = None, **options: Any
) -> Table:
    """Read a table from a path or from bytes. Any field of Options overrides what is detected.

    `like` is a table with the same columns, such as the one a model learned from. It settles what
    a few new rows cannot: which columns are labels, the decimal mark and the order of dates.
    """
    hints = Hints(frozenset(map(str.lower, like.frame.columns)) if like else frozenset())
    report = Report(Options(**options), hints)
    cells = without_totals(formats.to_cells(files.load(source), report))
    frame = to_frame(cells, like)
    if not like and frame.shape[1] and frame.iloc[:, 0].hasnans:
        empty = frame.isna().all(axis=1)
        if empty.any():
            report.notes.append(f"Skipped {count(empty.sum(), 'row')} with only missing values.")
            frame = frame[~empty].reset_index(drop=True)
    if frame.empty:
        raise InputError("Every cell of this table is missing.")
    return Table(
        frame,
        name or files.name_of(source, "Table"),
        report.all_notes(),
        report.all_warnings(),
        options=report.used,
        sheets=report.sheets,
        excerpt=_excerpt(cells) if report.excerpt else None,
    )


def _excerpt(cells: Cells) -> pd.DataFrame:
    """The ends of the file, with what became of each row."""
    report = cells.report
    written = pd.DataFrame(report.excerpt.values())
    written.columns = [str(position + 1) for position in written]
    rows = np.array(list(report.excerpt))
    fate = np.where(np.isin(rows, cells.rows), "Data", "Skipped")
    fate[rows == report.used.header_row] = "Header"
    return pd.concat([pd.DataFrame({"Row": rows, "Read as": fate}), written], axis=1)
