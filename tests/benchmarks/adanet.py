"""One search on 4,000 MNIST digits, beside Google's adanet if SADNA_ADANET_PYTHON names its Python.

docs/adanet.md says how to install it. Times are processor time, with one thread on each side.
"""

import os
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from sklearn.model_selection import train_test_split
from torch import nn

from core import adanet, datasets
from tests.benchmarks.harness import Comparison

# As on Google's side, candidates have no dropout and are judged on their training rows.
SEARCH = adanet.Settings(
    iterations=5,
    force_growth=True,
    select_on="training",
    candidates="dense",
    width=64,
    steps=300,
    batch_size=128,
    dropout=0,
)
WORK = "AdaNet on 4,000 digits: 5 iterations, 2 candidates, 300 steps each"


def load_digits():
    frame = datasets.table("mnist").frame
    X, y = frame.drop(columns="Digit").to_numpy(), frame["Digit"].to_numpy(int)
    parts = train_test_split(X, y, test_size=1000, stratify=y, random_state=0)
    return dict(zip(["X_train", "X_test", "y_train", "y_test"], parts, strict=True))


def ours(digits, settings=SEARCH):
    start = time.process_time()
    fit = adanet.fit(digits["X_train"], digits["y_train"], settings)
    return time.process_time() - start, 1 - fit.error(digits["X_test"], digits["y_test"])


def googles(digits, python):
    sizes = SEARCH.iterations, SEARCH.width, SEARCH.steps, SEARCH.batch_size
    with tempfile.TemporaryDirectory() as folder:
        np.savez(file := Path(folder) / "digits.npz", **digits)
        command = [python, Path(__file__).with_name("adanet_google.py"), file, *map(str, sizes)]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr[-3000:])
    return tuple(map(float, done.stdout.split()[-2:]))


def plain_loop(digits):
    """As many steps on ordinary torch networks of one and two layers, with no search at all."""
    x, y = torch.tensor(digits["X_train"] / 255).float(), torch.tensor(digits["y_train"])
    width, seconds = SEARCH.width, 0.0
    for depth in (1, 2) * SEARCH.iterations:
        deeper = [nn.Linear(width, width), nn.ReLU()] * (depth - 1)
        network = nn.Sequential(nn.Linear(784, width), nn.ReLU(), *deeper, nn.Linear(width, 10))
        adam = torch.optim.Adam(network.parameters())
        start = time.process_time()
        for rows in torch.randint(len(x), (SEARCH.steps, SEARCH.batch_size)):
            adam.zero_grad()
            nn.functional.cross_entropy(network(x[rows]), y[rows]).backward()
            adam.step()
        seconds += time.process_time() - start
    return seconds


def run():
    digits = load_digits()
    ours(digits, replace(SEARCH, iterations=1, steps=3))  # torch's first steps are slow
    seconds, accuracy = ours(digits)
    yield Comparison(WORK, seconds, "plain torch loop", plain_loop(digits), note="no search")
    if python := os.environ.get("SADNA_ADANET_PYTHON"):
        their_seconds, their_accuracy = googles(digits, python)
        note = f"{accuracy:.1%} right against {their_accuracy:.1%}"
        yield Comparison(WORK, seconds, "Google's adanet 0.9.0", their_seconds, 15, note)
