"""What is still owed after approval. The case stays approved, and new values count once HR accepts them."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Q
from django.utils.translation import gettext as _

from onboarding.actors import Actor
from onboarding.models import UNLOCKING, Case, CoreFlag, EventKind, FollowUp, FollowUpState, State
from onboarding.schema import Role
from onboarding.schema.traits import SIGNING
from onboarding.services.editing import Edit, editing
from onboarding.services.errors import Refused
from onboarding.services.owing import follow_ups_note
from onboarding.services.standing import require_askable

# The hire may sign in the other way this time, and a new account may be at another bank.
ASKED_TOGETHER = (SIGNING, (Role.BANK_CODE, Role.ACCOUNT))


def follow_ups_open_on_approval(edit: Edit) -> None:
    automatic = {rule.code for rule in edit.form.follow_ups if rule.opens_on_approval}
    for follow_up in follow_ups_note(edit.case, edit.assess().answers):
        if follow_up.code in automatic:
            _open(edit, follow_up)


def follow_up_open(
    *, case_id: int, actor: Actor, keys: Sequence[str], due: date | None = None, note: str = ""
) -> FollowUp:
    """Ask the hire of an approved case for these fields again."""
    with editing(case_id, actor) as edit:
        edit.require_state(State.APPROVED)
        return follow_up_start(edit, keys, due, note)


def follow_up_start(edit: Edit, keys: Sequence[str], due: date | None, note: str = "") -> FollowUp:
    for together in map(edit.form.keys_of, ASKED_TOGETHER):
        if not set(together).isdisjoint(keys):
            keys = [*keys, *together]
    if not (keys := edit.form.ordered(keys)):
        raise Refused(_("Choose at least one item."))
    for key in keys:
        require_askable(edit.case, edit.form.fields[key])
    return _open(edit, FollowUp(case=edit.case, keys=keys, due=due), note)


def follow_up_ask(*, follow_up: FollowUp, actor: Actor, note: str = "") -> FollowUp:
    """Open one that was only noted, such as a permit's renewal."""
    with editing(follow_up.case_id, actor) as edit:
        edit.require_state(State.APPROVED)
        if (noted := edit.case.follow_ups.filter(pk=follow_up.pk, state=FollowUpState.NOTED).first()) is None:
            raise Refused(_("This follow-up has already been opened or closed."))
        return _open(edit, noted, note)


def follow_up_close(*, follow_up: FollowUp, actor: Actor, seen_revision: int) -> Case:
    """Accept whatever the hire gave, and lock the fields again."""
    with editing(follow_up.case_id, actor, seen_revision=seen_revision) as edit:
        edit.require_state(State.APPROVED)
        case = edit.case
        # One that was only noted asked for nothing. Whatever waits in its fields belongs to another.
        was_asked = case.follow_ups.filter(pk=follow_up.pk, state__in=UNLOCKING).exists()
        keys = edit.form.with_dependants(follow_up.keys) if was_asked else []
        if lacking := [edit.form.fields[key].label for key in keys if key in case.missing]:
            message = _("These are still missing: %(labels)s. Wait for them, fill them in, or waive them.")
            raise Refused(message % {"labels": _(", ").join(lacking)})
        if not case.unaccepted.keys().isdisjoint(keys):
            _require_flags_resolved(case, keys)
        edit.drop_hidden(keys)
        case.follow_ups.filter(pk=follow_up.pk).update(state=FollowUpState.CLOSED)
        case.unaccepted = {key: since for key, since in case.unaccepted.items() if key not in keys}
        follow_ups_note(case, edit.assess().answers)
        _unlock(edit)
        edit.record(EventKind.FOLLOW_UP_CLOSED, keys=follow_up.keys, code=follow_up.code)
    return case


def _require_flags_resolved(case: Case, keys: Sequence[str]) -> None:
    """As approval does: a new account that another case shares must not reach payroll unseen."""
    flags = case.flags.filter(Q(key__in=keys) | Q(code=CoreFlag.AGENT_UNCONFIRMED), resolved_at=None)
    if unresolved := [str(flag) for flag in flags.exclude(code=CoreFlag.FOLLOW_UP_ANSWER)]:
        raise Refused(_("Resolve each flag before accepting: %(flags)s") % {"flags": _("; ").join(unresolved)})


def _open(edit: Edit, follow_up: FollowUp, note: str = "") -> FollowUp:
    follow_up.state = FollowUpState.OPEN
    follow_up.save()
    edit.case.waived = [key for key in edit.case.waived if key not in follow_up.keys]
    _unlock(edit)
    edit.record(EventKind.FOLLOW_UP_OPENED, remarks={"": note}, keys=follow_up.keys, code=follow_up.code)
    return follow_up


def _unlock(edit: Edit) -> None:
    unlocking = edit.case.follow_ups.filter(state__in=UNLOCKING)
    edit.case.unlocked = edit.form.with_dependants(key for follow_up in unlocking for key in follow_up.keys)
