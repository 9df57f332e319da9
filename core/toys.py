"""Small generated tables, each made to show one thing. They are the same on every run."""

import numpy as np
import pandas as pd

POINTS = 1000


def spirals() -> pd.DataFrame:
    """Wound too tightly for one small network to follow."""
    rng = np.random.default_rng(0)
    arm = np.arange(1500) % 2
    radius = np.sqrt(rng.uniform(0.005, 1, len(arm)))  # the root spreads points evenly along an arm
    angle = 5 * np.pi * radius + np.pi * arm
    return _two_classes(_polar(radius, angle) + rng.normal(0, 0.025, (len(arm), 2)), arm)


def moons() -> pd.DataFrame:
    """The classes overlap, so a model that gets every training row right has fitted noise."""
    rng = np.random.default_rng(0)
    moon = np.arange(POINTS) % 2
    arc = _polar(0.6, rng.uniform(0, np.pi, POINTS)) - [0.3, 0.15]
    return _two_classes(arc * (1 - 2 * moon[:, None]) + rng.normal(0, 0.18, (POINTS, 2)), moon)


def rings() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    ring = np.arange(POINTS) % 3
    radius = 0.2 + 0.35 * ring + rng.normal(0, 0.07, POINTS)
    return _two_classes(_polar(radius, rng.uniform(0, 2 * np.pi, POINTS)), ring % 2)


def checkerboard() -> pd.DataFrame:
    points = np.random.default_rng(0).uniform(-1, 1, (POINTS, 2))
    return _two_classes(points, np.floor(2 * points).sum(axis=1).astype(int) % 2)


def wave() -> pd.DataFrame:
    """Few enough rows that a high power bends to the noise."""
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 1, 40)
    return pd.DataFrame({"x": x, "y": np.sin(2 * np.pi * x) + rng.normal(0, 0.25, len(x))})


def rugs() -> pd.DataFrame:
    """Price follows length × width, and length is recorded twice."""
    rng = np.random.default_rng(0)
    length, width = rng.integers(36, 145, 200), rng.integers(24, 109, 200)
    return pd.DataFrame(
        {
            "Length (in)": length,
            "Length (cm)": 2.54 * length,
            "Width (in)": width,
            "Price ($)": np.round(60 + 0.08 * length * width + rng.normal(0, 25, len(length))),
        }
    )


def faint_signal() -> pd.DataFrame:
    """Ten sensors share three loud disturbances; the class lies along a fourth, quiet direction."""
    rng = np.random.default_rng(0)
    faulty = np.arange(POINTS) % 2
    sources = rng.normal(size=(POINTS, 10)) * [6, 5, 4, *[0.3] * 7]
    sources[:, 3] += 1.5 * faulty
    rotation, _ = np.linalg.qr(rng.normal(size=(10, 10)))
    frame = pd.DataFrame(sources @ rotation, columns=[f"Sensor {n}" for n in range(1, 11)])
    return frame.assign(State=np.where(faulty, "Faulty", "Healthy"))


def _polar(radius: np.ndarray | float, angle: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _two_classes(points: np.ndarray, second: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"x": points[:, 0], "y": points[:, 1], "Class": np.where(second, "B", "A")})
