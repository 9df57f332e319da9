"""Dates as people write them, and as numbers that a model can use."""

import re
from datetime import datetime
from itertools import product

import numpy as np
import pandas as pd

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_ZONE = r" (?:UTC|GMT)(?:[+-]\d\d?(?::\d\d)?)?"  # times keep the clock as it was written
DATE = re.compile(
    r"(?:(?P<iso>[12]\d{3}-\d\d(?:-\d\d)?)"
    r"|[12]\d{3}([-/.])\d\d?\2\d\d?"
    r"|(?P<either>\d\d?([-/])\d\d?\4(?:\d\d){1,2}|\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d)"
    rf"|\d\d?[- ]{_MONTH}[- ](?:\d\d){{1,2}}|{_MONTH}[- ](?:\d\d?,? )?\d{{4}})"
    r"(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:[AP]M|Z|[+-]\d\d:?\d\d))?"
    rf"(?:{_ZONE})?)?",
    re.IGNORECASE | re.ASCII,
)
_TIMES = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
_EITHER_ORDER = {
    day_first: [mark.join([*order, year]) for mark in "/-." for year in ("%Y", "%y")]
    for day_first, order in ((True, ("%d", "%m")), (False, ("%m", "%d")))
}
_ONE_ORDER = [mark.join(["%Y", "%m", "%d"]) for mark in "/-."] + [
    pattern.replace("%b", month)
    for pattern in ("%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y", "%b %Y", "%b-%Y")
    for month in ("%b", "%B")
]


def parse(cells: pd.Series, examples: list[str], day_first: bool) -> pd.Series:
    """The cells as dates, in the formats that the examples have. The others are NaT."""
    if any(re.search(_ZONE, cell) for cell in examples):
        cells = cells.str.replace(_ZONE, "", regex=True)
        examples = [re.sub(_ZONE, "", cell) for cell in examples]
    dates = pd.Series(pd.NaT, cells.index, "datetime64[us]")
    for layout in dict.fromkeys(filter(None, (_format(cell, day_first) for cell in examples))):
        rest = cells[dates.isna()]
        parsed = pd.to_datetime(rest, format=layout, errors="coerce", utc=True)
        dates = dates.fillna(parsed.dt.tz_localize(None).dt.as_unit("us"))
    return dates


def as_years(dates: pd.Series) -> np.ndarray:
    """Fractional years, so that early July 2024 is about 2024.5. A gap is NaN."""
    days = (dates.to_numpy("datetime64[us]") - np.datetime64("2000-01-01")) / np.timedelta64(1, "D")
    return 2000 + days / 365.2425


def _format(cell: str, day_first: bool) -> str | None:
    match = DATE.fullmatch(cell)
    if not match:
        return None
    if match["iso"] and not cell.upper().endswith("M"):
        return "ISO8601"
    days = _EITHER_ORDER[day_first] if match["either"] else _ONE_ORDER
    for time, day in product(_TIMES[1:] if ":" in cell else _TIMES[:1], days):
        if _fits(cell, day + time):
            return day + time
    return None


def _fits(cell: str, layout: str) -> bool:
    try:
        return bool(datetime.strptime(cell, layout))
    except ValueError:
        return False
