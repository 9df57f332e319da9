"""What each of a file's first and last rows looks like.

The evidence is the columns of numbers and dates: a row of data has values there, a header has
words there, and a title or a footnote hardly reaches them.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from .grid import Grid
from .words import Cell, classify

HEAD_ROWS, TAIL_ROWS = 400, 150
JUDGED_CELLS = 6000
COMMENT = re.compile(r"#(?!N/|[A-Z/0]+[!?])|%|//|```|@(relation|attribute|data)\b", re.IGNORECASE)
_RULE = re.compile(r"[-=_+]{3,}|:-+:?|-+:")
_FOOTNOTE = re.compile(
    r"[*†©]+ ?\w.* |[(\[]\d+ rows|(source|note|footnote|quelle|מקור|הערה|הערות)s? ?:", re.IGNORECASE
)


@dataclass(frozen=True)
class Row:
    index: int
    cells: list[str]
    length: int  # as it was written, empty cells included
    after_gap: bool

    @cached_property
    def kinds(self) -> list[Cell]:
        return [classify(cell) for cell in self.cells]

    @cached_property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @cached_property
    def reach(self) -> int:
        """How many columns it takes to hold the row."""
        return max((place + 1 for place, cell in enumerate(self.cells) if cell), default=0)

    @cached_property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def values(self) -> list[str]:
        return [
            cell for cell, kind in zip(self.cells, self.kinds, strict=True) if kind is Cell.VALUE
        ]

    @property
    def is_rule(self) -> bool:
        """A drawn line, as under the header of a Markdown table."""
        return all(_RULE.fullmatch(cell) for cell in self.cells if cell)


class Survey:
    """The first and last rows that hold something, and what a usual row is like among them."""

    def __init__(self, grid: Grid, aligned: bool, ignore_numbers: bool = False) -> None:
        self.grid, self.aligned = grid, aligned
        columns = grid.columns  # of a wide table, the outer ones are evidence enough
        self._columns = columns if len(columns) <= 200 else columns[:180] + columns[-20:]
        present = np.flatnonzero(grid.filled)
        self._double_spaced = len(present) > 4 and (np.diff(present[:100]) > 1).mean() > 0.7
        most = max(60, JUDGED_CELLS // len(self._columns))
        head, tail = present[: min(HEAD_ROWS, most)], present[-min(TAIL_ROWS, most) :]
        rows = self.rows(np.union1d(head, tail))
        self.head, self.tail = rows[: len(head)], rows[-len(tail) :]

        # Weighted by their values, rows of data outvote any amount of prose.
        voters = [row for row in rows if not COMMENT.match(row.cells[0])] or rows
        weights = [row.filled + 30 * len(row.values) for row in voters]
        self.length = int(np.bincount([row.length for row in voters], weights).argmax())
        self.filled = float(np.median(np.repeat([row.filled for row in voters], weights)))
        self.body = [row for row in rows if self.is_wide(row) and not self.is_comment(row)] or rows
        self.numeric = [] if ignore_numbers else self._numeric_columns()

    def rows(self, indices: np.ndarray) -> list[Row]:
        chosen, grid = pa.array(indices), self.grid
        columns = [column.take(chosen).fill_null("").to_pylist() for column in self._columns]
        gaps = (indices > 0) & (grid.filled[indices - 1] == 0) & (not self._double_spaced)
        return [
            Row(index, cells, int(grid.lengths[index]), gap)
            for index, gap, *cells in zip(indices.tolist(), gaps.tolist(), *columns, strict=True)
        ]

    def values(self, row: Row) -> int:
        """How many of the numeric columns hold a value in this row."""
        return sum(row.kinds[place] is Cell.VALUE for place in self.numeric)

    def words(self, row: Row) -> int:
        """How many of the numeric columns hold a word in this row."""
        return sum(row.kinds[place] is Cell.WORD for place in self.numeric)

    def is_comment(self, row: Row) -> bool:
        """“# text” is a comment, but a full row that opens with #12 or #hashtag is not."""
        opening = row.cells[0]
        full = row.length == self.length and (row.filled > 1 or self.length == 1)
        remark = re.match(r"(#+|%+|//) |```|@", opening) or (self.aligned and opening in ("#", "%"))
        return bool(COMMENT.match(opening) and (remark or not full)) or row.is_rule

    def is_wide(self, row: Row) -> bool:
        if self.aligned:  # one short has no name for its row names; one long opens with a marker
            marked = row.cells[0] == "#" or row.cells[0].endswith(":")
            return self.length - 1 <= row.length <= self.length + marked and row.filled > 1
        return row.filled > self.filled / 2

    def is_data(self, row: Row) -> bool:
        """A row that could be nothing else. Rows with many gaps are judged by their neighbours."""
        if self.is_comment(row) or _FOOTNOTE.match(row.text) or not self.is_wide(row):
            return False
        if self.aligned and row.length != self.length:
            return not self.words(row) and len(row.values) == row.filled
        return self.values(row) > self.words(row) or not self.numeric

    def is_heading(self, row: Row) -> bool:
        title = row.filled == 1 and row.cells[0] and self.filled > 1
        fits = self.is_wide(row) or not self.aligned
        if row.filled == row.length == self.length - 1 > 1 and not row.values:
            return True  # R's header: its names stand one column to the left of their values
        return fits and not title and self.words(row) >= max(1, self.values(row))

    def is_data_with_gaps(self, row: Row) -> bool:
        """Whether a row just above the first full one belongs with it."""
        if self.words(row) or self.is_comment(row) or row.cells[0].endswith(":"):
            return False
        if self.is_wide(row) and row.length == self.length:
            return True
        return bool(self.values(row)) and not (self.aligned and Cell.WORD in row.kinds)

    def is_footnote(self, row: Row, apart: bool) -> bool:
        """Whether a row below the last full one is a remark, and not data with gaps."""
        if self.is_comment(row) or _FOOTNOTE.match(row.text):
            return True
        if Cell.WORD not in row.kinds:
            return False
        if self.values(row) > self.words(row) and not self.aligned:
            # A numbered footnote has its number and then a sentence.
            return apart and self.values(row) == 1 and len(row.text.split()) > 4
        if row.length == self.length and row.filled >= self.filled:
            return apart and self.filled == 1 and " " in row.text
        place, opening = next((place, cell) for place, cell in enumerate(row.cells) if cell)
        if apart or (place in self.numeric and row.kinds[place] is Cell.WORD and row.filled == 1):
            return True
        longest = max(len(other.cells[place]) for other in self.body)
        cut_short = row.length != self.length and " " in row.text
        return cut_short or (row.filled == 1 and len(opening) > 1.5 * longest + 10)

    def _numeric_columns(self) -> list[int]:
        rows = [row for row in self.body if row.values]
        regular = sum(row.length == self.length for row in self.body)
        if 4 * len(rows) < regular - 4 and not self.aligned:
            return []  # a few numbers in a table of words
        columns = zip(*(row.kinds for row in rows), strict=True)
        return [
            place
            for place, kinds in enumerate(columns)
            if kinds.count(Cell.VALUE) > kinds.count(Cell.WORD)
        ]
