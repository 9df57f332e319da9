"""A file's cells as text, before anything is known about headers or types."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from ... import limits
from ...errors import InputError
from .dialect import Dialect

BATCH_ROWS = 20_000
NO_TEXT = pa.scalar(None, pa.string())


@dataclass(frozen=True)
class Grid:
    columns: list[pa.Array]  # trimmed strings, with null for an empty cell
    lengths: np.ndarray  # (rows,) how many cells each row was written with

    @cached_property
    def filled(self) -> np.ndarray:
        """How many cells of each row hold something."""
        filled = np.full(len(self.lengths), len(self.columns))
        for column in self.columns:
            if column.null_count:
                filled -= as_mask(column.is_null())
        return filled

    def row(self, index: int) -> list[str]:
        return [column[index].as_py() or "" for column in self.columns]


def split(text: str, dialect: Dialect, width: int) -> Grid:
    """Cut text into cells. `width` is the usual length of a row; others may differ."""
    limits.check_table(1, width)
    if dialect.quote not in text:
        limits.check_table(text.count(dialect.delimiter), 1)  # each one ends a cell
    elif re.search(r'\\"[^\r\n,;\t ]', text[:100_000]):  # R and MySQL write \" for ""
        text = text.replace('\\"', '""')
    if dialect.aligned or dialect.padded:
        columns, lengths = _from_rows(dialect.rows(text))
    else:
        columns, lengths = _split_quickly(text, dialect, width)
    if dialect.quote in text:
        _refuse_unclosed_quote(text, dialect, columns)
    return Grid([trim(column) for column in columns], lengths)


def as_mask(truths: pa.Array) -> np.ndarray:
    return (truths.fill_null(False) if truths.null_count else truths).to_numpy(zero_copy_only=False)


def trim(cells: pa.Array) -> pa.Array:
    """Without surrounding white space, and null where nothing else is left."""
    text = cells.buffers()[2]
    if text.size and np.frombuffer(text, np.uint8).min() <= ord(" "):
        cells = pc.ascii_trim_whitespace(cells)
    empty = pc.binary_length(cells).fill_null(1).to_numpy() == 0
    return pc.if_else(empty, NO_TEXT, cells) if empty.any() else cells


def _split_quickly(text: str, dialect: Dialect, width: int) -> tuple[list[pa.Array], np.ndarray]:
    """Arrow splits the rows of the usual width, and hands back the few others."""
    odd: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip" if len(odd) < BATCH_ROWS else "error"

    names = [str(position) for position in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(text.encode()),
            arrow_csv.ReadOptions(
                use_threads=False, column_names=names, block_size=max(2**20, 4000 * width)
            ),
            arrow_csv.ParseOptions(
                delimiter=dialect.delimiter,
                quote_char=dialect.quote,
                newlines_in_values=dialect.quote in text,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                check_utf8=False,
                strings_can_be_null=True,
                null_values=[""],
            ),
        )
    except pa.ArrowInvalid:  # ragged throughout, or a row is longer than a block
        return _from_rows(dialect.rows(text))

    rows = table.num_rows + len(odd)
    lengths = np.full(rows, width)
    limits.check_table(rows, width)
    if not odd:
        return [column.combine_chunks() for column in table.columns], lengths

    others, lengths[list(odd)] = _from_rows(next(dialect.rows(row), []) for row in odd.values())
    limits.check_table(rows, len(others))
    is_odd = np.zeros(rows, bool)
    is_odd[list(odd)] = True
    order = np.where(is_odd, table.num_rows + is_odd.cumsum(), (~is_odd).cumsum()) - 1
    columns = []
    for position in range(max(width, len(others))):
        usual = (
            table[position].chunks if position < width else [pa.nulls(table.num_rows, pa.string())]
        )
        other = others[position] if position < len(others) else pa.nulls(len(odd), pa.string())
        columns.append(pa.concat_arrays([*usual, other]).take(order))
    return columns, lengths


def _from_rows(rows: Iterable[list[str]]) -> tuple[list[pa.Array], np.ndarray]:
    """Rows of any lengths, a batch at a time: Python's strings take ten times Arrow's memory."""
    rows, kind = iter(rows), pa.list_(pa.string())
    batches, height, width = [pa.array([], kind)], 0, 1
    while batch := list(islice(rows, 1 + BATCH_ROWS // width)):
        height, width = height + len(batch), max(width, *map(len, batch))
        limits.check_table(height, width)
        batches.append(pa.array(batch, kind))
    ragged = pa.concat_arrays(batches)
    offsets, cells = ragged.offsets.to_numpy(), ragged.values
    lengths = np.diff(offsets)
    return [
        cells.take(pa.array(offsets[:-1] + position, mask=lengths <= position))
        for position in range(width)
    ], lengths


def _refuse_unclosed_quote(text: str, dialect: Dialect, columns: list[pa.Array]) -> None:
    """A quote that is opened by accident swallows the rows below it into one cell."""
    breaks = (np.frombuffer(column.buffers()[2], np.uint8) for column in columns)
    if not any(((cells == ord("\n")) | (cells == ord("\r"))).any() for cells in breaks):
        return
    reader: Any = dialect.rows(text, strict=True)
    while True:
        start = reader.line_num + 1
        try:
            if next(reader, None) is None:
                return
        except csv.Error as error:
            if reader.line_num > start:
                raise InputError(
                    f"Line {start:,} opens a quotation mark ({dialect.quote}) that is not closed, "
                    "so the lines below it would be read as one cell. Close it or remove it."
                ) from error
