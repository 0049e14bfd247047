"""Flags as one user may see them."""

from collections.abc import Sequence

from django.http import HttpRequest

from hr_portal import roles
from hr_portal.clearance import Clearance
from onboarding.models import Case, Flag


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
