"""Finds cases that share an ID number or a bank account, by keyed hash. Two people can lawfully share either."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from onboarding.crypto.cipher import keyed_hashes
from onboarding.models import Case, CoreFlag, Flag
from onboarding.schema import Role, current_form
from onboarding.schema.conditions import Scope
from onboarding.taiwan.text import fold
from onboarding.transactions import serialise

# By the case's column: the flag, and the roles whose answers are hashed. The flag stands beside the last.
MATCHES = {
    "id_hash": (CoreFlag.DUPLICATE_ID, (Role.ID_NUMBER,)),
    "account_hash": (CoreFlag.SHARED_ACCOUNT, (Role.BANK_CODE, Role.ACCOUNT)),
}
# A number that very many cases share is a placeholder, and flagging every pair would never end.
MOST_TWINS = 20


def cases_with_id_number(text: str) -> QuerySet[Case]:
    return Case.objects.filter(id_hash__in=_hashes("id_hash", [fold(text).upper()]))


def hashes_of(column: str, answers: Scope) -> list[str]:
    """One a key, of which the first is stored. An unanswered number has the empty hash."""
    keys = [current_form().roles.get(role, "") for role in MATCHES[column][1]]
    return _hashes(column, [answers.get(key, "") for key in keys]) if keys[-1] in answers else [""]


def match(case: Case, answers: Scope) -> Iterator[tuple[list[Flag], list[Flag]]]:
    """Set the case's hashes. For each that changed, give the flags raised and cleared, on both sides."""
    for column, (code, roles) in MATCHES.items():
        if getattr(case, column) in hashes_of(column, answers):
            continue
        # Otherwise two cases that save one number at the same moment would each miss the other.
        serialise("duplicates")
        # Again, since a key may have been added during the wait.
        hashes, key = hashes_of(column, answers), current_form().roles.get(roles[-1], "")
        setattr(case, column, hashes[0])
        pairs = Flag.objects.filter(Q(case=case) | Q(other_case=case), code=code)
        if cleared := list(pairs):
            pairs.delete()
        twins = Case.objects.filter(**{f"{column}__in": hashes}).exclude(pk=case.pk).order_by("-pk")
        raised = [
            Flag(case_id=one, other_case_id=other, code=code, key=key)
            for twin in (twins.values_list("pk", flat=True)[:MOST_TWINS] if key in answers else [])
            for one, other in ((case.pk, twin), (twin, case.pk))
        ]
        yield Flag.objects.bulk_create(raised), cleared


def _hashes(column: str, values: list[str]) -> list[str]:
    return keyed_hashes(column, " ".join(values).encode(errors="replace"))
