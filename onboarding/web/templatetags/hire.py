from datetime import date

from django import template
from django.conf import settings

from onboarding.models import Case, EventKind
from onboarding.selectors.start_dates import wished_start_date
from onboarding.taiwan import dates
from onboarding.web.controls import Control

register = template.Library()


@register.simple_tag
def employer() -> str:
    return settings.BAODAO_EMPLOYER


@register.simple_tag
def hr_email() -> str:
    return settings.BAODAO_HR_EMAIL


@register.filter
def has_passed(day: date) -> bool:
    return day < dates.today()


@register.filter
def is_wish(control: Control, case: Case) -> bool:
    return wished_start_date(case, control.scope) is not None and control.name in case.fixed_answers


@register.filter
def has_new_letter(case: Case) -> bool:
    return case.letter_signed_at is None and case.events.filter(kind=EventKind.LETTER_REISSUED).exists()
