"""The refusal of a file as a whole."""

from django.utils.translation import gettext as _

from hr_portal.imports import limits
from onboarding.services.errors import Refused


class Unreadable(Refused):
    """No row of the file can be trusted."""


def too_many_hires() -> Unreadable:
    message = _("The file has more than %(limit)s rows. Split it, and import one part at a time.")
    return Unreadable(message % {"limit": f"{limits.MOST_HIRES:,}"})


def too_large() -> Unreadable:
    message = _("The file holds more than %(limit)d MB. Copy just the list of hires into a new file.")
    return Unreadable(message % {"limit": limits.MOST_MEGABYTES})


def nobody_listed() -> Unreadable:
    return Unreadable(_("There is nobody under the headings. Add a row for each hire."))
