"""An edge list, or an adjacency matrix, as pairs of ids with weights."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..prose import count, listing
from ..tables.options import NO_HEADER, Options
from ..tables.reading import formats
from ..tables.reading.cells import Cells
from ..tables.reading.column import TextColumn
from ..tables.reading.conversion import to_frame
from ..tables.reading.grid import as_mask
from ..tables.reading.report import Hints, Report, quote
from ..tables.reading.words import Cell, classify, is_summary
from . import notations
from .roles import NO_COLUMN, Roles, named, require

ENDS = (
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("sourceid", "targetid")),
    *(("fromid", "toid"), ("fromnodeid", "tonodeid"), ("sourcenode", "targetnode")),
    *(("source", "destination"), ("origin", "destination"), ("origin", "dest"), ("start", "end")),
    *(("node1", "node2"), ("id1", "id2"), ("sender", "receiver"), ("citing", "cited")),
    *(("startid", "endid"), ("head", "tail"), ("מקור", "יעד")),
)
WEIGHTS = ("weight", "weights", "edgeweight", "w", "value", "strength", "count", "משקל")
HINTS = Hints(frozenset(name for pair in ENDS for name in pair), edge_list=True)
LARGEST_WEIGHT = 1e30  # degrees must stay finite in single precision
JUDGED_ROWS = 1000
WHOLE = r"^(0|[1-9]\d{0,14})$"
WHOLE_AS_FLOAT = r"^((0|[1-9]\d{0,14})\.0|\d\.\d{18}e\+(0\d|1[0-4]))$"  # by pandas or NumPy
TIMESTAMPS = 1e8  # seconds since 1970 passed this in 1973


@dataclass(frozen=True)
class Edges:
    cells: Cells
    sources: pa.Array  # ids; null where a row names one node only
    targets: pa.Array
    weights: np.ndarray | None
    roles: Roles

    @cached_property
    def ids(self) -> pa.Array:
        """Every node, in order of first mention."""
        ends = pa.concat_arrays([self.sources, self.targets])
        return ends.take(np.arange(len(ends)).reshape(2, -1).T.ravel()).drop_null().unique()


def read_cells(content: bytes, options: Options) -> Cells:
    content = notations.as_table(content)

    def read(header_row: int | None) -> Cells:
        return formats.to_cells(content, Report(replace(options, header_row=header_row), HINTS))

    told = options.header_row
    return _upright(_with_any_header(read) if told is None else read(told))


def _upright(cells: Cells) -> Cells:
    """PyTorch Geometric keeps sources in one row and targets in another."""
    bare = cells.report.used.header_row == NO_HEADER
    if not (bare and len(cells.rows) == 2 and len(cells.columns) > 4):
        return cells
    rows = [
        pa.concat_arrays([column[row:][:1] for column in cells.columns.values()]) for row in (0, 1)
    ]
    if not all(_all_match(row, f"{WHOLE}|{WHOLE_AS_FLOAT}") for row in rows):
        return cells
    columns = {f"Row {number}": row for number, row in zip(cells.rows, rows, strict=True)}
    return replace(cells, columns=columns, rows=np.arange(1, len(rows[0]) + 1))


def _with_any_header(read: Callable[[int], Cells]) -> Cells:
    """Ids can look like anything, so a first row is a header only if its cells are not nodes."""
    cells = read(NO_HEADER)
    if cells.report.used.header_row is None:  # the format names its columns itself
        return cells
    top = [column[0].as_py() or "" for column in cells.columns.values()]
    if _usual_ends(top) or (not top[0] and len(top) > 2):
        return read(int(cells.rows[0]))
    ends = [column[1:] for column in list(cells.columns.values())[:2]]
    words = [cell for cell in top[2:3] if classify(cell) is Cell.WORD]  # as in “a likes b”
    recurs = any(pc.is_in(column, pa.array(top[:2] + words)).true_count for column in ends)
    kinds = [classify(cell) for cell in top]
    over_numbers = any(
        kind is Cell.WORD and _mostly_numbers(column[1:100])
        for kind, column in zip(kinds, cells.columns.values(), strict=True)
    )
    matrix = len(top) > 3 and over_numbers
    if not matrix and (
        recurs or len(cells.rows) == 1 or (Cell.VALUE in kinds and not over_numbers)
    ):
        if len(cells.rows) > 3 and top[0].isdecimal() and top[1:2] == [str(len(cells.rows) - 1)]:
            cells.report.warnings.append(
                f"The first row ({quote(' '.join(top))}) was read as an edge. If it counts the "
                f"nodes and edges, set the header row to {cells.rows[0]}."
            )
        return cells
    cells = read(int(cells.rows[0]))
    if not over_numbers:
        cells.report.warnings.append(
            f"The first row ({quote(' '.join(top))}) was read as a header. If it is an edge, "
            "set the header row to 0."
        )
    return cells


def find_edges(cells: Cells, roles: Roles) -> Edges:
    names, report = list(cells.columns), cells.report
    require((roles.source, roles.target, roles.weight), names, "edge list")
    if len(names) < 2:
        raise InputError(
            "An edge list needs two columns, the nodes at each end of an edge, but this has one. "
            "Check the separator and that each row is one edge, or start from the template."
        )
    if not (roles.source or roles.target or _usual_ends(names)) and (edges := _from_matrix(cells)):
        return edges

    usual = _usual_ends(names) or _around_a_relation(cells) or _first_two(cells)
    source = roles.source or next(name for name in usual if name != roles.target)
    target = roles.target or next(name for name in reversed(usual) if name != source)
    if source == target:
        raise InputError(f"{quote(source)} cannot be both ends of an edge. Choose two columns.")
    others = [name for name in names if name not in (source, target)]
    weight = _usual_weight(cells, others) if roles.weight is None else roles.weight
    weighing = f", weighted by {quote(weight)}" if weight else ""
    report.notes.append(f"Edges join {quote(source)} and {quote(target)}{weighing}.")
    if unused := [name for name in others if name != weight]:
        report.notes.append(f"Did not use {listing(unused)} from the edge list.")

    if _ends_in_total(cells, source, target):
        report.notes.append(f"Skipped the total in row {cells.rows[-1]:,}.")
        cells = cells.head(len(cells.rows) - 1)
    sources, targets = as_whole([as_ids(cells.columns[end]) for end in (source, target)], report)
    if _all_match(sources, r"^\[.*, .*\]$") or _all_match(targets, r"^\[.*, .*\]$"):
        raise InputError("These cells hold lists of nodes. Give each edge a row of its own.")
    if (halves := as_mask(sources.is_null()) | as_mask(targets.is_null())).any():
        report.warnings.append(
            f"Row {cells.rows[halves.argmax()]:,} lacks a node at one end. "
            f"{count(halves.sum(), 'such row adds', 'such rows add')} no edge."
        )
    weights = _weights(cells, weight, needed=~halves) if weight else None
    return Edges(cells, sources, targets, weights, Roles(source, target, weight))


def as_ids(column: pa.Array) -> pa.Array:
    """Parquet keeps ids as numbers, and Arrow would print a large one as 1e+10."""
    if pa.types.is_floating(column.type) and pc.all(pc.equal(column, pc.floor(column))).as_py():
        column = column.cast(pa.int64(), safe=False)
    return column.cast(pa.string())


def as_whole(columns: list[pa.Array], report: Report) -> list[pa.Array]:
    """Whole-number ids, where a column of them was saved as 1.0, 2.0 and so on."""
    if not any(_all_match(ids, WHOLE_AS_FLOAT) for ids in columns) or not all(
        _all_match(ids, f"{WHOLE}|{WHOLE_AS_FLOAT}") for ids in columns
    ):
        return columns
    wholes = [as_ids(ids.cast(pa.float64())) for ids in columns]
    if not all(_all_match(ids, WHOLE) for ids in wholes):
        return columns
    report.notes.append("Read ids such as 1.0 as whole numbers.")
    return wholes


def _all_match(cells: pa.Array, pattern: str) -> bool:
    parts = cells[:JUDGED_ROWS], cells  # the first rows usually settle it
    return all(pc.all(pc.match_substring_regex(part, pattern)).as_py() for part in parts)


def _ends_in_total(cells: Cells, source: str, target: str) -> bool:
    ends = [str(end) for name in (source, target) for end in cells.columns[name][-1:].drop_null()]
    return len(ends) == 1 and is_summary(ends[0])


def _around_a_relation(cells: Cells) -> list[str]:
    """The outer columns of “a -> b” or “a likes b”."""
    names = list(cells.columns)[:3]
    if len(names) < 3:
        return []
    first, middle, last = (as_ids(cells.columns[name][:JUDGED_ROWS]) for name in names)
    arrow = _all_match(middle, r"^[-<=>–→↔]+$")
    verb = pc.is_in(last, first).true_count and not pc.is_in(middle, first).true_count
    return names[::2] if arrow or (verb and not _mostly_numbers(last[:100])) else []


def _usual_ends(names: list[str]) -> list[str]:
    return next((found for pair in ENDS if len(found := named(names, pair)) == 2), [])


def _first_two(cells: Cells) -> list[str]:
    """The first two columns, after the one that numbers the rows, as R and pandas write it."""
    names = list(cells.columns)
    unnamed = names[0] == "Column 1" and cells.report.used.header_row != NO_HEADER
    numbered = unnamed or names[0] == "Row name" or named(names[:1], ("id", "edge", "edgeid"))
    first = cells.columns[names[0]]
    return (
        names[1:3]
        if len(names) > 2 and numbered and len(first.unique()) == len(first)
        else names[:2]
    )


def _mostly_numbers(column: pa.Array) -> bool:
    kinds = [classify(str(cell)) for cell in column.drop_null().to_pylist()]
    return kinds.count(Cell.VALUE) > 4 * kinds.count(Cell.WORD)


def _usual_weight(cells: Cells, others: list[str]) -> str:
    """A column named like a weight, or with no header, a third column of numbers."""
    if cells.report.used.header_row == NO_HEADER and others:
        third = pd.to_numeric(
            cells.columns[others[0]][:100].to_pandas().str.replace(",", "."), errors="coerce"
        )
        return others[0] if third.notna().mean() > 0.8 and third.min() < TIMESTAMPS else NO_COLUMN
    for name in named(others, WEIGHTS):
        column = cells.columns[name]
        if column.null_count < len(column) and (
            "weight" in name.lower() or _mostly_numbers(column[:100])
        ):
            return name
    return NO_COLUMN


def _weights(cells: Cells, name: str, needed: np.ndarray) -> np.ndarray:
    """A column as weights. A blank is 1, and anything else but a number from 0 up is refused."""
    column = TextColumn(cells, name)
    typed = to_frame(cells.select([name])).get(name, pd.Series(np.nan, range(len(needed))))
    weights = pd.to_numeric(
        typed.astype(str) if typed.dtype.kind == "M" else typed, errors="coerce"
    ).to_numpy(float)
    faults = (
        (np.isnan(weights) & as_mask(column.present.is_valid()), "is not a number", "Correct it"),
        (weights < 0, "is negative", "Weights are strengths, from 0 up. Correct it"),
        (weights > LARGEST_WEIGHT, "is too large", "Scale the weights down"),
    )
    for faulty, fault, advice in faults:
        if (faulty := faulty & needed).any():
            raise InputError(
                f"The weight {column.cell(faulty)} {fault}. {advice}, or use no weights."
            )
    if (blank := np.isnan(weights) & needed).any():
        cells.report.notes.append(f"Gave a weight of 1 to {count(blank.sum(), 'edge')} with none.")
    return np.where(np.isnan(weights), 1.0, weights)


def _from_matrix(cells: Cells) -> Edges | None:
    """A square table of numbers has a row and a column for each node."""
    names, nodes = list(cells.columns), len(cells.rows)
    bare = cells.report.used.header_row == NO_HEADER
    if len(names) == nodes + 1:
        ids = as_ids(cells.columns[names[0]]).to_pylist()
        if set(ids) != set(names[1:]):
            return None
        names = ids
    elif len(names) == nodes > 3 and all(
        _mostly_numbers(cells.columns[name][:100]) for name in names[:4]
    ):
        ids = [str(node) for node in range(1, nodes + 1)] if bare else names
    else:
        return None
    matrix = np.zeros((nodes, nodes))
    for position, name in enumerate(names):
        given = as_mask(TextColumn(cells, name).present.is_valid())
        matrix[:, position] = np.where(given, _weights(cells, name, needed=given), 0)
    if bare and matrix.diagonal().any() and (matrix != matrix.T).any():
        return None  # an edge list that happens to be square
    cells.report.notes.append("Read this as an adjacency matrix, with a row and a column per node.")
    rows, columns = np.nonzero(matrix)
    # Every node also gets a row to itself with no other end, so that isolated ones are kept.
    everyone = pa.array(ids, pa.string())
    sources = pa.concat_arrays([everyone, everyone.take(rows)])
    targets = pa.concat_arrays([pa.nulls(nodes, pa.string()), everyone.take(columns)])
    return Edges(
        cells, sources, targets, np.concatenate([np.ones(nodes), matrix[rows, columns]]), Roles()
    )
