"""Which columns of a graph's files play which part."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ..errors import InputError
from ..prose import listing
from ..tables import Options

NO_COLUMN = ""


@dataclass(frozen=True)
class Roles:
    """Column names. None means detect it, and NO_COLUMN that no column plays the part."""

    source: str | None = None
    target: str | None = None
    weight: str | None = None
    id: str | None = None
    label: str | None = None
    features: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Origin:
    """What a graph's files offered, and what was chosen from them."""

    roles: Roles
    edge_columns: tuple[str, ...]
    node_columns: tuple[str, ...]
    edge_options: Options
    node_options: Options
    has_node_file: bool  # a graph file has node columns without one


def named(columns: Iterable[str], usual_names: Iterable[str]) -> list[str]:
    """The columns that have one of these usual names, best first."""
    by_key = {"".join(filter(str.isalnum, name.lower())): name for name in reversed(list(columns))}
    return [by_key[key] for key in usual_names if key in by_key]


def require(names: Iterable[str | None], columns: Collection[str], file: str) -> None:
    if absent := [name for name in names if name and name not in columns]:
        known = listing(columns, 12)
        raise InputError(f"The {file} has no column called {listing(absent)}. It has {known}.")
