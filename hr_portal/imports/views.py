from collections.abc import Callable
from functools import wraps

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from hr_portal.exports.formats import Format, write_table
from hr_portal.imports import limits, services
from hr_portal.imports.columns import COLUMNS
from hr_portal.imports.models import Import
from hr_portal.imports.roster import Fault, roster_read
from hr_portal.pages import actor_of, page
from onboarding.services.invitations import Invitation
from onboarding.taiwan import dates

MOST_FAULTS_SHOWN = 200

may_invite = permission_required("onboarding.add_case", raise_exception=True)


def own_import(view: Callable[[HttpRequest, Import], HttpResponse]) -> Callable[..., HttpResponse]:
    """A preview shows pay, so it is for its uploader alone."""

    @wraps(view)
    def found(request: HttpRequest, pk: int) -> HttpResponse:
        if staged := Import.objects.filter(pk=pk, actor_id=request.user.pk).first():
            return view(request, staged)
        return page(request, "imports/gone.html", _("Invite from a spreadsheet"), status=404)

    return found


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("List of hires (XLSX or CSV)"),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt"}),
    )


@may_invite
@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    faults: list[Fault] = []
    if form.is_valid():
        roster = roster_read(form.cleaned_data["file"].read())
        if not (faults := roster.faults):
            return redirect("admin:import_detail", services.import_stage(roster=roster, actor=actor_of(request)).pk)
    return page(
        request,
        "imports/upload.html",
        _("Invite from a spreadsheet"),
        form=form,
        faults=faults[:MOST_FAULTS_SHOWN],
        fault_count=len(faults),
        columns=COLUMNS,
        most_hires=f"{limits.MOST_HIRES:,}",
        most_megabytes=limits.MOST_MEGABYTES,
        recent=Import.objects.filter(actor_id=request.user.pk).order_by("-pk")[:5],
    )


@may_invite
@require_GET
def template(request: HttpRequest, format: str) -> HttpResponse:
    """Headings alone: a row of examples would get invited."""
    if format not in (Format.XLSX, Format.CSV):
        raise Http404
    title = _("List of hires")
    response = HttpResponse(
        write_table(Format(format), title, [column.label for column in COLUMNS], []), Format(format).media_type
    )
    response["Content-Disposition"] = content_disposition_header(True, f"{title}.{format}") or ""
    return response


@may_invite
@require_GET
@own_import
def detail(request: HttpRequest, staged: Import) -> HttpResponse:
    if staged.confirmed_at:
        title = _("Import finished") if staged.is_done else _("Inviting…")
        return page(request, "imports/progress.html", title, staged=staged)
    batches = Paginator(staged.batches.all(), 1).get_page(request.GET.get("page"))
    rows = [(row, _shown(row.invitation)) for batch in batches for row in services.batch_rows(batch)]
    title = _("Check before inviting")
    return page(request, "imports/preview.html", title, staged=staged, columns=COLUMNS, rows=rows, batches=batches)


@may_invite
@require_POST
@own_import
def confirm(request: HttpRequest, staged: Import) -> HttpResponse:
    services.import_start(import_id=staged.pk)
    return redirect("admin:import_detail", staged.pk)


@may_invite
@require_POST
@own_import
def cancel(request: HttpRequest, staged: Import) -> HttpResponse:
    if services.import_cancel(import_id=staged.pk):
        messages.info(request, _("The import was cancelled. Nobody was invited."))
        return redirect("admin:import_upload")
    messages.warning(request, _("This import was already confirmed, so it cannot be cancelled."))
    return redirect("admin:import_detail", staged.pk)


def _shown(invitation: Invitation) -> list[str]:
    cells = vars(invitation) | {
        "start_date": dates.both_calendars(invitation.start_date),
        "language": dict(settings.LANGUAGES)[invitation.language],
    }
    return [cells[column.name] for column in COLUMNS]
