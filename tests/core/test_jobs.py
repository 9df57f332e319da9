import threading
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from core import jobs
from core.errors import InputError
from core.progress import Progress, finish, part

WAIT = 30


def result(pool, task, *arguments):
    with pool.watch(task, *arguments) as job:
        assert job.done.wait(WAIT)
    return job.result()


class Endless:
    """A task that counts its steps and says when it has started and been closed."""

    def __init__(self):
        self.steps, self.started, self.closed = 0, threading.Event(), threading.Event()

    def __call__(self):
        try:
            while True:
                self.steps += 1
                self.started.set()
                yield Progress(0.5)
        finally:
            self.closed.set()


def test_identical_jobs_run_once():
    pool, calls, release = jobs.Pool(2), [], threading.Event()

    def task(number):
        calls.append(number)
        release.wait(WAIT)
        return number * 2

    with pool.watch(task, 1) as first, pool.watch(task, 1) as second:
        release.set()
        assert first.result() == second.result() == 2
    assert (result(pool, task, 1), result(pool, task, 2)) == (2, 4)
    assert calls == [1, 2]


def test_a_job_nobody_watches_pauses_and_is_then_dropped(monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0.05)
    pool, endless = jobs.Pool(1), Endless()
    with pool.watch(endless):
        assert endless.started.wait(WAIT)
    assert result(pool, abs, -1) == 1
    steps = endless.steps
    assert endless.closed.wait(WAIT)
    assert endless.steps == steps


def test_a_job_goes_on_while_one_of_its_watchers_stays():
    pool, release = jobs.Pool(1), threading.Event()

    def task():
        while not release.is_set():
            yield Progress(0)
        return "done"

    with pool.watch(task) as job:
        with pool.watch(task):
            pass
        release.set()
        assert job.done.wait(WAIT)
    assert job.result() == "done"


def test_a_long_job_gives_way_to_a_short_one(monkeypatch):
    monkeypatch.setattr(jobs, "SHORT_JOB_SECONDS", 0.01)
    pool, endless = jobs.Pool(1), Endless()
    with pool.watch(endless):
        assert endless.started.wait(WAIT)
        assert result(pool, abs, -3) == 3


def test_the_queue_is_in_order_and_bounded():
    pool = jobs.Pool(0, most_waiting=2)
    with pool.watch(abs, 1) as first, pool.watch(abs, 2) as second:
        assert (pool.ahead_of(first), pool.ahead_of(second)) == (0, 1)
        with pytest.raises(InputError, match="too busy"), pool.watch(abs, 3):
            pass


def test_a_failure_reaches_the_caller_and_leaves_the_pool_working():
    pool = jobs.Pool(1)
    with pytest.raises(ValueError, match="invalid literal"):
        result(pool, int, "x")
    assert result(pool, int, "4") == 4


def test_the_least_recently_used_result_is_dropped_first():
    pool, calls = jobs.Pool(1, most_result_bytes=2500), []

    def task(name):
        calls.append(name)
        return np.zeros(1000, dtype=np.uint8)

    for name in "abacab":
        result(pool, task, name)
    assert calls == ["a", "b", "c", "b"]


def test_footprint_finds_nested_arrays_and_counts_each_once():
    @dataclass
    class Box:
        contents: object

    array = np.zeros(1000)
    value = Box(
        [array, {"again": array}, pd.DataFrame({"a": array}), sparse.eye_array(1000).tocsr()]
    )
    assert 8000 * 3 < jobs.footprint(value) <= 8000 * 4


def test_parts_share_out_the_progress():
    def halves(value):
        yield Progress(0.5)
        yield Progress(1)
        return value

    def whole():
        return (yield from part(halves(1), 0, 2)) + (yield from part(halves(2), 1, 2))

    assert [snapshot.progress for snapshot in whole()] == [0.25, 0.5, 0.75, 1]
    assert finish(whole()) == 3
