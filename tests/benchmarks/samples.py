"""Inputs that nothing was tuned to: small ones, and ones ten times the size of the defaults."""

import networkx as nx
import numpy as np
import pandas as pd

SIZES = {"small": 60, "large": 30_000}  # Ames has 2,930 rows, and Cora 2,708 nodes


def table(rows):
    random = np.random.default_rng(rows)
    numbers = random.lognormal(size=(rows, 3)) @ random.normal(size=(3, 10))
    numbers += random.normal(size=numbers.shape)
    region = random.integers(6, size=rows)
    outcome = np.tanh(numbers[:, 0]) * numbers[:, 1] + region + random.normal(size=rows)
    frame = pd.DataFrame(numbers.round(3)).add_prefix("Reading ")
    frame = frame.mask(random.random(frame.shape) < 0.02)
    return frame.assign(Region=[f"Zone {code}" for code in region], Outcome=outcome.round(3))


def graph(nodes):
    """An edge list and a node table, with five communities and noisy features."""
    planted = nx.planted_partition_graph(5, nodes // 5, 20 / nodes, 1 / nodes, seed=nodes)
    group = np.arange(nodes) // (nodes // 5)
    random = np.random.default_rng(nodes)
    features = random.normal(size=(5, 16))[group] / 3 + random.normal(size=(nodes, 16))
    described = pd.DataFrame(features.round(3)).add_prefix("x").reset_index(names="id")
    labels = [f"Group {code}" for code in group]
    return nx.to_pandas_edgelist(planted), described.assign(label=labels)
