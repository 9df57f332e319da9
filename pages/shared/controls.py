"""Controls. Each has help, keeps its value between pages, and appears in the URL under its key.

A key is `<lab>_<setting>`. A control whose options or default depend on something else names that
in `scope`, such as `scope=(table, target)`, and goes back to its default when the scope changes.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import streamlit as st

from . import session

Option = TypeVar("Option")
Number = TypeVar("Number", int, float)
Scope = tuple[Hashable, ...]


def choice(
    key: str,
    label: str,
    options: Mapping[Option, str],
    default: Option,
    help: str,
    scope: Scope = (),
) -> Option:
    """One of two or three options that we named, all in view. `options` maps values to labels."""
    return st.segmented_control(
        label,
        list(options),
        default=default,
        required=True,
        format_func=options.__getitem__,
        width="stretch",
        **_wiring(key, default, help, scope),
    )


def menu(
    key: str,
    label: str,
    options: Mapping[Option, str] | Sequence[Option],
    default: Option,
    help: str,
    scope: Scope = (),
) -> Option:
    """One of many options. They show as plain text, so they may be column names."""
    values = list(options)
    return st.selectbox(
        label,
        values,
        values.index(default),
        format_func=options.__getitem__ if isinstance(options, Mapping) else str,
        **_wiring(key, default, help, scope),
    )


def several(
    key: str,
    label: str,
    options: Sequence[str],
    default: Sequence[str],
    help: str,
    scope: Scope = (),
    most: int | None = None,
) -> tuple[str, ...]:
    """Any number of options, given back in the order of `options`. They show as plain text."""
    wiring = _wiring(key, list(default), help, scope)
    chosen = st.multiselect(
        label, options, list(default), max_selections=most, placeholder="None", **wiring
    )
    return tuple(filter(set(chosen).__contains__, options))


def slider(
    key: str,
    label: str,
    low: Number,
    high: Number,
    default: Number,
    help: str,
    scope: Scope = (),
    step: Number | None = None,
    format: str | None = None,
) -> Number:
    """A number in a range. A range of one value needs no control, and gets none."""
    if low >= high:
        return low
    return st.slider(label, low, high, default, step, format, **_wiring(key, default, help, scope))


def notches(
    key: str,
    label: str,
    options: Sequence[Option],
    default: Option,
    help: str,
    scope: Scope = (),
    show: Callable[[Option], str] = str,
) -> Option:
    """A slider over listed values, for settings that matter by their order of magnitude."""
    if len(options) == 1:
        return options[0]
    wiring = _wiring(key, default, help, scope)
    return st.select_slider(label, options, default, format_func=show, **wiring)


def number(
    key: str,
    label: str,
    low: Number,
    high: Number,
    default: Number,
    help: str,
    scope: Scope = (),
    step: Number | None = None,
) -> Number:
    """A typed number."""
    format = "%g" if isinstance(default, float) else None
    wiring = _wiring(key, default, help, scope)
    return st.number_input(label, low, high, default, step, format, **wiring)


def toggle(key: str, label: str, default: bool, help: str, scope: Scope = ()) -> bool:
    return st.toggle(label, default, **_wiring(key, default, help, scope))


def seed(lab: str) -> int:
    help = "Fixes every random choice. The same seed gives the same numbers."
    return number(f"{lab}_seed", "Seed", 0, 999_999, 0, help)


def advanced() -> AbstractContextManager[Any]:
    return st.expander("Advanced", icon=":material/tune:")


def presets(stories: Mapping[str, Mapping[str, object]]) -> None:
    """A row of buttons, each of which sets several controls by key."""
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.caption("Try", width="content")
        for title, values in stories.items():
            st.button(title, on_click=apply, args=(values,), size="small")


def apply(values: Mapping[str, object]) -> None:
    """Set controls by key. Call it from a callback, or before those controls are drawn."""
    for key, value in values.items():
        st.session_state[key] = list(value) if isinstance(value, tuple) else value
        _scopes().pop(key, None)  # the value is meant for the scope that comes with it


def _wiring(key: str, default: object, help: str, scope: Scope) -> dict[str, Any]:
    if _scopes().setdefault(key, hash(scope)) != hash(scope):
        st.session_state[key], _scopes()[key] = default, hash(scope)
    private = any(map(session.is_upload, scope))  # an upload's column names stay out of links
    bind = None if private else "query-params"
    return {"key": key, "help": help, "bind": bind, "persist_state": "session"}


def _scopes() -> dict[str, int]:
    return st.session_state.setdefault("control_scopes", {})
