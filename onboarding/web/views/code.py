"""Asking for the mailed code. A post that was stopped for it is carried along, and posted again afterwards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from onboarding.schema import Email
from onboarding.services.errors import Refused
from onboarding.services.installation import is_demo
from onboarding.web import codes
from onboarding.web.access import hire_page, own_address, show
from onboarding.web.models import Visit
from onboarding.web.visits import is_trusted


@hire_page
def code(request: HttpRequest, visit: Visit) -> HttpResponse:
    refusal = "" if is_trusted(visit) else _send_or_check(request, visit)
    carried = _carried(request)
    if is_trusted(visit):
        return redirect(own_address(request.GET.get("next", "")), preserve_request=bool(carried))
    pending = codes.code_pending(visit)
    return show(
        request,
        visit,
        "code",
        address=Email("email", "", "").masked(visit.case.email),
        sent=pending is not None,
        minutes=codes.MINUTES,
        demo_digits=pending.digits if pending and is_demo() else "",
        carried=carried,
        refusal=refusal,
    )


def _send_or_check(request: HttpRequest, visit: Visit) -> str:
    """Returns why it was refused, if it was."""
    try:
        if "code:send" in request.POST:
            codes.code_issue(visit=visit)
        elif "code:digits" in request.POST:
            codes.code_check(visit=visit, typed=request.POST["code:digits"])
    except Refused as error:
        return str(error)
    return ""


def _carried(request: HttpRequest) -> list[tuple[str, str]]:
    """What was posted, less this page's own inputs."""
    return [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if not name.startswith("code:") and name not in ("csrfmiddlewaretoken", "page:case")
    ]
