"""One figure of a run that an exercise can set conditions on."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ...prose import number


@dataclass(frozen=True)
class Measure:
    label: str
    read: Callable[[Any], float]  # from what the page gives to `brief.report`; NaN for nothing
    kind: Literal["number", "share", "truth"] = "number"

    def show(self, value: float) -> str:
        if math.isnan(value):
            return "not measured with these settings"
        if self.kind == "truth":
            return "yes" if value else "no"
        return f"{number(100 * value, 4)}%" if self.kind == "share" else number(value, 4)
