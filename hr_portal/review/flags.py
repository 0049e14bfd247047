"""Flags as one user may see them."""

from collections.abc import Iterable, Sequence

from django.http import HttpRequest
from django.utils.translation import gettext as _

from hr_portal import roles
from hr_portal.clearance import Clearance
from onboarding.models import Case, Flag
from onboarding.services.errors import Refused


def attach_open_flags(request: HttpRequest, cases: Sequence[Case]) -> None:
    """Give each case of a list its `open_flags`, in one query."""
    by_case: dict[int, list[Flag]] = {case.pk: [] for case in cases}
    if request.user.has_perms(roles.SEE_ANSWERS):
        clearance = Clearance.of(request)
        for flag in Flag.objects.filter(case__in=list(by_case), resolved_at=None).select_related("other_case"):
            if clearance.covers_key(flag.key):
                by_case[flag.case_id].append(flag)
    for case in cases:
        case.open_flags = by_case[case.pk]  # type: ignore[attr-defined]


def any_withheld(flags: Iterable[Flag], clearance: Clearance) -> bool:
    """Whether one waits for somebody who may see it."""
    return not clearance.covers_keys(flag.key for flag in flags if not flag.resolved_at)


def require_none_withheld(flags: Iterable[Flag], clearance: Clearance) -> None:
    """Before a decision, since the service's own refusal would name the flag."""
    if any_withheld(flags, clearance):
        raise Refused(_("A flag on a restricted item can only be resolved by a manager."))
