"""What imports and exports both know of a spreadsheet."""

from string import ascii_uppercase


def column_letter(position: int) -> str:
    """The first column, at position 0, is A."""
    before, last = divmod(position, len(ascii_uppercase))
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]
