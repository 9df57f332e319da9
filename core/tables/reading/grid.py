"""A file's cells as text, before anything is known about headers or types."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from ... import limits
from .dialect import Dialect
from .words import tidy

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


def split(text: bytes, dialect: Dialect, width: int) -> Grid:
    """Cut UTF-8 text into cells. `width` is the usual length of a row; others may differ."""
    limits.check_table(1, width)
    quoted = dialect.quote.encode() in text
    if quoted and re.search(rb'\\"[^\r\n,;\t ]', text[:100_000]):  # R and MySQL write \" for ""
        text = text.replace(b'\\"', b'""')
    if not (dialect.aligned or dialect.padded or len(dialect.separator) > 1):
        with suppress(pa.ArrowInvalid):  # ragged throughout, or a row is longer than a block
            columns, lengths = _split_quickly(text, dialect, width, quoted)
            if not (quoted and _swallowed_rows(text, dialect, columns)):
                return Grid([trim(column) for column in columns], lengths)
    columns, lengths = _from_rows(dialect.rows(tidy(text.decode())))
    return Grid([trim(column) for column in columns], lengths)


def as_mask(truths: pa.Array) -> np.ndarray:
    return (truths.fill_null(False) if truths.null_count else truths).to_numpy(zero_copy_only=False)


def trim(cells: pa.Array) -> pa.Array:
    """Tidied, without surrounding white space, and null where nothing else is left."""
    content = np.frombuffer(cells.buffers()[2], np.int8)  # past ASCII, bytes are negative
    lowest = content.min(initial=127)
    if lowest < ord(" "):
        text = cells.unique().buffers()[2].to_pybytes().decode()
        if tidy(text) != text:
            coded = cells.dictionary_encode()
            tidied = pa.array(map(tidy, coded.dictionary.to_pylist()), pa.string())
            cells = tidied.take(coded.indices)
    if lowest <= ord(" "):
        cells = pc.ascii_trim_whitespace(cells)
    ends = np.frombuffer(cells.buffers()[1], np.int32)[cells.offset :][: len(cells) + 1]
    empty = ends[1:] == ends[:-1]
    return (
        pc.if_else(empty, NO_TEXT, cells) if np.count_nonzero(empty) > cells.null_count else cells
    )


def _split_quickly(
    text: bytes, dialect: Dialect, width: int, quoted: bool
) -> tuple[list[pa.Array], np.ndarray]:
    """Arrow splits the rows of the usual width, and hands back the few others."""
    odd: dict[int, str] = {}

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip" if len(odd) < BATCH_ROWS else "error"

    names = [str(position) for position in range(width)]
    reader = arrow_csv.open_csv(
        pa.BufferReader(text),
        arrow_csv.ReadOptions(
            use_threads=False, column_names=names, block_size=max(2**20, 4000 * width)
        ),
        arrow_csv.ParseOptions(
            delimiter=dialect.delimiter,
            quote_char=dialect.quote,
            newlines_in_values=quoted,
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
    batches, height = [], 0
    for batch in reader:
        batches.append(batch)
        limits.check_table(height := height + batch.num_rows, width)
    table = pa.Table.from_batches(batches, reader.schema)

    rows = table.num_rows + len(odd)
    lengths = np.full(rows, width)
    if not odd:
        return [column.combine_chunks() for column in table.columns], lengths

    others, lengths[list(odd)] = _from_rows(next(dialect.rows(row), []) for row in odd.values())
    limits.check_table(rows, max(width, len(others)))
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


def _swallowed_rows(text: bytes, dialect: Dialect, columns: list[pa.Array]) -> bool:
    """Whether Arrow took a stray quote for the start of a cell of several lines."""
    contents = (np.frombuffer(column.buffers()[2], np.uint8) for column in columns)
    if not any(((cells == ord("\n")) | (cells == ord("\r"))).any() for cells in contents):
        return False
    return sum(1 for _ in dialect.rows(text.decode())) != len(columns[0])
