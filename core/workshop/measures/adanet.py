"""What the AdaNet pages measure."""

from .measure import Measure

MEASURES: dict[str, dict[str, Measure]] = {}
