"""Values as people in Taiwan type them. No database.

Each `parse_*` takes any string and returns the value to store, or raises `InvalidValue`. Given its own output, it
returns that unchanged. Where a string has two readings it asks rather than guesses.
"""
