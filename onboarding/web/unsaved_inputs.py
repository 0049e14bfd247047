from dataclasses import dataclass, field

from django.utils.translation import gettext as _


@dataclass
class UnsavedInputs:
    """What saving leaves for the hire to deal with, by input name."""

    # Why it was not stored.
    errors: dict[str, str] = field(default_factory=dict)
    # Not stored, because it would replace an answer that the hire has not seen.
    overtaken: set[str] = field(default_factory=set)
    # The id of a file that was removed, or that an upload replaced unseen.
    removed_files: dict[str, int] = field(default_factory=dict)


def not_removed() -> str:
    return _("This was changed elsewhere, so it has not been removed. Look at it again.")
