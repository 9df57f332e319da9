"""The full spectrum, with every component, against scikit-learn's default PCA."""

from functools import partial

import numpy as np
from sklearn.decomposition import PCA

from core import datasets, pca
from tests.benchmarks.harness import race


def run():
    rng = np.random.default_rng(0)
    digits = datasets.table("mnist").frame.drop(columns="Digit").to_numpy(float)
    yield _race("5,000 x 784 MNIST pixels", digits, 4, "constant and redundant columns")
    yield _race("5,000 x 784 normal", rng.normal(size=(5000, 784)), 4)
    yield _race("200 x 20,000", rng.normal(size=(200, 20_000)), 10)
    yield _race("1,000,000 x 50", rng.normal(size=(1_000_000, 50)), 1 / 1.5, "it skips centring")
    yield _race("150 x 4", rng.normal(size=(150, 4)), None)


def _race(shape, X, target, note=""):
    ours = partial(pca.fit, X, pca.Settings(standardize=False))
    return race(f"PCA, {shape}", ours, "scikit-learn PCA()", partial(PCA().fit, X), target, note)
