"""Signed-in members of HR, and reading what they get."""

import html
import re

from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import reverse


def url(name, *arguments):
    return reverse(f"admin:{name}", args=[getattr(argument, "pk", argument) for argument in arguments])


def text(response):
    """What a person would read on the page."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class Staff(Client):
    """Reads English, and follows redirects through `read` and `act`."""

    def __init__(self, username, role=None, **account):
        super().__init__(headers={"accept-language": "en"})
        self.user = User.objects.create(username=username, **{"is_staff": True, **account})
        if role:
            self.user.groups.add(Group.objects.get(name=role))
        self.force_login(self.user)

    def page(self, name, *arguments, **query):
        response = self.get(url(name, *arguments), query, follow=True)
        assert response.status_code == 200
        return response

    def read(self, name, *arguments, **query):
        return text(self.page(name, *arguments, **query))

    def review(self, case, **query):
        return self.read("onboarding_case_change", case, **query)

    def act(self, name, case, *arguments, data=None):
        """Post to a case as it now stands, unless `data` names another revision. Gives the page that follows."""
        case.refresh_from_db()
        response = self.post(url(name, case, *arguments), {"revision": case.revision, **(data or {})}, follow=True)
        assert response.status_code == 200
        case.refresh_from_db()
        return text(response)
