"""Inviting one hire, and changing the invitation."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hr_portal import roles
from hr_portal.forms import INVITATION_LABELS, DayField, DeskForm
from hr_portal.pages import actor_of, page
from hr_portal.views.doors import case_page, explained, needs, seen_revision, to_case
from hr_portal.views.links import links_page
from onboarding.mail.files import mail_folder
from onboarding.models import Case
from onboarding.services import invitations
from onboarding.services.credentials import link_issue
from onboarding.services.errors import Refused
from onboarding.taiwan import dates


class InvitationForm(DeskForm):
    """The service reads every entry, so these fields take any text."""

    name = forms.CharField(
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
        help_text=gettext_lazy("As the letter should address them."),
    )
    email = forms.CharField(
        widget=forms.TextInput({"inputmode": "email", "autocomplete": "off"}),
        help_text=gettext_lazy("All mail about the case goes here, and only here."),
    )
    start_date = forms.CharField(widget=DayField.widget)
    mobile = forms.CharField(required=False, widget=forms.TextInput({"inputmode": "tel", "autocomplete": "off"}))
    department = forms.CharField(required=False)
    title = forms.CharField(required=False)
    terms = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=gettext_lazy("Pay, probation, place of work: printed in the letter as you write them."),
    )
    language = forms.ChoiceField(choices=settings.LANGUAGES, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = INVITATION_LABELS[name]

    def invitation(self) -> invitations.Invitation | None:
        """None when there are errors, which the form then shows."""
        self.is_valid()
        try:
            invitation = invitations.invitation_read(self.cleaned_data)
        except invitations.InvalidInvitation as invalid:
            for name in invalid.errors.keys() - self.errors.keys():
                self.add_error(name, invalid.errors[name])
            return None
        return None if self.errors else invitation


@needs(roles.INVITE)
def invite(request: HttpRequest) -> HttpResponse:
    form, doubt = InvitationForm(request.POST or None), ""
    if form.is_bound and (invitation := form.invitation()):
        doubt = "" if "sure" in request.POST else _doubt(invitation)
        if not doubt:
            case = invitations.case_invite(invitation=invitation, actor=actor_of(request))
            messages.success(request, _("%(name)s is invited.") % {"name": case.name})
            return links_page(request, case, link=link_issue(case=case, actor=actor_of(request)))
    return page(request, "desk/invite.html", _("Invite a new hire"), form=form, doubt=doubt, mail_folder=mail_folder())


def _doubt(invitation: invitations.Invitation) -> str:
    """Why HR is asked once more. Either can be right."""
    if invitations.emails_with_open_case([invitation.email]):
        return _("A case with this e-mail address is open already.")
    return _("The start date has passed.") if invitation.start_date < dates.today() else ""


@case_page(roles.CHANGE_INVITATION)
def change(request: HttpRequest, case: Case) -> HttpResponse:
    form = InvitationForm(request.POST or None, initial=asdict(invitations.invitation_of(case)))
    # Once invited, the mobile number is one of the hire's answers.
    del form.fields["mobile"]
    if form.is_bound and (invitation := form.invitation()):
        try:
            invitations.invitation_change(
                case_id=case.pk, actor=actor_of(request), invitation=invitation, seen_revision=seen_revision(request)
            )
        except Refused as refusal:
            messages.error(request, explained(refusal, case))
        else:
            messages.success(request, _("The invitation is saved."))
            return to_case(case)
    return page(request, "desk/case/invitation.html", case.name, case=case, form=form)
