from datetime import date

from django import template
from django.conf import settings

from onboarding.taiwan import dates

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
