"""What imports and exports both know of a spreadsheet."""


def column_letter(position: int) -> str:
    """The first column, at position 0, is A."""
    from openpyxl.utils import get_column_letter  # Slow to import, and few processes meet a spreadsheet.

    return get_column_letter(position + 1)
