"""Random tables in random dialects come back unchanged, and nothing but InputError is raised."""

import csv
import io
from contextlib import suppress

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from core import tables
from core.errors import InputError

THOROUGH = settings(max_examples=150)
NAMES = ["size", "Price (€)", "גיל", "año", "top speed", "a;b", "rate, net", "x1", "y"]
LABELS = ["red", "New York", "שלום", "café", "a, b", 'say "hi"', "x;y", "O'Neil", "1-105"]
CELLS = {
    "whole": st.integers(-50, 10**7),
    "decimal": st.integers(-5000, 10**8).map(lambda cents: cents / 100),
    "label": st.sampled_from(LABELS),
}


@st.composite
def frames(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=5, unique=True))
    rows = draw(st.integers(1, 12))
    kinds = ["decimal", *(draw(st.sampled_from(list(CELLS))) for _ in names[1:])]
    columns = {}
    for name, kind in zip(names, kinds, strict=True):
        cell = CELLS[kind] if name == names[0] else CELLS[kind] | st.none()
        columns[name] = [draw(CELLS[kind]), *draw(st.lists(cell, min_size=rows, max_size=rows))]
    return pd.DataFrame(columns)[draw(st.permutations(names))], dict(zip(names, kinds, strict=True))


@st.composite
def files(draw):
    frame, kinds = draw(frames())
    separator = draw(st.sampled_from(",;\t| "))
    decimal, thousands = draw(st.sampled_from([(".", ""), (".", ","), (",", ""), (",", ".")]))
    missing = draw(st.sampled_from(["NA", "?", "null", "#N/A"] + [""] * (separator != " ")))

    def write(value, kind):
        if pd.isna(value):
            return missing
        if kind == "label":
            return value
        text = f"{value:,.{2 if kind == 'decimal' else 0}f}"
        return text.translate({ord(","): thousands, ord("."): decimal})

    text = io.StringIO()
    ending = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer = csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting)
    text.write(draw(st.sampled_from(["", "# a comment\n", "Survey\n\n"])).replace("\n", ending))
    writer.writerow(frame)
    for _, row in frame.astype(object).iterrows():
        writer.writerow(write(row[name], kinds[name]) for name in frame)
    text.write(draw(st.sampled_from(["", "\n", "\nSource: ours\n"])).replace("\n", ending))
    return frame, text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))


@THOROUGH
@given(files())
def test_a_random_table_survives_a_random_dialect(file):
    frame, content = file
    table = tables.read(content)
    if not any("totals row" in warning for warning in table.warnings):
        pd.testing.assert_frame_equal(table.frame, frame, check_dtype=False, check_exact=True)


PIECES = [*',;\t| \n\n\r"\'#%-.:$([{}])\\', "1", "007", "2.5", "1,5", "1e999", "NA", "a", "é",
          "Total", "2024-01-02", "1/2/24", "---", "sep=;", '"a":', "\0", "12%", "3 kg"]  # fmt: skip
STARTS = [b"", b"\x1f\x8b", b"PK\x03\x04", b"PAR1", b"\xff\xfe", b"[{", b"a,b\n"]
scraps = st.lists(st.sampled_from(PIECES), max_size=40).map(lambda parts: "".join(parts).encode())
noise = st.builds(bytes.__add__, st.sampled_from(STARTS), st.binary(max_size=100))


@THOROUGH
@given(scraps | noise)
def test_any_bytes_give_a_table_or_an_input_error(content):
    with suppress(InputError):
        table = tables.read(content)
        assert len(table.frame)
        assert table.frame.columns.is_unique
        assert list(table.columns) == list(table.frame)
        assert not np.isinf(table.frame.select_dtypes("number")).any(axis=None)
