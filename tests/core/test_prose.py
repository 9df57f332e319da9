import pytest

from core.prose import count, duration, listing, number


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.012345, "0.0123"),
        (-0.0, "0"),
        (999.7, "1,000"),
        (-12345.6, "-12,346"),
        (1.978e10, "19.8 billion"),
        (1.234e15, "1.23e+15"),
        (float("nan"), "n/a"),
        (float("inf"), "∞"),
    ],
)
def test_numbers_are_rounded_for_reading(value, shown):
    assert number(value) == shown


def test_counts_lists_and_durations():
    assert (count(1, "row"), count(2930, "row")) == ("1 row", "2,930 rows")
    assert (listing("a"), listing("ab")) == ("“a”", "“a” and “b”")
    assert listing("abcdef") == "“a”, “b”, “c” and 3 more"
    assert (duration(0.00042), duration(2.54)) == ("0.42 ms", "2.5 s")
