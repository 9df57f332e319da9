"""Checked exercises, and the records of who has solved them."""
