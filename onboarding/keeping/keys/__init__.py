"""Moving the data to a new key."""
