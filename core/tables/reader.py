"""Bytes to a checked Table."""

import io
from pathlib import Path

import pandas as pd

from ..errors import InputError
from .table import Table


def read(source: str | Path | bytes, name: str | None = None) -> Table:
    """Read a CSV file from a path or from its bytes."""
    content = source if isinstance(source, bytes) else Path(source).read_bytes()
    try:
        frame = pd.read_csv(io.BytesIO(content))
    except ValueError as error:
        raise InputError("This file could not be read as a CSV table.") from error
    return Table(frame, name or ("Table" if isinstance(source, bytes) else Path(source).name))
