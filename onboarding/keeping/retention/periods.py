"""The day on which each thing is erased."""

from calendar import isleap
from datetime import date, datetime, timedelta

from django.conf import settings
from django.utils import timezone

from onboarding.models import Case, Document, State
from onboarding.schema import current_form

# 勞基法§7, 勞保條例§10 and 勞退條例§21 count from leaving, not from collection.
YEARS_AFTER_LEAVING = 5


def case_expiry(case: Case) -> date | None:
    """None while the person is being onboarded or is employed."""
    if case.left_on:
        return _day_after_years(case.left_on, YEARS_AFTER_LEAVING)
    if case.state == State.WITHDRAWN and case.decided_at:
        return _days_after(case.decided_at, settings.BAODAO_WITHDRAWN_DAYS)
    return None


def scan_expiry(case: Case, document: Document) -> date | None:
    """Of a copy of an identity document. None if it is kept with the case, or is still to be checked."""
    asked_again = document.key in case.unlocked or document.key in case.unaccepted
    if not (settings.BAODAO_SCAN_DAYS and case.state == State.APPROVED and case.decided_at) or asked_again:
        return None
    return _days_after(max(case.decided_at, document.created_at), settings.BAODAO_SCAN_DAYS)


def held_until(document: Document) -> date | None:
    """When a file that the law keeps for years of its own may go. None for any other file."""
    field = current_form().files.get(document.key)
    if not (field and field.kept_years):
        return None
    return _day_after_years(timezone.localdate(document.created_at), field.kept_years)


def is_held(document: Document) -> bool:
    until = held_until(document)
    return until is not None and until > timezone.localdate()


def law_requires_keeping(case: Case) -> bool:
    """Whether the person is or was employed, and a period set by law is still running."""
    if case.erased_at is None and case.left_on is None:
        return case.state == State.APPROVED
    if case.erased_at is None and (expiry := case_expiry(case)) and expiry > timezone.localdate():
        return True
    return any(map(is_held, case.documents.all()))


def _days_after(moment: datetime, days: int) -> date:
    return timezone.localdate(moment) + timedelta(days=days)


def _day_after_years(day: date, years: int) -> date:
    year = day.year + years
    if (day.month, day.day) == (2, 29) and not isleap(year):
        return date(year, 3, 1)
    return day.replace(year=year) + timedelta(days=1)
