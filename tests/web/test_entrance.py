import re
from datetime import timedelta
from urllib.parse import urlsplit
from uuid import UUID

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from onboarding.mail.models import Kind, Mail
from onboarding.services.credentials import link_issue, link_reissue, token_issue
from onboarding.visits import services as visits
from onboarding.visits.models import Visit
from onboarding.web import urls
from tests import cases
from tests.web.hire import LIN, MEI, Hire, Page, begun

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
KEYS = {"group": "basic"}
OWN_PAGES = [
    re.sub("<int:.+>", "1", f"/{pattern.pattern}".replace("<slug:key>", KEYS.get(pattern.name, "id_front"))).replace(
        "<uuid:grant_id>", str(UUID(int=1))
    )
    for pattern in urls.urlpatterns
    if str(pattern.pattern).startswith("me/")
]


def test_the_link_leaves_the_address_bar_and_survives_a_mail_scanner():
    case = cases.invited(MEI)
    link = link_issue(case=case, actor=cases.HR)
    Client().head(urlsplit(link).path, follow=True)
    Client().get(urlsplit(link).path, follow=True)

    hire = Hire(case, link)

    assert (hire.page.url, "Welcome, 王小美" in hire.page.text) == (reverse("hire:home"), True)
    assert "bdl_" not in hire.page.html
    assert hire.client.cookies["baodao_visit"]["httponly"]


@pytest.mark.database
def test_scanners_cannot_pile_up_visits(monkeypatch):
    monkeypatch.setattr(visits, "MOST_VISITS_A_LINK", 3)
    path = urlsplit(link_issue(case=cases.invited(MEI), actor=cases.HR)).path
    for _scan in range(5):
        Client().get(path)

    assert Visit.objects.count() == 3


@pytest.mark.parametrize("path", OWN_PAGES)
def test_no_page_opens_without_a_link(path):
    assert {Client().get(path).status_code, Client().post(path).status_code} <= {403, 405}


def test_no_page_is_cached_and_html_is_compressed():
    hire = Hire(cases.filled(MEI))
    responses = [hire.client.get(path, headers={"Accept-Encoding": "gzip"}) for path in OWN_PAGES]

    for response in [response for response in responses if response.status_code == 200]:
        assert "no-store" in response["Cache-Control"]
        assert response["Content-Type"] != "text/html; charset=utf-8" or response["Content-Encoding"] == "gzip"
    assert sum(response.status_code == 200 for response in responses) >= 10


def test_reissuing_the_link_ends_the_visit(hire):
    form = hire.open("group", "basic").form
    link_reissue(case=hire.case, actor=cases.HR)

    assert "open your link again" in hire.post({"name": "王小美"}, form=form).text
    assert "name" not in hire.stored


def test_the_visit_ends_when_its_link_expires(hire, clock):
    clock.shift(timedelta(days=30, minutes=1))

    assert hire.fetch("home").status_code == 403


def test_signing_out_ends_the_visit_but_not_the_link(hire):
    cookie = hire.client.cookies["baodao_visit"].value

    assert "You have signed out" in hire.post(form=hire.page.forms[-1]).text

    hire.client.cookies["baodao_visit"] = cookie
    assert hire.fetch("home").status_code == 403
    assert Hire(hire.case, hire.link).page.path == reverse("hire:home")


@pytest.mark.database
def test_expired_unknown_and_agent_secrets_all_get_the_same_offer_of_a_new_link(hire, clock):
    _token, secret = token_issue(case=hire.case, actor=cases.HR, name="Helper")
    pages = [Hire(hire.case, f"/start/{given}").page for given in (secret, "bdl_" + "a" * 43, "cut-off")]
    clock.shift(timedelta(days=31))
    pages.append(Hire(hire.case, hire.link).page)

    assert len({(page.url, page.text) for page in pages}) == 1
    assert "這個連結已失效" in pages[0].text


@pytest.mark.database
def test_asking_for_a_link_does_not_tell_who_has_a_case(hire):
    replies = []
    for address in ("nobody@example.com", "not an address", MEI.email.upper()):
        hire.open("new_link")
        replies.append(hire.post({"address": address}).html)

    assert len(set(replies)) == 1
    assert [mail.case for mail in Mail.objects.filter(kind=Kind.NEW_LINK)] == [hire.case]


def test_a_hire_gets_only_their_own_answers_and_files():
    other = cases.filled(LIN)
    hire = begun()

    assert (
        hire.client.get(reverse("hire:preview", args=["id_front"]), {"v": other.documents.first().pk}).status_code
        == 404
    )
    assert LIN.answers["id_number"] not in hire.get(f"{reverse('hire:check')}?case={other.pk}").html


def test_a_page_left_open_does_not_write_into_the_case_whose_link_was_opened_next(hire):
    first_tab = hire.open("group", "basic").form
    second = begun(LIN)
    hire.get(urlsplit(second.link).path)

    assert hire.post({"name": "王小美"}, form=first_tab).response.status_code == 409
    assert "name" not in hire.stored | second.stored


def test_a_hire_and_hr_share_a_browser_without_disturbing_each_other(hire):
    user = User.objects.create_superuser("hr")
    hire.client.force_login(user)
    cookies = {name: cookie.value for name, cookie in hire.client.cookies.items() if name != "baodao_visit"}

    hire.get(urlsplit(link_issue(case=hire.case, actor=cases.HR)).path)
    hire.post(form=hire.page.forms[0])
    hire.post(form=hire.page.forms[-1])

    assert hire.client.session["_auth_user_id"] == str(user.pk)
    assert {name: cookie.value for name, cookie in hire.client.cookies.items() if name != "baodao_visit"} == cookies


@pytest.mark.parametrize("address", ["https://example.com/me/", "//example.com", "/me/\r\nSet-Cookie: a=b"])
def test_the_language_switch_leads_only_to_the_hires_pages(hire, address):
    assert hire.post({"next": address}, form=hire.page.forms[0]).url == reverse("hire:home")


def test_the_front_page_speaks_either_language(client):
    assert "即將到職嗎" in Page(client.get("/")).text
    assert "Starting a new job" in Page(client.get("/?lang=en")).text
