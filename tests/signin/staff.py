"""A member of staff with a phone, who uses the sign-in pages as a browser does."""

import base64
import re
import time

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

PASSWORD = "oolong in the afternoon"
DESK = "/admin/"


def code_for(key, *, steps_ahead=0):
    """From another implementation than the product's."""
    return TOTP(base64.b32decode(key), 6, SHA1(), 30).generate(time.time() + 30 * steps_ahead).decode()


def new_client(**options):
    return Client(headers={"Accept": "text/html", "Accept-Language": "en"}, **options)


def make_user(username="amy", **fields):
    return User.objects.create_user(username, f"{username}@example.com", PASSWORD, **{"is_staff": True, **fields})


def path_of(response):
    return response.request["PATH_INFO"]


def give_password(client, username="amy", password=PASSWORD, **options):
    return client.post("/admin/login/", {"username": username, "password": password}, follow=True, **options)


def give_code(client, code, page="mfa_authenticate"):
    return client.post(reverse(page), {"code": code}, follow=True)


def is_in(client):
    return client.get(DESK).status_code == 200


def key_on(response):
    return re.search(r'id="key">(\w+)<', response.text)[1]


def recovery_codes_on(response):
    return re.findall(r"<code>(\d{8})</code>", response.text)


class Colleague:
    """Signed in, with an authenticator."""

    def __init__(self, username="amy", **fields):
        self.user, self.client = make_user(username, **fields), new_client()
        give_password(self.client, username)
        self.enrol()

    def enrol(self):
        self.key = key_on(self.client.get(reverse("mfa_activate_totp")))
        self.recovery_codes = recovery_codes_on(give_code(self.client, code_for(self.key), "mfa_activate_totp"))

    def at_the_code_page(self):
        client = new_client()
        assert path_of(give_password(client, self.user.username)) == reverse("mfa_authenticate")
        return client
