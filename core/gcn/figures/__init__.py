"""The graph lab's figures: one module for each kind of page, on the parts in `parts.py`."""
