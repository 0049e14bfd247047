"""Mail that did not arrive, and sending it again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from hr_portal import roles
from hr_portal.pages import page
from hr_portal.paging import paged
from hr_portal.views.doors import action, case_action, done_and_mailed, needs, to_case
from onboarding import worklists
from onboarding.mail.files import mail_folder
from onboarding.mail.models import Mail
from onboarding.mail.services import invitation_resend, mail_retry
from onboarding.models import Case
from onboarding.services.errors import Refused


@needs(roles.SEE_MAIL)
def undelivered(request: HttpRequest) -> HttpResponse:
    shown = paged(request, worklists.undelivered_mail().select_related("case", "user"))
    return page(request, "desk/mail.html", pgettext("menu", "Undelivered mail"), paged=shown, mail_folder=mail_folder())


@action(roles.RESEND_MAIL, back="undelivered_mail")
def retry(request: HttpRequest, mail_id: int) -> HttpResponse:
    try:
        mail_retry(mail=get_object_or_404(Mail, pk=mail_id))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("The mail is being sent again."))
    return redirect("admin:undelivered_mail")


@case_action(roles.RESEND_MAIL)
def resend_invitation(request: HttpRequest, case: Case) -> HttpResponse:
    invitation_resend(case=case)
    done_and_mailed(request, _("A mail with a new link is queued."))
    return to_case(case)
