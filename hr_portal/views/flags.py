"""Resolving a flag, and the two cases of a duplicate side by side."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from hr_portal import roles
from hr_portal.clearance import Clearance
from hr_portal.pages import actor_of, page
from hr_portal.review.values import Value, presenter_for
from hr_portal.views.doors import case_action, case_page, to_case
from onboarding import selectors
from onboarding.models import Case, Flag, Resolution
from onboarding.schema import Field, Role, current_form
from onboarding.services.errors import Refused
from onboarding.services.flags import flag_resolve

TELLING_ROLES = (Role.NAME, Role.BIRTHDAY, Role.ID_NUMBER, Role.MOBILE, Role.EMAIL)


@dataclass(frozen=True)
class Comparison:
    field: Field
    values: list[Value]
    same: bool


@case_page(roles.SEE_ANSWERS)
def compare(request: HttpRequest, case: Case, flag_id: int) -> HttpResponse:
    flag, clearance, form = _flag(request, case, flag_id), Clearance.of(request), current_form()
    if flag.other_case is None:
        raise Http404
    pair = [case, flag.other_case]
    scans = {key: file for key, file in form.files.items() if flag.key in file.proves}
    keys = [flag.key, *scans, *(key for file in scans.values() for key in file.proves)]
    keys += [key for role, key in form.roles.items() if role in TELLING_ROLES]
    answers = [clearance.answers(file.assessment.answers) for file in selectors.case_files(pair)]
    presenters = [presenter_for(one, clearance) for one in pair]
    comparisons = [
        Comparison(field, [p.value(field, v) for p, v in zip(presenters, stored, strict=True)], stored[0] == stored[1])
        for field in clearance.fields(keys)
        if (stored := [one.get(field.key) for one in answers]) != [None, None]
    ]
    return page(request, "desk/case/compare.html", case.name, case=case, flag=flag, pair=pair, comparisons=comparisons)


@case_action(roles.REVIEW)
def resolve(request: HttpRequest, case: Case, flag_id: int) -> HttpResponse:
    if not case.flags.filter(pk=flag_id).exists():
        raise Refused(_("This flag has been cleared meanwhile."))
    flag = _flag(request, case, flag_id)
    if (chosen := request.POST.get("resolution", "")) not in Resolution.values:
        raise Refused(_("Choose what you found."))
    note = request.POST.get("note", "")
    flag_resolve(flag=flag, actor=actor_of(request), resolution=Resolution(chosen), note=note)
    messages.success(request, _("The flag is resolved, in your name."))
    return to_case(case)


def _flag(request: HttpRequest, case: Case, flag_id: int) -> Flag:
    flag = get_object_or_404(case.flags.select_related("other_case"), pk=flag_id)
    if not Clearance.of(request).covers_key(flag.key):
        raise Http404
    return flag
