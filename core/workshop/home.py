"""Where a host's own files live: class records, and exercises of their own."""

import os
from pathlib import Path

import platformdirs


def folder() -> Path:
    return Path(os.environ.get("SADNA_HOME") or platformdirs.user_data_dir("sadna", False))
