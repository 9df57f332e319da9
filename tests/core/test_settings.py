from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
import pytest

from core.errors import InputError
from core.settings import Between, check


@dataclass(frozen=True)
class Settings:
    kind: Literal["a", "b"] = "a"
    steps: Annotated[int, Between(1, 1000)] = 1
    rate: Annotated[float, Between(0.1, 1)] | None = None
    on: bool = True

    def __post_init__(self):
        check(self)


def test_the_ends_of_a_range_and_numpy_values_are_accepted():
    assert Settings("b", np.int64(1000), np.float32(1), np.True_).steps == 1000


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("kind", "c", "one of 'a', 'b'"),
        ("steps", 1001, "a whole number from 1 to 1,000"),
        ("steps", 2.5, "a whole number"),
        ("steps", True, "a whole number"),
        ("steps", None, "a whole number"),
        ("rate", float("nan"), "a number from 0.1 to 1"),
        ("rate", "0.5", "a number"),
        ("on", "no", "True or False"),
    ],
)
def test_a_bad_value_is_named(name, value, expected):
    with pytest.raises(InputError, match=f"{name} must be {expected}"):
        Settings(**{name: value})
