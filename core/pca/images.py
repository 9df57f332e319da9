"""Components as pictures, and digits rebuilt from a few of them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError
from ..progress import Steps
from ..prose import count
from ..tables import Table
from .algorithm import steps
from .model import Fit, Settings
from .wording import percent

EXAMPLES = 10


@dataclass(frozen=True, eq=False)
class Gallery:
    fit: Fit
    shape: tuple[int, int]
    examples: np.ndarray  # (images, pixels), none of which the fit saw


def learn_images(table: Table, label: str | None = None, seed: int = 0) -> Steps[Gallery]:
    """Set a few images aside, and fit the rest: all of them, or only those with one label."""
    if not (table.image_shape and table.target):
        raise InputError(f"“{table.name}” does not hold labelled images.")
    frame = table.frame if label is None else table.frame[table.frame[table.target] == label]
    if len(frame) < EXAMPLES + 2:
        raise InputError(f"There are only {count(len(frame), 'image')} of “{label}”.")
    labels = frame[table.target].sample(frac=1, random_state=seed)
    # One of each label, then a second of each, until there are enough.
    turns = pd.DataFrame({"turn": labels.groupby(labels).cumcount(), "label": labels})
    aside = turns.sort_values(["turn", "label"]).index[:EXAMPLES]
    pixels = frame.drop(columns=table.target)
    fit = yield from steps(pixels.drop(index=aside), Settings(standardize=False))
    return Gallery(fit, table.image_shape, pixels.loc[aside].to_numpy(float))


def rebuild(gallery: Gallery, k: int) -> np.ndarray:
    """The mean image, plus each of k components times the example's score on it."""
    fit = gallery.fit
    scores = fit.transform(gallery.examples, k)  # (images, k)
    return fit.reconstruct(scores)  # (images, pixels)


def pixel_error(gallery: Gallery, k: int) -> float:
    """The root mean squared difference between the examples and their rebuilt versions."""
    return float(np.sqrt(np.mean((rebuild(gallery, k) - gallery.examples) ** 2)))


def summary(gallery: Gallery, k: int) -> str:
    fit = gallery.fit
    return (
        f"With {count(k, 'number')} in place of {len(fit.names)} pixels, the {fit.rows:,} fitted "
        f"images keep {percent(fit.cumulative[k - 1])} of their variance. The ones below are new "
        "to the fit."
    )
