"""The one exception for bad input."""


class InputError(ValueError):
    """Data or a setting cannot be used. The message is plain text, written for the user."""
