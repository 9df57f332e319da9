"""Run work in the shared pool, and wait for it with a progress bar and a Stop button."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, overload

import streamlit as st

from core import jobs
from core.progress import Steps
from core.prose import count

from . import record

Result = TypeVar("Result")
Live = Callable[[Any], object]

POOL = jobs.Pool(jobs.default_workers())
QUIET_SECONDS = 0.3  # work this quick needs no progress bar
POLL_SECONDS = 0.15


class Stopped(Exception):
    """The visitor pressed Stop, so the rest of the page has nothing to show."""


@overload
def run(
    task: Callable[..., Steps[Result]], *arguments: Hashable, label: str, live: Live | None = None
) -> Result: ...
@overload
def run(task: Callable[..., Result], *arguments: Hashable, label: str) -> Result: ...
def run(task: jobs.Task, *arguments: Hashable, label: str, live: Live | None = None) -> Any:
    """The result of `task(*arguments)`, computed once for all visitors. Do not change it.

    `task` is a function from `core`, never one defined in a page, which is new on every rerun.
    While it runs, `live` draws each new snapshot in a place that is cleared at the end.
    """
    key = task, arguments
    bar, stage = st.empty(), st.empty()
    # The visitor keeps their latest result even when the pool has had to let it go.
    held = st.session_state.setdefault("results", {})
    if (task, label) in held and held[task, label].key == key:
        return held[task, label].result()

    if st.session_state.get("stopped") == hash(key):
        with bar.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Stopped. Change a setting, or start again.", width="content")
            st.button("Start again", icon=":material/play_arrow:", on_click=_stop, args=(None,))
        raise Stopped

    _stop(None)
    with POOL.watch(task, *arguments) as job:
        if not job.done.wait(QUIET_SECONDS):
            with bar.container(horizontal=True, vertical_alignment="center"):
                meter = st.progress(0.0, label)
                st.button("Stop", key=f"stop_{id(job)}", on_click=_stop, args=(hash(key),))
            _follow(job, label, meter, stage, live)
            bar.empty()
            stage.empty()
    result = job.result()
    held[task, label] = job
    return result


def forget() -> None:
    """Let go of this visitor's results, and the data that they refer to."""
    st.session_state.pop("results", None)


def _follow(job: jobs.Job, label: str, meter: Any, stage: Any, live: Live | None) -> None:
    drawn, shown = None, record.current()
    record.keep(None)  # what is drawn along the way is no part of the result
    while not job.done.is_set():
        snapshot, ahead = job.snapshot, POOL.ahead_of(job)
        # Streamlit can interrupt a script only at one of its own calls, such as this one.
        meter.progress(
            min(float(snapshot.progress), 1.0) if snapshot else 0.0,
            f"{label}: waiting behind {count(ahead, 'other run')}" if ahead else label,
        )
        if live and snapshot is not None and snapshot is not drawn:
            with stage.container():
                live(drawn := snapshot)
        job.done.wait(POLL_SECONDS)
    record.keep(shown)


def _stop(job_hash: int | None) -> None:
    st.session_state["stopped"] = job_hash
