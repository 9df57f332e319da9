"""Time Sadna beside its peers: `make bench`, or `make bench ARGS="pca gcn"` for some areas."""

import importlib
import os
import sys

AREAS = ["app", "reading", "regression", "pca", "gcn", "adanet"]

# One thread on both sides, as in the app.
for library in "OMP", "OPENBLAS", "MKL":
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")


def row(result):
    ratio = result.peer / result.ours
    target = ""
    if result.target:
        target = f"{result.target:.2g}x" if result.target < 10 else f"{result.target:.0f}x"
        target += ", met" if ratio >= result.target else ", **missed**"
    ours, peer = (f"{value:.3g} {result.unit}" for value in (result.ours, result.peer))
    cells = [result.work, ours, result.peer_name, peer, f"{ratio:.3g}x", target, result.note]
    return f"| {' | '.join(cells)} |"


print("| Work | Sadna | Peer | Peer's figure | Ratio | Target | Note |\n" + "|---" * 7 + "|")
for area in sys.argv[1:] or AREAS:
    for result in importlib.import_module(f"tests.benchmarks.{area}").run():
        print(row(result), flush=True)
