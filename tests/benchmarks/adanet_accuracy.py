"""AdaNet's defaults beside HistGradientBoosting's: `python -m tests.benchmarks.adanet_accuracy`."""

import numpy as np
import pandas as pd
from sklearn import datasets as public
from sklearn.base import is_classifier
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.model_selection import train_test_split
from statsmodels.datasets import anes96, fair, randhie

from core import datasets
from core.adanet.estimators import AdaNetClassifier, AdaNetRegressor
from tests.benchmarks.adanet import load_digits

CLASSES = AdaNetClassifier(), HistGradientBoostingClassifier(random_state=0)
NUMBERS = AdaNetRegressor(), HistGradientBoostingRegressor(random_state=0)


def columns(frame, target):
    text = frame.select_dtypes("str").columns.drop(target, errors="ignore")
    return frame.drop(columns=target).astype(dict.fromkeys(text, "category")), frame[target]


def problems():
    ames, affairs = datasets.table("ames"), fair.load_pandas().data
    houses = ames.frame[[*ames.default_features(ames.target), ames.target]]
    yield "Wine cultivars", public.load_wine(return_X_y=True), CLASSES
    yield "Penguins", columns(datasets.table("penguins").frame, "Species"), CLASSES
    yield "Breast cancer", public.load_breast_cancer(return_X_y=True), CLASSES
    yield "1996 US vote", columns(anes96.load_pandas().data, "vote"), CLASSES
    yield "Affairs", columns(affairs.assign(affairs=affairs["affairs"] > 0), "affairs"), CLASSES
    yield "Generated, wide", public.make_classification(600, 200, random_state=9), CLASSES
    yield "Generated, long", public.make_hastie_10_2(30_000, random_state=9), CLASSES
    yield "Diabetes", public.load_diabetes(return_X_y=True), NUMBERS
    yield "Ames", columns(houses, ames.target), NUMBERS
    yield "Friedman 1", public.make_friedman1(1500, 50, noise=1, random_state=9), NUMBERS
    yield "RAND doctor visits", columns(randhie.load_pandas().data, "mdvis"), NUMBERS


def main():
    for name, (X, y), models in problems():
        scores = []
        for seed in range(3 if len(y) < 3000 else 1):
            X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
            scores.append([model.fit(X_train, y_train).score(X_test, y_test) for model in models])
        ours, theirs = 100 * np.mean(scores, axis=0)
        measure = "accuracy" if is_classifier(models[0]) else "R²"
        rows, width = pd.DataFrame(X).shape
        print(
            f"| {name} | {rows:,} × {width} | {measure} | {ours:.1f} | {theirs:.1f} |", flush=True
        )
    digits = load_digits()
    model = AdaNetClassifier().fit(digits["X_train"], digits["y_train"])
    print(f"MNIST: {model.score(digits['X_test'], digits['y_test']):.1%}")


if __name__ == "__main__":
    main()
