"""The SQLite file that holds class records."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import InputError
from . import home

VERSION = 1
SCHEMA = Path(__file__).with_name("schema.sql")


@contextmanager
def transaction(writing: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing, and on disk when the block ends. Writers queue, so none is lost."""
    path = home.folder() / "classes.sqlite3"
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            _bring_up_to_date(database)
            with database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield database
    except (OSError, sqlite3.OperationalError) as error:
        raise InputError(
            "The class records could not be opened. The host can check the disk, or set "
            "SADNA_HOME to a folder that Sadna may write to."
        ) from error


def digest(secret: str) -> str:
    """What is stored of a secret, so that a copy of the file opens nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _bring_up_to_date(database: sqlite3.Connection) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise InputError("The class records were written by a newer Sadna. Upgrade to open them.")
    if version == 0:
        schema = SCHEMA.read_text("utf-8")
        database.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT")
