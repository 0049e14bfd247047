"""How much one file may hold."""

MOST_HIRES = 20_000
MOST_COLUMNS = 100
# Not counting blank ones.
MOST_LINES_ABOVE_HEADINGS = 50
MOST_LINES = MOST_LINES_ABOVE_HEADINGS + 2 + MOST_HIRES
# Counting blank ones: a full sheet.
MOST_ROWS = 1_048_576
MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_UNPACKED_BYTES = 4 * MOST_BYTES
# From the first cell to the last, blank ones too: calamine gives each 32 bytes.
MOST_CELLS = 5_000_000
