import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import make_moons
from sklearn.linear_model import LinearRegression
from sklearn.metrics import log_loss, root_mean_squared_error

from core import networks
from core.errors import InputError
from core.progress import finish

quick = settings(max_examples=25, deadline=None, derandomize=True)


def test_adam_takes_the_steps_of_torchs_own():
    x = torch.randn(20, 5, generator=networks.generator(1))
    ours, theirs = (networks.uniform((3, 5), 1, networks.generator(0)) for _ in range(2))
    adam = networks.Adam([ours], weight_decay=0.3)
    oracle = torch.optim.AdamW([theirs], lr=0.05, weight_decay=0.3)
    for _ in range(20):
        adam.step((x @ ours.T).sin().sum() + ours.sum(), 0.05)
        oracle.zero_grad()
        ((x @ theirs.T).sin().sum() + theirs.sum()).backward()
        oracle.step()
    torch.testing.assert_close(ours, theirs)


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.9])
def test_dropout_zeroes_its_share_and_keeps_the_mean(rate):
    dropped = networks.dropout(torch.ones(999, 333), rate, networks.generator(0))
    assert (dropped == 0).float().mean() == pytest.approx(rate, abs=0.007)
    assert dropped.mean() == pytest.approx(1, abs=0.02)


@quick
@given(rows=st.integers(1, 300), size=st.integers(1, 64))
def test_a_pass_of_batches_holds_every_row_once(rows, size):
    stream = networks.batches(rows, size, networks.generator(0))
    drawn = [next(stream) for _ in range(-(-rows // size))]
    assert sorted(torch.cat(drawn).tolist()) == list(range(rows))
    assert max(map(len, drawn)) <= size


@pytest.mark.parametrize(
    "labels", [["b", "a", "b"], [7, -1, 7], [True, False, True], np.array([1, "a", 1], object)]
)
def test_labels_come_back_as_they_were_given(labels):
    target = networks.learn_target(labels, "classification")
    assert target.decode(torch.eye(2)[target.encode(labels)]).tolist() == list(labels)


def test_losses_and_errors_agree_with_scikit_learn():
    outputs = torch.randn(6, 3, generator=networks.generator(0))
    labels, amounts = list("abcabc"), np.arange(6) * 1e6 + 1e9
    classes = networks.learn_target(labels, "classification")
    expected = log_loss(labels, outputs.softmax(1).numpy())
    assert classes.loss(outputs, classes.encode(labels)) == pytest.approx(expected, rel=1e-5)
    assert classes.error(outputs, classes.encode(["unseen"] * 6)) == 1
    number = networks.learn_target(amounts, "regression")
    expected = root_mean_squared_error(amounts, number.decode(outputs))
    assert number.error(outputs, number.encode(amounts)) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("y", "task", "message"),
    [
        (["a", "a"], "classification", "one class"),
        (range(101), "classification", "101 classes"),
        (["a", None], "classification", "missing"),
        (["a", "b"], "regression", "numbers"),
        ([1, np.inf], "regression", "finite"),
        ([[1, 2]], "regression", "one column"),
    ],
)
def test_an_unusable_target_is_refused(y, task, message):
    with pytest.raises(InputError, match=message):
        networks.learn_target(y, task)


def test_with_no_hidden_layer_it_finds_the_least_squares_line():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 3))
    y = X @ [3, -2, 1] + 50 + rng.normal(size=100)
    fit = networks.fit(X, y, networks.Settings("regression", depth=0, weight_decay=0))
    np.testing.assert_allclose(fit.predict(X), LinearRegression().fit(X, y).predict(X), atol=0.02)
    assert fit.parameters == 4


def test_watching_held_out_rows_changes_nothing_and_leaves_the_global_generator_alone():
    X, y = make_moons(300, noise=0.1, random_state=0)
    chosen = networks.Settings(steps=200, dropout=0.1, learning_rate=0.03)
    before = torch.get_rng_state()
    watched = finish(networks.steps(X[:200], y[:200], chosen, held_out=(X[200:], y[200:])))
    alone = networks.fit(X[:200], y[:200], chosen)
    assert torch.equal(before, torch.get_rng_state())
    torch.testing.assert_close(watched.network.state_dict(), alone.network.state_dict())
    assert watched.curve[-1].step == 200
    assert watched.curve[-1].held_out_error == alone.error(X[200:], y[200:]) < 0.05
