"""Keeps a case's follow-ups in step with its answers, as part of an edit."""

from typing import TYPE_CHECKING

from onboarding.models import UNLOCKING, Case, EventKind, FollowUp, FollowUpState
from onboarding.schema import FollowUpRule, current_form
from onboarding.schema.conditions import Scope

if TYPE_CHECKING:
    from onboarding.services.editing import Edit


def follow_ups_note(case: Case, answers: Scope) -> list[FollowUp]:
    """Replace the follow-ups that nobody was asked for yet with those that the form's rules give now.

    The deadlines of the others follow the date that they count from, such as a postponed start.
    """
    case.follow_ups.filter(state=FollowUpState.NOTED).delete()
    earlier, noted = list(case.follow_ups.all()), []
    for rule in current_form().follow_ups:
        own, due = [found for found in earlier if found.code == rule.code], rule.due(answers)
        if asked := [found.pk for found in own if found.state in UNLOCKING]:
            if rule.due_from not in (*rule.unlocks, *case.unaccepted):
                case.follow_ups.filter(pk__in=asked).update(due=due)
        elif _is_owed(case, rule, answers, closed=own):
            noted.append(FollowUp(case=case, code=rule.code, keys=list(rule.unlocks), due=due))
    return FollowUp.objects.bulk_create(noted)


def _is_owed(case: Case, rule: FollowUpRule, answers: Scope, closed: list[FollowUp]) -> bool:
    """A promise is chased once. A renewal comes round again with each new date, until the person leaves."""
    due = rule.due(answers)
    settled = any(rule.opens_on_approval or found.due == due for found in closed)
    return rule.when.holds(answers) and not settled and not (due and case.left_on and due > case.left_on)


def follow_edit(edit: "Edit", answers: Scope) -> None:
    """Of an approved case. What a follow-up asks for counts only once HR has accepted it; the rest counts at once."""
    waived = {key for event in edit.events if event.kind == EventKind.WAIVED for key in event.detail["keys"]}
    for follow_up in edit.case.follow_ups.filter(state__in=UNLOCKING):
        keys = set(edit.form.with_dependants(follow_up.keys))
        _hold(edit, keys)
        if keys.intersection(edit.case.missing):
            follow_up.state = FollowUpState.OPEN
        elif keys & {*edit.earlier, *waived} and keys & edit.case.unaccepted.keys():
            follow_up.state = FollowUpState.ANSWERED if _is_answered(edit, follow_up, answers) else FollowUpState.OPEN
        follow_up.save(update_fields=["state"])
    if edit.changed.difference(edit.case.unlocked):
        follow_ups_note(edit.case, answers)


def _hold(edit: "Edit", keys: set[str]) -> None:
    """HR's own entries wait too. They come a field at a time, and payroll must not get half of a new account."""
    case, written = edit.case, [key for key in edit.earlier if key in keys]
    # As when a new letter takes the place of the signed one.
    only_cleared_by_hr = edit.actor.is_staff and edit.stored.answers.keys().isdisjoint(written)
    if not (only_cleared_by_hr and keys.isdisjoint(case.unaccepted)):
        case.unaccepted = dict.fromkeys(written, edit.revision) | case.unaccepted


def _is_answered(edit: "Edit", follow_up: FollowUp, answers: Scope) -> bool:
    """Not by putting it off again, nor by HR's correcting a part of what the hire has yet to send."""
    if any(r.code == follow_up.code and r.opens_on_approval and r.when.holds(answers) for r in edit.form.follow_ups):
        return False
    by_hire = not edit.actor.is_staff or follow_up.state == FollowUpState.ANSWERED
    return by_hire or edit.case.unaccepted.keys() >= set(follow_up.keys)
