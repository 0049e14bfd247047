"""Format 1 wrote a follow-up's answers over the accepted ones. They move into proposals, and the accepted come back.

The form app's tables are those of whichever migrations it has applied. The next start joins proposals that overlap.
"""

import secrets
from datetime import date
from importlib import import_module
from typing import Any

from django.apps import apps as installed_apps
from django.db import migrations

STATES = {"noted": "planned", "open": "open", "answered": "answered", "closed": "closed"}


def follow_ups_become_proposals(apps: Any, schema_editor: Any) -> None:
    proposals = apps.get_model("onboarding", "Proposal")
    proposals.objects.bulk_create(
        (
            proposals(
                case_id=old.case_id,
                code=old.code,
                keys=old.keys,
                due=old.due,
                state=STATES[old.state],
                asked=old.state != "noted",
                created_at=old.created_at,
            )
            for old in apps.get_model("onboarding", "FollowUp").objects.order_by("pk")
        ),
        batch_size=500,
    )
    for case in list(apps.get_model("onboarding", "Case").objects.exclude(unaccepted={})):
        for key, since in case.unaccepted.items():
            _take_back(apps, case, key, since)


def _take_back(apps: Any, case: Any, key: str, since: int) -> None:
    form = import_module(f"{installed_apps.get_app_config('form').name}.form_schema").FORM
    # The form may be edited in the same upgrade, so its tables may have either name.
    names = [key, *(new for new, field in form.fields.items() if field.renamed_from == key)]
    changes = case.changes.filter(key=key, revision__gte=since).order_by("revision")
    accepted = changes[0].earlier
    if form.roles.get("letter") in names and case.events.filter(kind="letter_reissued", revision__gte=since).exists():
        accepted = None
    for name in names:
        if swapped := _swap_rows(apps, case, name, accepted) or _swap_answer(apps, case, name, accepted):
            proposal = _holder(case, key)
            proposal.answers[key], row_ids = swapped
            proposal.row_ids |= {key: row_ids} if row_ids else {}
            proposal.save()
            changes.update(state="proposed" if case.state == "approved" else "cancelled")
            return


def _holder(case: Any, key: str) -> Any:
    """An answer that was opened only by depending on another gets a proposal of its own."""
    if case.state != "approved":
        return case.proposals.get_or_create(state="cancelled", defaults={"keys": list(case.unaccepted)})[0]
    asking = [found for found in case.proposals.filter(state__in=["open", "answered"]) if key in found.keys]
    return asking[0] if asking else case.proposals.create(keys=[key], state="open", asked=True)


def _swap_answer(apps: Any, case: Any, key: str, accepted: Any) -> tuple[Any, list[str]] | None:
    model = apps.get_model("form", "Answers")
    if key not in {field.name for field in model._meta.fields}:
        return None
    row = model.objects.filter(case=case.pk)
    proposed = row.values_list(key, flat=True).get()
    row.update(**{key: accepted})
    return _as_answer(proposed), []


def _swap_rows(apps: Any, case: Any, key: str, accepted: Any) -> tuple[Any, list[str]] | None:
    model = apps.all_models["form"].get(key.replace("_", "") + "row")
    if model is None:
        return None
    cells = [field.name for field in model._meta.fields if field.name not in ("id", "case", "position", "row_id")]
    rows = model.objects.filter(case=case.pk).order_by("position")
    proposed = list(rows.values("row_id", *cells))
    rows.delete()
    for position, row in enumerate(accepted or []):
        kept = {cell: value for cell, value in row.items() if cell in cells}
        model.objects.create(case_id=case.pk, position=position, row_id=secrets.token_hex(6), **kept)
    answer = [{cell: _as_answer(row[cell]) for cell in cells if row[cell] is not None} for row in proposed]
    return answer or None, [row["row_id"] for row in proposed]


def _as_answer(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else value


def flags_follow(apps: Any, schema_editor: Any) -> None:
    """A proposal speaks for its own answers. A different start date that HR only noted is still to be settled."""
    flags = apps.get_model("onboarding", "Flag").objects
    flags.filter(code="follow_up_answer").delete()
    unsettled = flags.filter(code="start_date_changed").exclude(case__state="withdrawn")
    unsettled.update(resolution="", resolved_by="", resolved_at=None)


class Migration(migrations.Migration):
    dependencies = [("onboarding", "0002_proposals")]

    operations = [migrations.RunPython(follow_ups_become_proposals), migrations.RunPython(flags_follow)]
