class InvalidValue(ValueError):
    """Says, in the active language, what is wrong and what to do about it. Never repeats the value."""
