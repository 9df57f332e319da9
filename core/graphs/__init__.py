"""Bytes or arrays to a checked Graph."""

from .graph import Graph, from_arrays

__all__ = ["Graph", "from_arrays"]
