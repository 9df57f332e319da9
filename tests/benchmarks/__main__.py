"""Time Sadna beside its peers: `make bench`, or `make bench ARGS="pca gcn"` for some areas."""

import importlib
import os
import sys

AREAS = ["reading", "regression", "pca", "gcn", "adanet", "functions", "app", "pages", "room"]
# Only when asked for by name: "crowd" and "soak".

# One thread on both sides, as in the app.
for library in "OMP", "OPENBLAS", "MKL":
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")

headings = None
for area in sys.argv[1:] or AREAS:
    for result in importlib.import_module(f"tests.benchmarks.{area}").run():
        if headings != (headings := result.HEADINGS):
            print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
        print(f"| {' | '.join(result.cells())} |", flush=True)
