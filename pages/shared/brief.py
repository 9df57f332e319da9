"""What an exercise asks of a page's controls, and what it learns from the run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace

import streamlit as st

from core.workshop.exercise import Exercise
from core.workshop.measures import MEASURES

from .domains import Domain, spell


@dataclass
class Brief:
    exercise: Exercise
    values: Mapping[str, object]  # the settings to begin from, named without the lab's prefix
    # Filled in as the page runs:
    refused: dict[str, str] = field(default_factory=dict)  # what each unusable value must be
    measured: dict[str, float] | None = None

    def key(self, name: str) -> str:
        return f"{self.exercise.lab}_{name}"

    def locks(self, key: str) -> bool:
        return key not in map(self.key, self.exercise.may_change)

    def start(self, key: str, domain: Domain, default: object) -> object:
        name = key.removeprefix(self.key(""))
        if name not in self.values:
            return default
        if domain.holds(value := domain.read(spell(self.values[name]))):
            return value
        self.refused[name] = str(domain)
        return default


def current() -> Brief | None:
    return st.session_state.get("brief")


def impose(brief: Brief | None) -> None:
    st.session_state["brief"] = brief


def report(**run: object) -> None:
    """Hand over what this page's entries in core/workshop/measures.py read."""
    if brief := current():
        measures, parts = MEASURES[brief.exercise.page], SimpleNamespace(**run)
        brief.measured = {name: float(each.read(parts)) for name, each in measures.items()}
