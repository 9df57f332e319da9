"""What a user can tell the reader about a file."""

from dataclasses import dataclass
from typing import Annotated, Literal

from ..errors import InputError
from ..settings import Between, check

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with BOM",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252 (Western)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1256": "Windows-1256 (Arabic)",
    "mac-roman": "Mac Roman",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
SPACES, WIDE_GAPS, NO_SEPARATOR = " ", "  ", ""
SEPARATORS = {
    "\t": "Tab",
    ";": "Semicolon",
    "|": "Vertical bar",
    ",": "Comma",
    SPACES: "Spaces",
    WIDE_GAPS: "Two or more spaces",
    ":": "Colon",
    "::": "Two colons",
    NO_SEPARATOR: "None (one column)",
}
NO_HEADER = 0


@dataclass(frozen=True)
class Options:
    """How to read a file. None means detect it. Rows count from 1, as in a spreadsheet."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: Literal[".", ","] | None = None
    header_row: Annotated[int, Between(NO_HEADER, 2**31)] | None = None
    last_row: Annotated[int, Between(1, 2**31)] | None = None
    day_first: bool | None = None

    def __post_init__(self) -> None:
        check(self)
        for name, known in ("encoding", ENCODINGS), ("separator", SEPARATORS):
            if getattr(self, name) not in (None, *known):
                raise InputError(f"The {name} must be one of {', '.join(map(repr, known))}.")
