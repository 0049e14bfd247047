"""Bringing every case into line with a form that was edited."""

from collections.abc import Mapping

from onboarding.actors import SYSTEM
from onboarding.contract import schema_version
from onboarding.models import WITH_HIRE, Case, Change, Document, EventKind, Flag, FollowUp, Remark
from onboarding.schema import Field, current_form
from onboarding.services.editing import editing


def form_change_apply() -> None:
    """Case by case, so that it carries on where it was interrupted."""
    form = current_form()
    renamed = _renamed(form.fields)
    # A file that outlasts its case would no longer be known as one that the law keeps.
    for old, new in renamed.items():
        Document.objects.filter(key=old, case__erased_at__isnull=False).update(key=new)
    outdated = Case.objects.filter(erased_at=None).exclude(schema_version=schema_version())
    for case_id in list(outdated.values_list("pk", flat=True)):
        with editing(case_id, SYSTEM) as edit:
            case = edit.case
            _rename_keys(case, renamed)
            for key, repeater in form.repeaters.items():
                _rename_cells(case, key, _renamed(repeater.by_key))
            # What was complete when it was submitted stays so.
            excused = [] if case.state in WITH_HIRE else [k for k in edit.assess().missing if k not in case.missing]
            case.waived = form.ordered([*case.waived, *excused])
            edit.record(EventKind.FORM_CHANGED, keys=excused)


def _renamed(fields: Mapping[str, Field]) -> dict[str, str]:
    """From the old key to the new, unless another field has taken the old one."""
    return {old: key for key, field in fields.items() if (old := field.renamed_from) and old not in fields}


def _rename_keys(case: Case, renamed: dict[str, str]) -> None:
    for old, new in renamed.items():
        for model in (Change, Document, Flag, Remark):
            model._default_manager.filter(case=case, key=old).update(key=new)
    for follow_up in FollowUp.objects.filter(case=case) if renamed else []:
        follow_up.keys = [renamed.get(key, key) for key in follow_up.keys]
        follow_up.save()
    for name in ("missing", "unlocked", "waived"):
        setattr(case, name, [renamed.get(key, key) for key in getattr(case, name)])
    for name in ("returned", "unaccepted"):
        setattr(case, name, {renamed.get(key, key): value for key, value in getattr(case, name).items()})


def _rename_cells(case: Case, key: str, renamed: dict[str, str]) -> None:
    """In a repeater's earlier rows. The migration has moved the present ones."""
    for change in case.changes.filter(key=key, earlier__isnull=False) if renamed else []:
        change.earlier = [{renamed.get(cell, cell): value for cell, value in row.items()} for row in change.earlier]
        change.save(update_fields=["earlier"])
