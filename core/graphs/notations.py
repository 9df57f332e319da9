"""Ways of writing a graph that are not quite a table, rewritten as one or refused by name."""

import re

from ..errors import InputError

MARKED_WITHIN = 2000
UNREAD = {
    "a Graphviz DOT file": rb"(?m)^\s*(strict\s+)?(di)?graph\b[^,;\n]*\{",
    "a GDF file": rb"\A\W*nodedef>",
    "a DIMACS file": rb"(?m)^p (edge|col|sp) \d+ \d+",
}
_MATRIX_MARKET = re.compile(rb"\A%%?MatrixMarket matrix coordinate.*\n(?:%.*\n|\s*\n)*")
_TUPLES = re.compile(rb"\A\s*(\w+ = |\w+\()?\[\s*\(")


def as_table(content: bytes) -> bytes:
    start = content[:MARKED_WITHIN]
    for kind, mark in UNREAD.items():
        if re.search(mark, start):
            raise InputError(f"This is {kind}. Save it as an edge list, GraphML, GML or GEXF.")
    if b"'weight': " in start:  # as NetworkX writes an edge's attributes
        content = re.sub(rb"\{[^}\n]*'weight': (?:np\.\w+\()?([^,})]+)[^}\n]*\}", rb"\1", content)
    if banner := _MATRIX_MARKET.match(content):  # the next line gives sizes, and is no edge
        return banner[0] + b"% " + content[banner.end() :]
    if _TUPLES.match(start):  # a list copied from Python
        rows = re.findall(rb"\(([^()]*)\)", content)
        return b"\n".join(row.replace(b", ", b",") for row in rows)
    return content
