"""Uploads whose every name would be markup, a formula or code if it were taken as such."""

import numpy as np
import pandas as pd

MARKUP = "![](/fetched) <img src=/fetched> **bold** :red[x]"
FILE_NAME = "![](fetched) <b>it's **bold**.csv"
TARGET = "=price \"net\" ''' {x} \\ מחיר"
KINDS = [f"{MARKUP} A", "=1+1", "<a href=/fetched>שלום</a>"]


def table(rows=90):
    random = np.random.default_rng(0)
    size, age, kind = random.normal(size=rows), random.normal(size=rows), np.arange(rows) % 3
    return pd.DataFrame(
        {
            "id": [f"@{MARKUP} {row}" for row in range(rows)],
            f"{MARKUP} size": size.round(4),
            "age'); import os #": age.round(4),
            f"{MARKUP} kind": np.array(KINDS)[kind],
            TARGET: (3 * size - age**2 + kind + random.normal(size=rows)).round(4),
        }
    )


def graph(nodes=36):
    """An edge list and a node table, with a community for each kind and some labels blank."""
    ids = np.array([f"={MARKUP} {node}" for node in range(nodes)])
    ring = np.arange(nodes)
    pairs = [(node, (node + step) % nodes) for node in ring for step in (3, 6)] + [(0, 1), (1, 2)]
    edges = pd.DataFrame(ids[np.array(pairs)], columns=["source", "target"])
    labels = pd.Series(np.array(KINDS)[ring % 3]).mask(ring >= 27)
    return edges, pd.DataFrame({"id": ids, f"{MARKUP} x": np.sin(ring).round(3), "label": labels})


def csv(frame):
    return frame.to_csv(index=False).encode()
