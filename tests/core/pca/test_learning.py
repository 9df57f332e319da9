from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from core import datasets
from core.pca import contest, learning
from core.progress import finish
from core.tables import Problem, Table, split

QUICK = learning.Settings(steps=150)


def problem(table, target):
    return Problem(table, target, table.default_features(target))


@pytest.fixture(scope="module")
def faint():
    return finish(learning.train_baseline(problem(datasets.table("faint_signal"), "State"), QUICK))


def test_pca_hurts_until_the_quiet_direction_is_kept(faint):
    three, four = finish(learning.compare(faint, 3)), finish(learning.compare(faint, 4))
    assert three.variance_kept > 0.95
    assert three.plain.error > 0.4
    assert contest.summary(three).startswith("PCA hurts")
    assert max(four.raw.error, four.plain.error, four.normalised.error) < 0.05


def test_parameters_and_the_cost_of_pca_are_counted(faint):
    result = finish(learning.compare(faint, 3))
    assert (result.raw.parameters, result.plain.parameters) == (11 * 64 + 130, 4 * 64 + 130)
    assert result.plain.times[0] > result.plain.pca_seconds > faint.pca_seconds
    assert result.raw.pca_seconds == 0
    assert result.plain.losses.mean() == pytest.approx(result.plain.error)


def test_held_out_rows_shape_neither_scaling_nor_components(faint):
    table = datasets.table("faint_signal")
    frame = table.frame.copy()
    frame.loc[split(problem(table, "State"), stratify=True).X_test.index, "Sensor 1"] += 1000
    moved = finish(learning.train_baseline(problem(Table(frame), "State"), QUICK))
    assert_allclose(moved.inputs.train, faint.inputs.train)
    assert_allclose(moved.fit.components, faint.fit.components)


def test_a_quantity_is_regressed_and_the_sweep_covers_every_k():
    table = datasets.table("usarrests")
    baseline = finish(learning.train_baseline(problem(table, "Murder"), replace(QUICK, steps=40)))
    contests = finish(learning.sweep(baseline))
    assert [each.k for each in contests] == [1, 2, 3]
    assert not contests[0].classification
    assert np.sqrt(contests[0].raw.losses.mean()) == pytest.approx(contests[0].raw.error, 1e-4)


@pytest.mark.parametrize("shift", [-0.5, -0.1, 0, 0.1, 0.5])
def test_the_verdict_is_a_paired_t_test(faint, shift):
    before = np.random.default_rng(0).uniform(3, 9, 60)
    after = before + shift + np.random.default_rng(1).normal(0, 0.5, 60)
    raw, run = replace(faint.raw, losses=before), replace(faint.raw, losses=after)
    test = stats.ttest_rel(after, before)
    expected = "tie" if test.pvalue > 0.05 else "hurts" if test.statistic > 0 else "helps"
    assert contest.Contest(raw, run, run, 1.0, False).verdict(run) == expected
