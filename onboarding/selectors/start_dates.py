from datetime import date

from onboarding.models import Case
from onboarding.schema.conditions import Scope


def wished_start_date(case: Case, answers: Scope) -> date | None:
    """The hire's answer, where it is not the case's date."""
    wishes = (answers[key] for key, own in case.fixed_answers.items() if answers.get(key, own) != own)
    return next(map(date.fromisoformat, wishes), None)
