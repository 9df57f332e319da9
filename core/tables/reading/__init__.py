"""The stages between a file's bytes and typed columns. tables.read runs them in order."""
