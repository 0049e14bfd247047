"""What the digest, and HR's home page with it, call each worklist."""

from django.utils.translation import pgettext_lazy

WORKLIST_LABELS = {
    "review": pgettext_lazy("worklist", "To review"),
    "flagged": pgettext_lazy("worklist", "Flagged"),
    "letters": pgettext_lazy("worklist", "Letters due or overdue"),
    "starting": pgettext_lazy("worklist", "Starting soon, not approved"),
    "follow_ups": pgettext_lazy("worklist", "Follow-ups"),
    "mail": pgettext_lazy("worklist", "Undelivered mail"),
}
