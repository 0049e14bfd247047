"""Asking the hire of an approved case for more, and accepting it."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hr_portal import roles
from hr_portal.clearance import Clearance
from hr_portal.forms import DayField, DeskForm
from hr_portal.pages import actor_of
from hr_portal.review.flags import require_none_withheld
from hr_portal.views.doors import case_action, done_and_mailed, seen_revision, to_case
from onboarding.models import Case, FollowUp
from onboarding.schema import current_form
from onboarding.services.errors import LONGEST_REMARK
from onboarding.services.follow_ups import follow_up_ask, follow_up_close, follow_up_open


class FollowUpForm(DeskForm):
    due = DayField(label=gettext_lazy("Needed by"), required=False)
    note = forms.CharField(label=gettext_lazy("Note to the hire (optional)"), required=False, max_length=LONGEST_REMARK)


@case_action(roles.REVIEW)
def open_follow_up(request: HttpRequest, case: Case) -> HttpResponse:
    keys = [field.key for field in map(Clearance.of(request).require, request.POST.getlist("keys"))]
    follow_up_open(case_id=case.pk, actor=actor_of(request), keys=keys, **FollowUpForm(request.POST).accepted())
    return _asked(request, case)


@case_action(roles.REVIEW)
def ask(request: HttpRequest, case: Case, follow_up_id: int) -> HttpResponse:
    follow_up_ask(follow_up=_follow_up(request, case, follow_up_id), actor=actor_of(request))
    return _asked(request, case)


@case_action(roles.REVIEW)
def close(request: HttpRequest, case: Case, follow_up_id: int) -> HttpResponse:
    follow_up = _follow_up(request, case, follow_up_id)
    flags = case.flags.filter(key__in=current_form().with_dependants(follow_up.keys))
    require_none_withheld(flags, Clearance.of(request))
    follow_up_close(follow_up=follow_up, actor=actor_of(request), seen_revision=seen_revision(request))
    messages.success(request, _("The follow-up is closed, and its answers count from now on."))
    return to_case(case)


def _follow_up(request: HttpRequest, case: Case, follow_up_id: int) -> FollowUp:
    follow_up = get_object_or_404(case.follow_ups, pk=follow_up_id)
    if not Clearance.of(request).covers_keys(follow_up.keys):
        raise PermissionDenied
    return follow_up


def _asked(request: HttpRequest, case: Case) -> HttpResponse:
    done_and_mailed(request, _("The follow-up is open."))
    return to_case(case)
