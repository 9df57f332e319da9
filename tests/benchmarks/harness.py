"""What a benchmark reports, and how it times."""

import time
import tracemalloc
from dataclasses import dataclass

from core.prose import duration, number


@dataclass(frozen=True)
class Comparison:
    """The same work done by Sadna and by a peer, in seconds unless `unit` says otherwise."""

    work: str
    ours: float
    peer_name: str
    peer: float
    target: float | None = None  # the least that peer / ours should be
    note: str = ""
    unit: str = "s"

    HEADINGS = "Work", "Sadna", "Peer", "Peer's figure", "Ratio", "Target", "Note"

    def cells(self):
        ratio, target = self.peer / self.ours, ""
        if self.target:
            target = f"{self.target:.3g}x, {'met' if ratio >= self.target else '**missed**'}"
        ours, peer = (f"{number(value)} {self.unit}" for value in (self.ours, self.peer))
        return self.work, ours, self.peer_name, peer, f"{number(ratio)}x", target, self.note


@dataclass(frozen=True)
class Timing:
    """Work that has no peer."""

    work: str
    input: str
    seconds: float
    megabytes: float | None = None
    sent: int | None = None  # bytes

    HEADINGS = "Work", "Input", "Time", "Peak memory", "Sent"

    def cells(self):
        memory = "" if self.megabytes is None else f"{number(self.megabytes)} MB"
        sent = "" if self.sent is None else f"{number(self.sent / 1000)} kB"
        return self.work, self.input, duration(self.seconds), memory, sent


def best_times(*functions, repeats=5, budget=20):
    """Each function's best time. They take turns, so a noisy moment costs them all alike."""
    best, deadline = [float("inf")] * len(functions), time.perf_counter() + budget
    for _ in range(repeats):
        for index, function in enumerate(functions):
            start = time.perf_counter()
            function()
            best[index] = min(best[index], time.perf_counter() - start)
        if time.perf_counter() > deadline:
            break
    return best


def race(work, ours, peer_name, peer, target=None, note="", repeats=5):
    our_seconds, peer_seconds = best_times(ours, peer, repeats=repeats)
    return Comparison(work, our_seconds, peer_name, peer_seconds, target, note)


def peak_megabytes(function):
    """The most memory that Python and NumPy held at once for this call."""
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
