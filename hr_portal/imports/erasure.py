"""A list that waits to be confirmed leads to no case, so erasure would not find a person's row in it."""

from hr_portal.imports.models import Import
from hr_portal.imports.services import batch_rows
from onboarding.crypto.cipher import DecryptionError
from onboarding.models import Case
from onboarding.services.invitations import Invitation


def on_case_erasing(*, case: Case, **_signal: object) -> None:
    for staged in Import.objects.select_for_update().filter(confirmed_at=None):
        try:
            _remove_rows(staged, case)
        except DecryptionError:
            # Nobody could confirm it, and it must not prevent the erasure.
            staged.delete()


def _remove_rows(staged: Import, case: Case) -> None:
    theirs: list[int] = []
    for batch in staged.batches.all():
        rows = batch_rows(batch)
        if found := [row.number for row in rows if _invites(row.invitation, case)]:
            theirs += found
            batch.rows = [packed for packed, row in zip(batch.rows, rows, strict=True) if row.number not in found]
            batch.save()
            if not batch.rows:
                batch.delete()
    if theirs:
        staged.rows -= len(theirs)
        staged.skipped_rows = [number for number in staged.skipped_rows if number not in theirs]
        staged.erased_rows = sorted([*staged.erased_rows, *theirs])
        staged.save()
        if not staged.rows:
            staged.delete()


def _invites(invitation: Invitation, case: Case) -> bool:
    """By name and date too, since HR may have corrected the address."""
    same_hire = (invitation.name, invitation.start_date) == (case.name, case.start_date)
    return same_hire or invitation.email.lower() == case.email.lower()
