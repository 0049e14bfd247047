"""The bar at the top, and what else a page may offer this user."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from hr_portal import roles

# A URL's name, its label, and the permissions that it needs.
MAIN = (
    ("index", _("Today's work"), ()),
    ("onboarding_case_changelist", pgettext_lazy("menu", "Cases"), roles.SEE_PROGRESS),
    ("onboarding_case_add", pgettext_lazy("menu", "Invite"), roles.INVITE),
    ("import_upload", pgettext_lazy("menu", "Import"), roles.INVITE),
    ("export_index", pgettext_lazy("menu", "Export"), roles.EXPORT),
    ("metrics", pgettext_lazy("menu", "Metrics"), roles.SEE_PROGRESS),
)
MORE = (
    ("letter_template", _("Wording of the letter"), roles.WORD_LETTER),
    ("closures", _("Days closed"), roles.KEEP_CLOSURES),
    ("undelivered_mail", pgettext_lazy("menu", "Undelivered mail"), roles.SEE_MAIL),
    ("a2a_api_push_changelist", _("Failed notifications to assistants"), roles.SEE_PUSHES),
    ("onboarding_event_changelist", _("Audit log"), roles.SEE_EVENTS),
    ("auth_user_changelist", _("Staff accounts"), ("auth.view_user",)),
    ("auth_group_changelist", _("Roles"), ("auth.view_group",)),
)
# For templates, as may.review and so on.
ABILITIES = {
    "see_progress": roles.SEE_PROGRESS,
    "see_answers": roles.SEE_ANSWERS,
    "review": roles.REVIEW,
    "invite": roles.INVITE,
    "change_invitation": roles.CHANGE_INVITATION,
    "export": roles.EXPORT,
    "erase": roles.ERASE,
    "see_mail": roles.SEE_MAIL,
    "resend_mail": roles.RESEND_MAIL,
}


@dataclass(frozen=True)
class Link:
    url: str
    label: str
    current: bool = False


def navigation(request: HttpRequest) -> dict[str, Any]:
    has_perms = request.user.has_perms
    main, more = (
        {reverse(f"admin:{name}"): str(label) for name, label, needed in entries if has_perms(needed)}
        for entries in (MAIN, MORE)
    )
    # Every address lies under the home page's.
    within = [url for url in main | more if request.path.startswith(url) and url != reverse("admin:index")]
    current = max(within, key=len, default=request.path)
    return {
        "main_links": [Link(url, label, url == current) for url, label in main.items()],
        "more_links": [Link(url, label) for url, label in more.items()],
        "may": {ability: has_perms(needed) for ability, needed in ABILITIES.items()},
    }
