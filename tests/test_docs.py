"""The manual's examples run, and its tables and links match the product."""

import re
from dataclasses import fields

import pytest

from core import limits
from core.workshop import exercise_files
from core.workshop.measures import MEASURES
from pages.workshop import rehearsal
from tests.browser.driver import ROOT

DOCS = ROOT / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)


def test_the_notebook_examples_run_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = {}
    exec("\n".join(blocks("python.md", "python")).replace("sadna.core", "core"), made)
    rows = made["rows"]
    assert max(made["rmse"], made["ensemble"].error(rows.X_test, rows.y_test)) < 40_000
    assert made["scores"].shape == (50, 2)
    assert made["network"].accuracy > 0.7
    assert made["predictions"].iloc[:, 0].tolist() == made["line"].predict(rows.X_test).tolist()


def test_the_guides_exercise_works(home):
    (example,) = blocks("workshop.md", "toml")
    (home / "exercises").mkdir()
    (home / "exercises" / "mine.toml").write_text(example, "utf-8")
    (exercise,) = exercise_files.read(example.encode(), "mine.toml")
    assert rehearsal.problems(exercise) == []


def test_the_guide_names_real_exercises_and_every_measure():
    guide = (DOCS / "workshop.md").read_text("utf-8")
    plan = re.findall(r"^\| \d:\d\d \| (\d+) \|.*\|(.*)\|$", guide, re.M)
    assert sum(int(minutes) for minutes, _ in plan) == 180
    named = {title.strip() for _, titles in plan if "; " in titles for title in titles.split(";")}
    assert named <= {exercise.title for exercise in exercise_files.catalogue().values()}
    for page, measures in MEASURES.items():
        row = re.search(rf"^\| `{page}` \|(.*)", guide, re.M)[1]
        assert set(re.findall(r"`(\w+)`", row)) == set(measures)


def test_every_limit_is_documented():
    documented = set(re.findall(r"SADNA_MAX_(\w+)", (DOCS / "hosting.md").read_text("utf-8")))
    assert documented == {field.name.upper() for field in fields(limits.Limits)}


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
