"""The room benchmark with a hundred visitors."""

from functools import partial

from tests.benchmarks import room

run = partial(room.run, 100)
