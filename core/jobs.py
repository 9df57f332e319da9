"""One pool of worker threads that every visitor shares.

A job is a function and its arguments, so identical requests run once and share the result. A job
advances one step at a time, and only while somebody is watching it: walking away is how it is
cancelled. Between steps, a job that has run for long gives way to one that has not.
"""

import dataclasses
import inspect
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from .errors import InputError
from .progress import Snapshot, Steps

Task = Callable[..., Any]  # a generator of snapshots, or a plain function
Key = tuple[Task, tuple[Hashable, ...]]

PATIENCE_SECONDS = 2.0  # how long an unwatched job keeps its progress, to survive a page rerun
SHORT_JOB_SECONDS = 2.0


class Job:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.snapshot: Snapshot | None = None
        self.done = threading.Event()
        self.seconds = 0.0  # of work so far
        self.watchers = 0
        self.last_watched = time.monotonic()
        self.in_hand = False  # whether a worker is taking a step of it now
        self.size = 0  # bytes that it keeps alive once done
        self.error: Exception | None = None
        self._value: Any = None
        self._steps = _as_steps(*key)

    def result(self) -> Any:
        self.done.wait()
        if self.error:
            raise self.error
        return self._value

    @property
    def rank(self) -> int:
        """Lower goes first. It rises each time the work so far doubles."""
        return int(math.log2(1 + self.seconds / SHORT_JOB_SECONDS))

    def step(self) -> bool:
        """Take one step, and say whether it was the last."""
        start = time.perf_counter()
        try:
            self.snapshot = next(self._steps)
            return False
        except StopIteration as end:
            self._value, self.snapshot = end.value, None
            self.size = footprint((self.key, self._value))
        except Exception as error:  # raised again for each watcher; the worker lives on
            self.error = error
        finally:
            self.seconds += time.perf_counter() - start
        return True


class Pool:
    def __init__(
        self,
        workers: int,
        most_waiting: int = 200,
        most_results: int = 200,
        most_result_bytes: int = 300_000_000,
    ) -> None:
        self._most_waiting = most_waiting
        self._most_results = most_results
        self._most_result_bytes = most_result_bytes
        self._waiting: dict[Key, Job] = {}  # in order of arrival
        self._finished: dict[Key, Job] = {}  # least recently used first
        self._changed = threading.Condition()
        for number in range(workers):
            threading.Thread(target=self._work, name=f"job-{number}", daemon=True).start()

    @contextmanager
    def watch(self, task: Task, *arguments: Hashable) -> Iterator[Job]:
        """The job for `task(*arguments)`, which runs for as long as this block lasts."""
        key = task, arguments
        hash(key)  # digesting a large table takes a while, so do it before taking the lock
        with self._changed:
            job = self._find_or_add(key)
            job.watchers += 1
            self._changed.notify()
        try:
            yield job
        finally:
            with self._changed:
                job.watchers -= 1
                job.last_watched = time.monotonic()

    def ahead_of(self, job: Job) -> int:
        """How many jobs will be served before this one."""
        with self._changed:
            queue = self._queue()
            return queue.index(job) if job in queue and not job.in_hand else 0

    def _find_or_add(self, key: Key) -> Job:
        if key in self._finished:
            self._finished[key] = self._finished.pop(key)
            return self._finished[key]
        if key not in self._waiting:
            if len(self._waiting) >= self._most_waiting:
                raise InputError("The server is too busy to start this. Try again in a minute.")
            self._waiting[key] = Job(key)
        return self._waiting[key]

    def _queue(self) -> list[Job]:
        watched = (job for job in self._waiting.values() if job.watchers)
        return sorted(watched, key=lambda job: job.rank)

    def _work(self) -> None:
        while True:
            self._advance(self._take())

    def _take(self) -> Job:
        with self._changed:
            while True:
                self._drop_abandoned()
                if free := [job for job in self._queue() if not job.in_hand]:
                    free[0].in_hand = True
                    return free[0]
                self._changed.wait(PATIENCE_SECONDS if self._waiting else None)

    def _advance(self, job: Job) -> None:
        ended = job.step()
        with self._changed:
            job.in_hand = False
            if ended:
                del self._waiting[job.key]
                if not job.error:
                    self._keep(job)
                job.done.set()

    def _drop_abandoned(self) -> None:
        deadline = time.monotonic() - PATIENCE_SECONDS
        for job in list(self._waiting.values()):
            if not job.watchers and not job.in_hand and job.last_watched < deadline:
                del self._waiting[job.key]

    def _keep(self, job: Job) -> None:
        if job.size > self._most_result_bytes:
            return
        self._finished[job.key] = job
        while (
            len(self._finished) > self._most_results
            or sum(kept.size for kept in self._finished.values()) > self._most_result_bytes
        ):
            del self._finished[next(iter(self._finished))]


def default_workers() -> int:
    """One for each core that this process may use, less one that keeps pages responsive."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, cores - 1)


def footprint(value: object, seen: set[int] | None = None) -> int:
    """Roughly how many bytes of arrays and tables a value keeps alive."""
    seen = set() if seen is None else seen
    if id(value) in seen or isinstance(value, type):
        return 0
    seen.add(id(value))
    if hasattr(value, "indptr"):  # a sparse matrix: a value and an index for each entry
        return 2 * value.data.nbytes  # type: ignore[attr-defined]
    if hasattr(type(value), "nbytes"):
        return value.nbytes  # type: ignore[attr-defined]
    if hasattr(type(value), "memory_usage"):
        return 8 * value.size  # type: ignore[attr-defined]
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return sum(footprint(item, seen) for item in value)
    return sys.getsizeof(value)


def _as_steps(task: Task, arguments: tuple[Hashable, ...]) -> Steps[Any]:
    outcome = task(*arguments)
    return (yield from outcome) if inspect.isgenerator(outcome) else outcome
