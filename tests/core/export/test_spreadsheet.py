import csv
import io

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from core.export.spreadsheet import to_csv


def rows(frame, separator=","):
    content = to_csv(frame)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), ""), delimiter=separator))


@given(st.lists(st.text("=+-@ \t\r\n\"';,aש1", min_size=1, max_size=6), min_size=2, max_size=5))
def test_text_comes_back_and_never_as_a_formula(texts):
    written = [cell for (cell,) in rows(pd.DataFrame({texts[0]: texts[1:]}))]
    for original, cell in zip(texts, written, strict=True):
        assert cell in (original, f"'{original}")
        assert not cell.lstrip().startswith(("=", "+", "-", "@"))
        assert cell == original or original[0] not in "aש1"


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=9))
def test_numbers_keep_every_digit_and_their_sign(numbers):
    assert [float(cell) for (cell,) in rows(pd.DataFrame({"x": numbers}))[1:]] == numbers


def test_gaps_mixed_labels_dates_and_repeated_names():
    columns = [[np.nan, 1.5], [-1, "-x"], pd.to_datetime(["2020-01-02", None]), ["a", None]]
    frame = pd.DataFrame(dict(enumerate(columns))).set_axis(["a", "a", 3, "=b"], axis=1)
    assert rows(frame) == [
        ["a", "a", "3", "'=b"],
        ["", "-1", "2020-01-02", "a"],
        ["1.5", "'-x", "", ""],
    ]
