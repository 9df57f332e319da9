"""Each column of cells in its own type: numbers, dates or labels."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from .. import dates
from ..options import Options
from ..table import Table
from . import number_columns
from .cells import Cells
from .column import TextColumn

JUDGED_COLUMNS = 100


@dataclass
class DateOrders:
    """Whether a table's dates put the day first."""

    expected: bool | None
    used: set[bool] = field(default_factory=set)


def to_frame(cells: Cells, like: Table | None = None) -> pd.DataFrame:
    """Typed columns, without those that have no values. `like` has the same columns, typed."""
    report, index = cells.report, pd.RangeIndex(len(cells.rows))
    known = dict(like.frame.dtypes) if like else {}
    habits = (like and like.options) or Options()
    columns = [TextColumn(cells, name) for name in cells.columns]
    labelled = {name for name, dtype in known.items() if dtype.kind == "O"}
    judged = [c for c in columns[:JUDGED_COLUMNS] if c.is_text and c.name not in labelled]
    decimal = report.given.decimal or number_columns.decimal_shown(judged) or habits.decimal
    if report.used.separator is not None or report.used.sheet is not None:
        report.use(decimal=decimal or number_columns.guess_decimal(judged, report))
    shown = _date_order_shown(judged)
    orders = DateOrders(habits.day_first if shown is None else shown)

    typed = {}
    for column in columns:
        if column.name in labelled:
            values = column.as_labels()
        else:
            values = _convert(column, decimal, cells.native_numbers, orders)
        if not np.all(pd.isna(values)):
            typed[column.name] = values
        elif column.name in known:
            dtype = known[column.name]
            typed[column.name] = pd.Series(None, index, float if dtype.kind in "biu" else dtype)
        else:
            column.note("Left out {}, with no values.")
    if len(orders.used) == 1:
        report.use(day_first=orders.used.pop())
    return pd.DataFrame(typed, index)


def _convert(
    column: TextColumn, decimal: str | None, native_numbers: bool, date_orders: DateOrders
) -> np.ndarray | pd.Series:
    if pa.types.is_timestamp(column.written.type):
        return column.written.to_pandas()
    if pa.types.is_floating(column.written.type):
        return number_columns.finish(column, column.written.to_numpy(zero_copy_only=False))
    values = number_columns.plain_numbers(column, "." if native_numbers else decimal)
    if values is None:
        values = _dates(column, date_orders)
    if values is None:
        values = number_columns.written_numbers(column, decimal)
    # Words such as None or - are labels, in a column that has nothing else.
    return column.as_labels() if values is None else values


def _date_order_shown(columns: list[TextColumn]) -> bool | None:
    """Whether the day comes first, if some date such as 25/12 proves it and none disagrees."""
    matches = (dates.DATE.fullmatch(cell) for column in columns for cell in column.examples)
    parts = (re.split(r"\D", match["either"]) for match in matches if match and match["either"])
    shown = {int(first) > 12 for first, second, _ in parts if max(int(first), int(second)) > 12}
    return shown.pop() if len(shown) == 1 else None


def _dates(column: TextColumn, table: DateOrders) -> pd.Series | None:
    """Dates in whichever order fits more of them. On a tie, the table's other dates decide."""
    matches = [match for cell in column.examples if (match := dates.DATE.fullmatch(cell))]
    if 2 * len(matches) <= len(column.examples):
        return None
    report, either = column.report, [match["either"] for match in matches if match["either"]]
    told = report.given.day_first
    orders = [True, False] if either and told is None else [bool(told)]
    distinct = column.present.dictionary_encode()
    text, codes = (
        pd.Series(distinct.dictionary, dtype="str"),
        distinct.indices.fill_null(-1).to_numpy(),
    )
    readings = {order: dates.parse(text, column.examples, order) for order in orders}

    # Nobody who writes 01.02.2024 means the second of January.
    dotted = any("." in cell for cell in either) or None
    monthly = (order for order in orders if _starts_months(readings[order]))
    signs = (table.expected, dotted, next(monthly, None))
    known = next((sign for sign in signs if sign is not None), None)
    likely = number_columns.likely_decimal(report) == "," if known is None else known
    order = max(orders, key=lambda order: (readings[order].count(), order == likely))
    values = pd.Series(readings[order].array.take(codes, allow_fill=True))
    if not column.accepts(values.notna().to_numpy(), "dates"):
        return None
    if either:
        table.expected = order
        table.used.add(order)
    if known is None and len(orders) == 2 and readings[True].count() == readings[False].count():
        differs = (readings[True] != readings[False]).to_numpy()[codes] & values.notna().to_numpy()
        if differs.any():
            column.warn(
                f"has {column.cell(differs)}, which is ambiguous. It was read "
                f"{'day' if order else 'month'} first; if that is wrong, set the date order."
            )
    return values


def _starts_months(days: pd.Series) -> bool:
    """The first of each month, year after year, and not the first days of each January."""
    return bool((days.dt.day == 1).all() and days.dt.year.nunique() > 1)
