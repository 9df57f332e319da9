"""Finding the table: separators, titles, headers, footnotes and totals."""

import numpy as np
import pandas as pd
import pytest

from core import tables
from core.errors import InputError

HEADER = "town,size,price\n"
BODY = "Acre,3,1.5\nBat Yam,12,2.25\nEilat,7,0.5\nHaifa,4,9.75\nLod,6,3.5\n"
CLEAN = HEADER + BODY
FRAME = pd.DataFrame(
    {
        "town": ["Acre", "Bat Yam", "Eilat", "Haifa", "Lod"],
        "size": [3, 12, 7, 4, 6],
        "price": [1.5, 2.25, 0.5, 9.75, 3.5],
    }
)
NUMBERED = ["Column 1", "Column 2", "Column 3"]
QUOTED = CLEAN.replace("Bat Yam", '"Bat Yam"')


def read(text, **options):
    return tables.read(text.encode(), **options)


def rows_of(table):
    return table.frame.astype(object).where(table.frame.notna(), None).to_numpy().tolist()


SAME_TABLE = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces": QUOTED.replace(",", " "),
    "spaces and decimal commas": QUOTED.replace(",", " ").replace(".", ","),
    "spaces and tabs": QUOTED.replace(",", " \t  "),
    "printed columns": CLEAN.replace(",", "   "),
    "space after the separator": QUOTED.replace(",", ", "),
    "single quotes": CLEAN.replace("Bat Yam", "'Bat Yam'"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in the rows only": HEADER + BODY.replace("\n", ",\n"),
    "trailing separator in the header only": "town,size,price,\n" + BODY,
    "two colons": CLEAN.replace(",", "::"),
    "each row saved as one cell": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "each row in the first of three cells": CLEAN.replace("\n", ";;\n"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Prices in 2024\n\n" + CLEAN,
    "title with no gap": "Prices in 2024\n" + CLEAN,
    "padded title": "Prices in 2024,,\n,,\n" + CLEAN,
    "title with commas": "Prices, by town, in May\n" + CLEAN.replace(",", ";"),
    "details": "Exported by,Dana\nRows,5\nDate,2024-01-31\n\n" + CLEAN,
    "details with no gap": "Exported by,Dana,\nRows,5,\n" + CLEAN,
    "comments": "# prices, in shekels, by town\n# 2024\n" + CLEAN + "# end\n",
    "comment among the rows": CLEAN.replace("Eilat", "# checked, twice\nEilat"),
    "commented header": "# " + CLEAN,
    "commented header over spaces": "# " + QUOTED.replace(",", " "),
    "long preamble": "These are notes on the file, with 1 or 2 numbers.\n" * 80 + "\n" + CLEAN,
    "empty rows": CLEAN.replace("\nBat", "\n\n,,\n  \nBat") + ",,\n\n",
    "gap under the header": HEADER + "\n" + BODY,
    "footnote": CLEAN + "Prices are in millions\n",
    "padded footnotes": CLEAN + ",,\nSource: the bureau,,\n1,Excludes flats sold to family,\n",
    "repeated header": CLEAN.replace("Eilat", HEADER + "Eilat"),
    "code fence": "```csv\n" + CLEAN + "```\n",
    "Markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in (HEADER + ":--,---,--:\n" + BODY).splitlines()
    ),
    "database console": (HEADER + "-----+----+-----\n" + BODY).replace(",", " | ") + "(5 rows)\n",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_an_ordinary_form_gives_the_clean_table_and_no_warning(text):
    table = read(text)
    pd.testing.assert_frame_equal(table.frame, FRAME)
    assert table.warnings == ()


DOUBTS = {
    "units": (HEADER + ",m²,million\n" + BODY, "header.*row 2.*m²"),
    "groups": ("Place,,Figures\n" + CLEAN, "header.*row 1.*Place"),
    "totals": (CLEAN + "Total,32,17.5\n", "Row 7.*totals.*Total"),
    "Hebrew totals": (CLEAN + 'סה"כ,32,17.5\n', "Row 7.*totals"),
    "unlabelled totals": (CLEAN + "\n,32,17.5\n", "Row 8.*sums"),
    "second table": (CLEAN + "\nyear,sold,let\n2020,1,2\n", "another table at row 8"),
    "unquoted separator": (CLEAN.replace("Eilat", "Tel Aviv, Yafo,1,2\nEilat"), "Row 4 has 4"),
}


@pytest.mark.parametrize(("text", "warning"), DOUBTS.values(), ids=DOUBTS)
def test_a_doubtful_row_is_left_out_and_named(text, warning):
    table = read(text)
    pd.testing.assert_frame_equal(table.frame, FRAME)
    assert pd.Series(table.warnings).str.contains(warning).tolist() == [True]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2\n3,4\n", NUMBERED[:2], [[1, 2], [3, 4]]),
        ("?,2.5,a\n3,4,b\n", NUMBERED, [[None, 2.5, "a"], [3, 4, "b"]]),
        ("a,x\nb,y\na,y\nb,x\n", NUMBERED[:2], [["a", "x"], ["b", "y"], ["a", "y"], ["b", "x"]]),
        ("kind,town\na,x\na,y\n", ["kind", "town"], [["a", "x"], ["a", "y"]]),
        ('"x" "y"\n"r1" 1 2\n"r2" 3 4\n', ["Row name", "x", "y"], [["r1", 1, 2], ["r2", 3, 4]]),
        ("x;y\nr1;1,5;2\nr2;3;4\n", ["Row name", "x", "y"], [["r1", 1.5, 2], ["r2", 3, 4]]),
        ("land,2019,2020\nA,5,6\nB,7,1\n", ["land", "2019", "2020"], [["A", 5, 6], ["B", 7, 1]]),
        (",0,1\n0,2.5,7\n1,3.5,9\n", ["Column 1", "0", "1"], [[0, 2.5, 7], [1, 3.5, 9]]),
        (",x\n0,2.5\n1,3.5\n", ["Column 1", "x"], [[0, 2.5], [1, 3.5]]),
        ("id,1,2\n5,0.5,7\n9,1.5,8\n", ["id", "1", "2"], [[5, 0.5, 7], [9, 1.5, 8]]),
        ("x,x,,x (2)\n1,2,3,4\n", ["x", "x (3)", "Column 3", "x (2)"], [[1, 2, 3, 4]]),
        ("A,,B,\nx,y,x,y\n1,2,3,4\n", ["A x", "A y", "B x", "B y"], [[1, 2, 3, 4]]),
        ("#,name\n1,a\n2,b\n", ["#", "name"], [[1, "a"], [2, "b"]]),
        ("# of rooms,y\n1,5\n2,7\n", ["# of rooms", "y"], [[1, 5], [2, 7]]),
        ("colour,y\n#ff0000,5\n#00ff00,7\n", ["colour", "y"], [["#ff0000", 5], ["#00ff00", 7]]),
        ("x\n1,5\n2,25\n3,75\n", ["x"], [[1.5], [2.25], [3.75]]),
        ("1,5\n2\n3,05\n", ["Column 1"], [[1.5], [2], [3.05]]),
        ("x,y\n1,5\n2,25\n", ["x", "y"], [[1, 5], [2, 25]]),
        ("name\nAnn Lee\nBo Ray\nCy Young\n", ["name"], [["Ann Lee"], ["Bo Ray"], ["Cy Young"]]),
        ("unit price\n12 €\n7 €\n", ["unit price"], [[12], [7]]),
        ("who,tags\na,x;y;z\nb,u;v;w\n", ["who", "tags"], [["a", "x;y;z"], ["b", "u;v;w"]]),
        ('a,b\n"x\r\ny, ""3""",1\n5" nail,2\n', ["a", "b"], [['x\ny, "3"', 1], ['5" nail', 2]]),
        ('a,b\n"say \\"hi\\", Bo",1\nx,2\n', ["a", "b"], [['say "hi", Bo', 1], ["x", 2]]),
        ("a,b\nx,\ny,1\nz,\n", ["a", "b"], [["x", None], ["y", 1], ["z", None]]),
        (",a,b\n1,x,y\n2,x,z\n", ["Column 1", "a", "b"], [[1, "x", "y"], [2, "x", "z"]]),
        ("a b\nr1 x 5\nr2 y 7\n", ["Row name", "a", "b"], [["r1", "x", 5], ["r2", "y", 7]]),
        ("?,a\n1,b\n2,c\n", NUMBERED[:2], [[None, "a"], [1, "b"], [2, "c"]]),
        ("a,b\n<0.5,1\n2,3\n4,5\n", ["a", "b"], [[None, 1], [2, 3], [4, 5]]),
        ("a,b\nx,absent\ny,3\nz,5\n", ["a", "b"], [["x", None], ["y", 3], ["z", 5]]),
        ("a,1/22/20,1/23/20\nx,1,2\n", ["a", "1/22/20", "1/23/20"], [["x", 1, 2]]),
        ("ham\tsee you\nham\tok\n", NUMBERED[:2], [["ham", "see you"], ["ham", "ok"]]),
        ('name\n"Lee, Ann"\n"Ray, Bo"\n', ["name"], [["Lee, Ann"], ["Ray, Bo"]]),
        ("a,b,c\n1,2,3\n", ["a", "b", "c"], [[1, 2, 3]]),
    ],
)  # fmt: skip
def test_names_and_rows(text, names, rows):
    table = read(text)
    assert (list(table.frame), rows_of(table)) == (names, rows)


def test_skipped_rows_are_announced():
    table = read("Prices\n" + CLEAN.replace("Eilat", "\nEilat") + "Source: a survey\n")
    assert table.notes == (
        "Skipped 1 row above the table, from row 1 (“Prices”).",
        "Skipped 1 row below the table, from row 9 (“Source: a survey”).",
        "Skipped 1 empty row.",
    )
    assert (table.options.header_row, table.options.last_row) == (2, 8)


def test_a_long_file_has_its_footer_and_odd_rows_found():
    lines = [f"r{row},{row % 7},{row / 4}" for row in range(3000)]
    lines[1500] = "cut,3"
    table = read("Title\n" + HEADER + "\n".join(lines) + "\n\nAll figures are provisional\n")
    assert len(table.frame) == 3000
    assert np.isnan(table.frame["price"][1500])
    assert table.frame["price"][2999] == 2999 / 4
    assert "Row 1,503 has 2 cells" in table.warnings[0]


def test_a_subtotal_among_the_rows_is_named():
    assert "“Subtotal” in row 4" in read(CLEAN.replace("Eilat", "Subtotal")).warnings[0]


def test_an_unclosed_quote_swallows_no_rows():
    table = read(CLEAN.replace("Bat", '"Bat').replace("Haifa", '"Haifa"'))
    assert table.frame["town"].tolist() == ["Acre", '"Bat Yam', "Eilat", "Haifa", "Lod"]


def test_each_detection_can_be_overridden():
    assert len(read(CLEAN + "Total,32,17.5\n", last_row=7).frame) == 6
    assert len(read(CLEAN, last_row=3).frame) == 2
    assert list(read(CLEAN, header_row=2).frame) == ["Acre", "3", "1.5"]
    assert read(CLEAN, header_row=0).frame.shape == (6, 3)
    assert read(CLEAN, separator="").frame.shape == (5, 1)
    assert read("a:b\n1:2\n", separator=":").frame.shape == (1, 2)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        (",,\n,,\n", {}, "no values"),
        (HEADER, {}, "no rows of data"),
        (CLEAN, {"header_row": 9}, "header row"),
        (CLEAN, {"last_row": 1}, "last row"),
        (CLEAN, {"encoding": "rot13"}, "encoding"),
        (CLEAN, {"decimal": ";"}, "decimal"),
    ],
)
def test_refusals(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)
