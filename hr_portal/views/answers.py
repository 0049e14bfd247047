"""One answer's own page: correcting, uploading, waiving, and its earlier values."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from hr_portal import roles
from hr_portal.clearance import Clearance
from hr_portal.pages import actor_of, page
from hr_portal.review.corrections import CorrectionForm, correction_forms
from hr_portal.review.history import MOST_VERSIONS, value_at, versions
from hr_portal.review.values import Presenter, presenter_for
from hr_portal.views.doors import case_action, case_page, explained, seen_revision, to_case
from onboarding.models import Case
from onboarding.schema import MAX_FILE_BYTES, Field, File, Repeater, current_form
from onboarding.selectors.answers import case_file
from onboarding.services.answers import answer_restore, answers_write, row_write
from onboarding.services.audit import answer_reveal
from onboarding.services.documents import document_upload
from onboarding.services.errors import Refused, Stale
from onboarding.services.review import item_require, item_waive
from onboarding.services.standing import barrier


@case_page(roles.SEE_ANSWERS)
def answer(request: HttpRequest, case: Case, key: str) -> HttpResponse:
    clearance, file = Clearance.of(request), case_file(case)
    field = clearance.require(key)
    forms = correction_forms(file, field, clearance, request.POST)
    if request.method == "POST":
        if not request.user.has_perms(roles.REVIEW):
            raise PermissionDenied
        try:
            if _written(request, case, field, forms):
                return _saved(request, case, field)
        except Refused as refusal:
            messages.error(request, explained(refusal, case))
            if isinstance(field, Repeater) and case.changes.filter(key=key, revision__gt=seen_revision(request)):
                # Shown again as posted, the row's other cells would undo the newer ones at the next save.
                return redirect(request.path)
        # Some cells of a row may have been stored.
        case.refresh_from_db()
        file = case_file(case)
    presenter, answers = presenter_for(case, clearance), file.assessment.answers
    proofs = [proof for proof in current_form().files.values() if key in (proof.key, *proof.proves)]
    return page(
        request,
        "desk/case/answer.html",
        case.name,
        case=case,
        field=field,
        forms=forms,
        largest_file=MAX_FILE_BYTES,
        applies=key in file.assessment.shown,
        barred=barrier(case, actor_of(request), field),
        scans=[scan for proof in proofs if (scan := presenter.value(proof, answers.get(proof.key)))],
        versions=versions(field, file.stored.answers.get(key), presenter)[:MOST_VERSIONS],
    )


def _written(request: HttpRequest, case: Case, field: Field, forms: list[CorrectionForm]) -> bool:
    """False when there are errors to show."""
    actor, seen = actor_of(request), seen_revision(request)
    if upload := request.FILES.get("file"):
        # One byte too many is enough for the service to refuse it.
        content = upload.read(MAX_FILE_BYTES + 1)
        document_upload(case_id=case.pk, actor=actor, key=field.key, content=content, seen_revision=seen)
        return True
    if isinstance(field, File):
        raise Refused(_("Choose a file first."))
    form = next((form for form in forms if form.is_bound), None)
    if form is None:
        # The row that was posted is no longer there, or the list has filled up.
        raise Stale
    if not form.is_valid():
        return False
    if isinstance(field, Repeater):
        cells = None if "remove" in request.POST else form.changes()
        outcome = row_write(
            case_id=case.pk, actor=actor, key=field.key, row_id=form.row_id, data=cells, seen_revision=seen
        )
    else:
        outcome = answers_write(case_id=case.pk, actor=actor, data=form.changes(), seen_revision=seen)
    form.add_problems(outcome.rejected)
    return not outcome.rejected


@case_action(roles.SEE_ANSWERS)
def reveal(request: HttpRequest, case: Case, key: str) -> HttpResponse:
    """A piece of a page: the answer in full, now or at the revision named."""
    clearance = Clearance.of(request)
    field = clearance.require(key)
    stored = answer_reveal(case_id=case.pk, actor=actor_of(request), key=key)
    value = value_at(field, stored, Presenter(case, clearance, {}, reveal=True), seen_revision(request))
    return TemplateResponse(request, "desk/parts/value.html", {"value": value})


@case_action(roles.REVIEW)
def restore(request: HttpRequest, case: Case, change_id: int) -> HttpResponse:
    change = get_object_or_404(case.changes, pk=change_id)
    field = Clearance.of(request).require(change.key)
    answer_restore(change=change, actor=actor_of(request), seen_revision=seen_revision(request))
    return _saved(request, case, field)


@case_action(roles.REVIEW)
def waive(request: HttpRequest, case: Case, key: str) -> HttpResponse:
    field, actor, seen = Clearance.of(request).require(key), actor_of(request), seen_revision(request)
    if "lift" in request.POST:
        item_require(case_id=case.pk, actor=actor, key=key, seen_revision=seen)
    else:
        item_waive(case_id=case.pk, actor=actor, key=key, reason=request.POST.get("reason", ""), seen_revision=seen)
    return _saved(request, case, field)


def _saved(request: HttpRequest, case: Case, field: Field) -> HttpResponse:
    messages.success(request, _("“%(label)s” is saved.") % {"label": field.label})
    return to_case(case)
