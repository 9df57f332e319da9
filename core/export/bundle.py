"""What one run offers to take home. Each part is a function, called only if it is wanted."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from .models import Model


@dataclass(frozen=True)
class Bundle:
    tables: Mapping[str, Callable[[], pd.DataFrame]]  # by title
    script: Callable[[], str] | None = None
    model: Callable[[], Model] | None = None
