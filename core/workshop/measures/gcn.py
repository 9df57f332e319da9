"""What the graph pages measure."""

from .measure import Measure

MEASURES: dict[str, dict[str, Measure]] = {}
