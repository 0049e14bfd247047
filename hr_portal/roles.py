"""What each page asks of its user, and the ready-made groups that have it."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

SEE_PROGRESS = ("onboarding.view_case",)
SEE_ANSWERS = (*SEE_PROGRESS, "onboarding.view_answers")
SEE_RESTRICTED = (*SEE_ANSWERS, "onboarding.view_restricted")
REVIEW = (*SEE_ANSWERS, "onboarding.review_case")
# Whoever holds a hire's link may read what the hire reads, so reviewers have neither of these.
INVITE = (*SEE_PROGRESS, "onboarding.add_case")
CHANGE_INVITATION = (*SEE_ANSWERS, "onboarding.change_case")
EXPORT = (*SEE_ANSWERS, "onboarding.export_case")
ERASE = (*SEE_ANSWERS, "onboarding.erase_case")
# The person is owed all of it, restricted answers too.
COPY_FOR_PERSON = (*ERASE, *EXPORT, *SEE_RESTRICTED)
SEE_MAIL = (*SEE_PROGRESS, "mail.view_mail")
RESEND_MAIL = (*SEE_MAIL, "mail.change_mail")
WORD_LETTER = ("onboarding.change_lettertemplate",)
KEEP_CLOSURES = ("onboarding.change_closure",)
# The log cannot hide that a restricted answer was written.
SEE_EVENTS = (*SEE_RESTRICTED, "onboarding.view_event")
SEE_PUSHES = ("a2a_api.view_push",)

MANAGER, REVIEWER, VIEWER = "人資主管 Manager", "審核人員 Reviewer", "檢視人員 Viewer"
ROLES = {
    MANAGER: {
        *REVIEW,
        *INVITE,
        *CHANGE_INVITATION,
        *EXPORT,
        *ERASE,
        *RESEND_MAIL,
        *WORD_LETTER,
        *KEEP_CLOSURES,
        *SEE_EVENTS,
        *SEE_PUSHES,
        "a2a_api.change_push",
        "auth.add_user",
        "auth.change_user",
        "auth.view_user",
    },
    REVIEWER: {*REVIEW, *RESEND_MAIL},
    VIEWER: {*SEE_PROGRESS},
}


def roles_create(*, using: str, **signal: Any) -> None:
    """After each migration. A group that exists is left alone, so that what an employer took away stays away."""
    lacking = ROLES.keys() - Group.objects.using(using).values_list("name", flat=True)
    if not lacking:
        return
    # Each app's permissions are made when its own turn comes, which may be later than this.
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0, using=using)
    known = Permission.objects.using(using).select_related("content_type")
    for name in sorted(lacking):
        group, _created = Group.objects.using(using).get_or_create(name=name)
        group.permissions.set(permission for permission in known if full_name(permission) in ROLES[name])


def full_name(permission: Permission) -> str:
    return f"{permission.content_type.app_label}.{permission.codename}"
