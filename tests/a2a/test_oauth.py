"""An assistant gets its token by OAuth, and the hire consents and revokes on their own pages."""

import base64
import hashlib
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client as Http
from django.urls import reverse

from a2a_api import limits
from onboarding.models import Scope
from onboarding.oauth import consent
from onboarding.oauth.models import Client, Grant
from onboarding.retention.erasure import case_erase
from onboarding.services.credentials import link_reissue
from onboarding.visits.codes import code_pending
from tests import cases
from tests.a2a.agents import Agent
from tests.web.hire import LIN, MEI, begun, visitor
from tests.web.test_helpers import Broker

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

CALLBACK = "https://assistant.example/back?from=baodao"
VERIFIER = "v" * 43
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def register(**members):
    metadata = {"client_name": "小幫手", "redirect_uris": [CALLBACK], **members}
    return Http(enforce_csrf_checks=True).post("/oauth/register", metadata, "application/json")


class Assistant:
    def __init__(self, **members):
        registered = register(**members).json()
        self.identity = {name: registered[name] for name in ("client_id", "client_secret") if name in registered}

    def authorize(self, **changes):
        query = {"response_type": "code", "redirect_uri": CALLBACK, "code_challenge": CHALLENGE, "state": "a b&c"}
        return Http().get("/oauth/authorize", query | {"client_id": self.identity["client_id"]} | changes)

    def ask(self, **changes):
        return urlsplit(self.authorize(**changes)["Location"]).path

    def post(self, endpoint, **form):
        return Http(enforce_csrf_checks=True).post(f"/oauth/{endpoint}", self.identity | form)

    def redeem(self, code, **changes):
        form = {"code": code, "code_verifier": VERIFIER, "redirect_uri": CALLBACK} | changes
        return self.post("token", grant_type="authorization_code", **form).json()

    def refresh(self, token):
        return self.post("token", grant_type="refresh_token", refresh_token=token).json()

    def connect(self, hire, **changes):
        hire.get(self.ask(**changes))
        return self.redeem(answer(hire)["code"])


def answer(hire, button="allow", form=None, **entries):
    """The query with which the hire is sent back."""
    page = hire.post(entries, (button, ""), form=form)
    [way_back] = [link for link in page.links if link.startswith(CALLBACK + "&")]
    return dict(parse_qsl(urlsplit(way_back).query))


def works(tokens):
    return Agent(tokens["access_token"]).mcp("tools/list").status_code == 200


@pytest.fixture
def hire(db):
    return begun()


@pytest.fixture
def assistant(db):
    return Assistant()


def test_a_hire_with_only_a_link_pastes_it_reads_the_notice_and_gives_the_code(assistant, settings):
    settings.BAODAO_MAIL_URL = "smtp://127.0.0.1:1"
    hire = visitor(cases.invited(MEI))
    hire.client.cookies.clear()
    hire.get(assistant.ask())
    assert hire.post({"link": "https://hr.example/start/bdl_" + "a" * 43}).response.context["refusal"]

    hire.post({"link": f"請點選 {hire.link} 完成報到"})
    hire.post()
    hire.post(press=("code:send", ""))
    page = hire.post({"code:digits": code_pending(hire.case).digits})
    assert "小幫手 (assistant.example) asks to work on the onboarding form of 王小美" in page.text
    assert not hire.case.credentials.tokens().exists()

    back = answer(hire)
    agent = Agent(assistant.redeem(back["code"])["access_token"])
    assert (back["state"], back["iss"]) == ("a b&c", settings.BAODAO_PUBLIC_URL)
    assert agent.tool("submit_data", data={"name": "王小美"})["structuredContent"]["saved"] == ["name"]
    assert "Answers that it wrote (1)" in hire.open("assistants").text
    # It was issued for /mcp alone.
    assert agent.post("tasks/get", {"id": "1"}).status_code == 401


def test_a_link_without_its_proof_cannot_consent(hire, assistant):
    form = hire.get(assistant.ask()).form
    stranger = visitor(hire.case, hire.link)
    form.values["csrfmiddlewaretoken"] = stranger.open("code").form.values["csrfmiddlewaretoken"]

    assert stranger.post(press=("allow", ""), form=form).path == stranger.get(form.action).path == "/me/code"
    assert not hire.case.credentials.tokens().exists()


def test_a_helper_cannot_consent(assistant):
    broker = Broker(cases.invited(MEI))
    page = broker.get(address := assistant.ask())

    assert (page.path, bool(broker.post({"link": broker.link}).response.context["refusal"])) == (address, True)
    assert broker.client.get(reverse("hire:consent", args=[Grant.objects.get().pk])).status_code == 403


@pytest.mark.parametrize(
    ("asked", "chosen", "granted"),
    [("fill status", "status", "status"), ("offline_access", "fill", "fill status"), ("status", "status", "status")],
)
def test_the_hire_chooses_what_it_may_do(hire, asked, chosen, granted):
    assistant = Assistant(token_endpoint_auth_method="none")
    hire.get(assistant.ask(scope=asked))
    tokens = assistant.refresh(assistant.redeem(answer(hire, scope=chosen)["code"])["refresh_token"])

    assert tokens["scope"] == granted
    assert Agent(tokens["access_token"]).tool("submit_data")["isError"] == (chosen == Scope.STATUS)


def test_no_more_is_granted_than_was_asked(hire, assistant):
    hire.get(assistant.ask(scope="status"))

    assert "Choose what the assistant may do" in hire.post({"scope": "fill"}, ("allow", "")).text


@pytest.mark.database
def test_saying_no_tells_the_client_and_takes_back_a_yes(hire, assistant):
    address = assistant.ask()
    hire.get(address)
    assert answer(hire, "deny")["error"] == "access_denied"
    assert hire.get(address).response.status_code == 410

    form = hire.get(assistant.ask()).form
    code = answer(hire)["code"]
    answer(hire, "deny", form)
    assert assistant.redeem(code)["error"] == "invalid_grant"


@pytest.mark.database
def test_a_second_tap_makes_no_second_token_and_another_hire_cannot_take_the_request(hire, assistant):
    form, other = hire.get(assistant.ask()).form, begun(LIN)
    first, second = answer(hire, form=form), answer(hire, form=form)
    other.get(form.action)

    assert "answered already" in other.post(press=("allow", "")).text
    assert (assistant.redeem(first["code"])["error"], works(assistant.redeem(second["code"]))) == (
        "invalid_grant",
        True,
    )
    assert (hire.case.credentials.tokens().count(), hire.get(form.action).response.status_code) == (1, 410)


def test_a_code_needs_its_client_verifier_and_address_and_is_short_lived(hire, assistant, clock):
    hire.get(assistant.ask())
    code = answer(hire)["code"]

    assert Assistant().redeem(code)["error"] == "invalid_grant"
    assert assistant.redeem(code, client_secret="wrong")["error"] == "invalid_client"
    assert assistant.redeem(code, code_verifier="w" * 43)["error"] == "invalid_grant"
    assert assistant.redeem(code, redirect_uri="https://assistant.example/")["error"] == "invalid_request"
    # That way would skip the verifier.
    assert assistant.refresh(code)["error"] == "invalid_grant"
    clock.shift(timedelta(minutes=6))
    assert assistant.redeem(code)["error"] == "invalid_grant"


@pytest.mark.database
def test_tokens_rotate_and_a_late_replay_ends_the_connection(hire, assistant, clock):
    first = assistant.connect(hire)
    clock.shift(timedelta(minutes=61))
    assert not works(first)
    assert assistant.refresh(first["access_token"])["error"] == "invalid_grant"

    second = assistant.refresh(first["refresh_token"])
    assert (assistant.refresh(first["refresh_token"])["error"], works(second)) == ("invalid_grant", True)
    assert not works({"access_token": second["refresh_token"]})
    clock.shift(timedelta(minutes=2))
    assert (assistant.refresh(first["refresh_token"])["error"], works(second)) == ("invalid_grant", False)


@pytest.mark.parametrize("ending", ["hire", "client", "new link", "time", "erasure"])
def test_whatever_ends_a_token_ends_the_connection(hire, assistant, clock, ending):
    tokens = assistant.connect(hire)
    assert works(tokens)
    {
        "hire": lambda: hire.post(form=next(f for f in hire.open("assistants").forms if f.buttons[0][0] == "revoke")),
        "client": lambda: assistant.post("revoke", token=tokens["refresh_token"]),
        "new link": lambda: link_reissue(case=hire.case, actor=cases.HR),
        "time": lambda: clock.shift(timedelta(days=31)),
        "erasure": lambda: case_erase(case_id=hire.case.pk, actor=cases.HR),
    }[ending]()

    assert (works(tokens), assistant.refresh(tokens["refresh_token"])["error"]) == (False, "invalid_grant")
    assert Grant.objects.exists() == (ending != "erasure")


def test_a_request_lasts_an_hour(hire, assistant, clock):
    form = hire.get(assistant.ask()).form
    clock.shift(timedelta(minutes=61))

    assert "This request has ended" in hire.post(press=("allow", ""), form=form).text


@pytest.mark.database
def test_a_faulty_request_sends_nobody_anywhere(assistant):
    for changes in [
        {"redirect_uri": "https://other.example/"},
        {"client_id": "\0"},
        {"code_challenge_method": "plain"},
        {"response_type": "token"},
        {"resource": "https://other.example/mcp"},
    ]:
        response = assistant.authorize(**changes)

        assert (response.status_code, bool(response.json()["error_description"])) == (400, True), changes
    assert not Grant.objects.exists()
    assert Http().generic("POST", "/oauth/token", b"x", "multipart/form-data").status_code == 400


def test_only_a_private_way_back_can_be_registered():
    good = ["http://localhost:3000/back", "http://[::1]:3000/", "http://127.0.0.1/"]
    bad = ["http://assistant.example/", "javascript:alert(1)", "https://a.example/#b", "https://a.example@b.example/"]

    assert [register(redirect_uris=[each]).status_code for each in good + bad] == [201] * 3 + [400] * 4


@pytest.mark.parametrize("name", ["<b>x</b>\0\u202e\n" * 30, "", "😀 ＜＞ �", " "], ids=range(4))
@pytest.mark.database
def test_any_name_stays_text_and_leaves_room_for_the_host(hire, name):
    assert works(Assistant(client_name=name).connect(hire))
    assert "assistant.example" in hire.case.credentials.tokens().get().name
    assert "<b>" not in hire.open("assistants").html


@pytest.mark.database
def test_what_anybody_may_store_is_bounded(hire, assistant, settings, monkeypatch):
    tokens = assistant.connect(hire)
    monkeypatch.setattr(consent, "MOST_UNUSED_CLIENTS", 2)
    monkeypatch.setattr(consent, "MOST_WAITING_REQUESTS", 2)
    for _time in range(4):
        register(), assistant.ask()

    assert (Client.objects.count(), Grant.objects.count(), works(tokens)) == (3, 3, True)
    assert register(client_name="x" * 9000).status_code == 413
    settings.BAODAO_RATE_LIMITS = True
    monkeypatch.setattr(limits, "ENQUIRIES", limits.RateLimit(1, "changes"))
    assert [register().status_code, assistant.authorize().status_code] == [201, 429]
