from typing import Any

from allauth.account import views as allauth_views
from allauth.account.utils import perform_login
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.views import ActivateTOTPView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from hr_portal.pages import page
from hr_portal.signin import accounts, gate
from hr_portal.signin.forms import FirstAdministratorForm, SignInForm


class SignIn(allauth_views.LoginView):  # type: ignore[misc]
    template_name = "signin/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "single_sign_on": bool(settings.BAODAO_OIDC_URL)}


class SetUpAuthenticator(ActivateTOTPView):  # type: ignore[misc]
    template_name = "signin/set_up_authenticator.html"

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        gate.note_second_factor(request=self.request, user=form.user)
        # The session is worth more from here on.
        self.request.session.cycle_key()
        return response


class ChoosePassword(auth_views.PasswordResetConfirmView):
    template_name = "signin/choose_password.html"

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        return _sign_in(self.request, form.save())


class ChangePassword(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "signin/change_password.html"
    success_url = reverse_lazy("mfa_index")
    success_message = _("Your password is changed, and your other browsers are signed out.")


def first_administrator(request: HttpRequest, token: str) -> HttpResponse:
    form = FirstAdministratorForm(request.POST or None)
    if accounts.first_administrator_allowed(token):
        if not form.is_valid():
            return render(request, "signin/first_administrator.html", {"form": form})
        if accounts.first_administrator_create(user=form.save(commit=False)):
            return _sign_in(request, form.instance)
    messages.error(request, _("That address no longer works. If nobody has an account yet, restart for a new one."))
    return redirect("account_login")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    codes = Authenticator.objects.filter(user=request.user, type=Authenticator.Type.RECOVERY_CODES).first()
    return page(
        request,
        "signin/account.html",
        _("My account"),
        has_authenticator=codes is not None,
        codes_left=len(codes.wrap().get_unused_codes()) if codes else 0,
    )


def _sign_in(request: HttpRequest, user: User) -> HttpResponse:
    """Through allauth, which asks for the second factor if there is one."""
    logout(request)
    response: HttpResponse = perform_login(request, user)
    return response
