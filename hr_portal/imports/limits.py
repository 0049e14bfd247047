"""How much one file may hold, and the refusal of a file as a whole."""

from django.utils.translation import gettext as _

from onboarding.services.errors import Refused

MOST_HIRES = 20_000
MOST_COLUMNS = 100
# Not counting blank ones.
MOST_LINES_ABOVE_HEADINGS = 50
MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_UNPACKED_BYTES = 4 * MOST_BYTES


class Unreadable(Refused):
    """No row of the file can be trusted."""


def too_many_hires() -> Unreadable:
    message = _("The file has more than %(limit)s rows. Split it, and import one part at a time.")
    return Unreadable(message % {"limit": f"{MOST_HIRES:,}"})


def too_large() -> Unreadable:
    message = _("The file holds more than %(limit)d MB. Copy just the list of hires into a new file.")
    return Unreadable(message % {"limit": MOST_MEGABYTES})
