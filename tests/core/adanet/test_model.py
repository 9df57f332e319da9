import dataclasses
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_wine, make_friedman1
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from core import adanet, datasets
from core.adanet.estimators import AdaNetClassifier, AdaNetRegressor

DOC = Path(__file__).resolve().parents[3] / "docs" / "adanet.md"


def columns(name, target):
    frame = datasets.table(name).frame.dropna(subset=target)
    return frame.drop(columns=target), frame[target]


def rebuilt(value):
    """A copy made as a model file would make it. It fails on anything but plain data."""
    if dataclasses.is_dataclass(value):
        assert value.__dataclass_params__.frozen
        names = [field.name for field in dataclasses.fields(value)]
        return type(value)(**{name: rebuilt(getattr(value, name)) for name in names})
    if isinstance(value, np.ndarray):
        return np.frombuffer(value.tobytes(), value.dtype).reshape(value.shape)
    if isinstance(value, tuple):
        return tuple(map(rebuilt, value))
    if isinstance(value, dict):
        return {rebuilt(key): rebuilt(item) for key, item in value.items()}
    assert value is None or type(value) in (bool, int, float, str)
    return value


@pytest.mark.parametrize(
    ("name", "target", "task"),
    [
        ("penguins", "Species", "classification"),
        ("penguins", "Body mass (g)", "regression"),
        ("mnist", "Digit", "classification"),
    ],
)
def test_the_model_is_plain_data_and_predicts_as_the_fit_does(name, target, task):
    X, y = (part.sample(200, random_state=0) for part in columns(name, target))
    fit = adanet.fit(X, y, adanet.Settings(task, 2, force_growth=True, width=16, steps=15))
    model = rebuilt(fit.model)
    assert type(model) is adanet.Model
    assert fit.convolutional == (name == "mnist")
    assert sum(model.weights) > 0
    np.testing.assert_array_equal(model.outputs(X), fit.outputs(X))
    np.testing.assert_array_equal(model.predict(X), fit.predict(X))
    np.testing.assert_allclose(model.outputs(X[7:8]), fit.outputs(X)[7:8], atol=1e-9)


def test_convolutional_candidates_learn_digits():
    X, X_test, y, y_test = train_test_split(*columns("mnist", "Digit"), random_state=0)
    fit = adanet.fit(X, y, adanet.Settings(iterations=1, steps=120))
    assert fit.error(X_test, y_test) < 0.08


def test_useless_columns_do_not_put_it_behind_gradient_boosting():
    X, X_test, y, y_test = train_test_split(
        *make_friedman1(800, 60, noise=1, random_state=1), random_state=0
    )
    fit = adanet.fit(X, y, adanet.Settings("regression", iterations=2))
    boosted = HistGradientBoostingRegressor().fit(X, y)
    assert r2_score(y_test, fit.predict(X_test)) > boosted.score(X_test, y_test) - 0.01


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("Estimator", [AdaNetClassifier, AdaNetRegressor])
def test_scikit_learn_accepts_the_estimator(Estimator):
    check_estimator(Estimator(iterations=1, width=8, steps=20, learning_rate=0.1))


def test_the_estimators_offer_every_setting():
    settings = {field.name for field in dataclasses.fields(adanet.Settings)} - {"task", "seed"}
    assert set(AdaNetClassifier().get_params()) == settings | {"propose", "random_state"}


def test_it_works_in_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), AdaNetClassifier(iterations=1, steps=40))
    assert cross_val_score(pipeline, *load_wine(return_X_y=True), cv=3).mean() > 0.9


def test_an_estimator_takes_categories_and_gaps():
    X, y = columns("penguins", "Species")
    assert X.isna().any(axis=None)
    assert AdaNetClassifier(iterations=1, steps=40).fit(X, y).score(X, y) > 0.95


def test_the_recurrent_generator_in_the_docs_learns():
    examples = re.findall(r"```python\n(.*?)```", DOC.read_text("utf-8"), re.DOTALL)
    (code,) = (example for example in examples if "class Recurrent" in example)
    names = {}
    exec(code.replace("sadna.core", "core"), names)
    assert {type(member.network) for member in names["fit"].members} == {names["Recurrent"]}
    assert names["accuracy"] > 0.8
