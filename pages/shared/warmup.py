"""Slow imports happen in the background, so the home page paints without them."""

import importlib
import os
import threading

# Lightest first: a page that needs only the first few never waits for torch.
MODULES = (
    "pages.shared.lab_page",
    "pages.shared.data",
    "core.regression",
    "core.pca",
    "core.gcn",
    "core.adanet",
)

# Two threads that import the same packages in different orders can see half-built modules.
_importing = threading.Lock()
_loaded: set[str] = set()


def start() -> None:
    # Visitors share the cores, and several threads to a job only fight over them.
    # The libraries read these variables once, when they are imported.
    for library in "OMP", "OPENBLAS", "MKL":
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    threading.Thread(target=load, args=MODULES, name="warm-up", daemon=True).start()


def load(*modules: str) -> None:
    for module in modules:
        if module not in _loaded:
            with _importing:
                importlib.import_module(module)
            _loaded.add(module)
