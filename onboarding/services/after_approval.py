"""What a write to an approved case does to its follow-ups, as part of the edit."""

from typing import TYPE_CHECKING

from onboarding.models import UNLOCKING, FollowUpState
from onboarding.schema.conditions import Scope

if TYPE_CHECKING:
    from onboarding.services.editing import Edit


def hold_for_acceptance(edit: "Edit", answers: Scope) -> None:
    """What a follow-up asks for counts only once HR has accepted it.

    HR's own entries wait too, since they come a field at a time: payroll would pair a new account with the old bank.
    """
    case = edit.case
    put_off = {rule.code for rule in edit.form.follow_ups if rule.opens_on_approval and rule.when.holds(answers)}
    for follow_up in case.follow_ups.filter(state__in=UNLOCKING):
        keys = set(edit.form.with_dependants(follow_up.keys))
        written = [key for key in edit.earlier if key in keys]
        # As when a new letter takes the place of the signed one.
        only_cleared_by_hr = edit.actor.is_staff and edit.stored.answers.keys().isdisjoint(written)
        if not written or (only_cleared_by_hr and keys.isdisjoint(case.unaccepted)):
            continue
        case.unaccepted = dict.fromkeys(written, edit.revision) | case.unaccepted
        answered = keys.isdisjoint(case.missing) and follow_up.code not in put_off
        follow_up.state = FollowUpState.ANSWERED if answered else FollowUpState.OPEN
        follow_up.save()


def move_deadlines(edit: "Edit", answers: Scope) -> None:
    """They follow the date that they count from, such as a postponed start, unless that date is being asked for."""
    for rule in edit.form.follow_ups:
        if rule.due_from in edit.changed and rule.due_from not in edit.case.unlocked:
            owed = edit.case.follow_ups.filter(code=rule.code).exclude(state=FollowUpState.CLOSED)
            owed.update(due=rule.due(answers))
