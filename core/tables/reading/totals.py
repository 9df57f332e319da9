"""Rows that sum up the others, and would pass for giant examples."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import Cells
from .column import TextColumn
from .grid import as_mask
from .numerals import parse_plain
from .report import quote
from .words import TOTALS, Cell, classify, is_summary

LABEL_COLUMNS = 3
SUMMED_COLUMNS = 30


def without_totals(cells: Cells) -> Cells:
    """Leave out closing rows of totals, unless the user set the last row. Point out any others."""
    report = cells.report
    while (
        report.given.last_row is None
        and report.used.last_row
        and len(cells.rows) > 2
        and (sign := _sign_of_totals(cells))
    ):
        report.warnings.append(
            f"Row {cells.rows[-1]:,} looks like a totals row ({sign}), so it was left out. "
            f"To keep it, set the last row to {cells.rows[-1]:,}."
        )
        cells = cells.head(len(cells.rows) - 1)
        report.use(last_row=int(cells.rows[-1]))
    for name, labels in _labels(cells).items():
        if classify(labels[len(labels) // 2].as_py() or "") is Cell.VALUE:
            continue
        levels = labels.unique()
        words = levels.filter(pc.match_substring_regex(levels, f"^({TOTALS}):?$", ignore_case=True))
        if not len(words):
            continue
        totals = as_mask(pc.is_in(labels, words))
        if (totals := totals & (cells.rows != report.given.last_row)).any():
            column = TextColumn(cells, name)
            column.warn(f"has {column.cell(totals)}. If that row totals others, remove it.")
    return cells


def _labels(cells: Cells) -> dict[str, pa.Array]:
    first = list(cells.columns.items())[:LABEL_COLUMNS]
    return {name: column for name, column in first if pa.types.is_string(column.type)}


def _sign_of_totals(cells: Cells) -> str | None:
    columns = list(cells.columns.values())[:SUMMED_COLUMNS]
    last = [column[-1].as_py() or "" for column in columns]
    kinds = [classify(cell) for cell in last]
    for label, column in zip(last, _labels(cells).values(), strict=False):
        if is_summary(label) and len(columns) > 1 and pc.equal(column, label).true_count == 1:
            return f"it is labelled {quote(label)}"
    if len(cells.rows) < 5:
        return None
    decimal = (
        ","
        if any("," in cell and kind is Cell.VALUE for cell, kind in zip(last, kinds, strict=True))
        else "."
    )
    numeric = [column for column, kind in zip(columns, kinds, strict=True) if kind is Cell.VALUE]
    sums = sum(_ends_in_sum(column, decimal) for column in numeric)
    unlabelled = not last[0] and columns[0].null_count == 1
    if 2 * sums >= len(numeric) and sums >= 2 - unlabelled:
        return "its numbers are the sums of those above"
    return None


def _ends_in_sum(column: pa.Array, decimal: str) -> bool:
    ending = parse_plain(pa.concat_arrays([column[-50:]]), decimal)
    if ending is None:
        return False
    # Most last rows are ruled out at once, by being small beside the rows just above them.
    above = np.nan_to_num(ending[:-1])
    with np.errstate(over="ignore"):
        if not ending[-1] > (above.max() if above.min() < 0 else 0.99 * above.sum()):
            return False
    values = parse_plain(column, decimal)
    if values is None or np.count_nonzero(np.nan_to_num(values[:-1])) < 3:
        return False
    with np.errstate(all="ignore"):
        return bool(np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-4, atol=0))
