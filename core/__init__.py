"""Sadna's computation. Nothing here imports Streamlit, so all of it runs in a notebook."""

__version__ = "0.1.0"
