"""Walks every URL of the admin, by GET and by POST, as each role and as nobody."""

import re
import uuid
from contextlib import contextmanager
from datetime import date
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from fixtures.people import LIN, MARIA, MEI
from hr_portal import roles
from hr_portal.imports.models import Import
from onboarding.mail.models import Mail
from onboarding.models import Closure, Event
from onboarding.schema.setup import Edition, Setup, SetupDocument
from onboarding.services.company_pdfs import company_pdf_store
from onboarding.services.credentials import token_issue
from onboarding.services.kinds import draft_save
from tests import cases, uploads
from tests.api.systems import key_and_endpoint
from tests.desk import urls_known as known
from tests.desk.layouts import layout_and_checklist
from tests.desk.staff import Staff, Tab, url
from tests.desk.test_mail import ONE_HIRE

pytestmark = pytest.mark.any_database

LEAST_ROLE = {name: rank for rank, names in known.LEAST_ROLE.items() for name in names}
VISITORS = {
    "nobody": (known.ANYBODY, Client),
    "not staff": (known.ANYBODY, lambda: Staff("former", roles.MANAGER, is_staff=False)),
    "no role": (known.STAFF, lambda: Staff("new")),
    "viewer": (known.VIEWER, lambda: Staff("viewer", roles.VIEWER)),
    "reviewer": (known.REVIEWER, lambda: Staff("reviewer", roles.REVIEWER)),
    "manager": (known.MANAGER, lambda: Staff("manager", roles.MANAGER)),
    "administrator": (known.ADMINISTRATOR, lambda: Staff("root", is_superuser=True)),
}
# An import is its uploader's alone, and nobody here has uploaded one.
NOT_FOUND = {"import_detail", "import_columns", "import_confirm", "import_cancel"}
# For the forms that are refused when they are sent as they come.
ENTRIES = {
    "onboarding_case_add": {"name": "Amy Lin", "email": "amy@example.com", "start_date": "2027-01-04"},
    "case_invitation": {"title": "Manager"},
    "case_letter_extend": {"due": "2026-12-31"},
    "case_token_new": {"name": "Helper"},
    "api_key_add": {"name": "Payroll"},
    "endpoint_add": {"name": "Payroll", "url": "https://payroll.example.com/hook"},
    "closures": {"day": "2026-12-29", "reason": "Typhoon"},
    "kind_add": {"zh": "兼職"},
    "kind_group": {"name-label-zh": "本名"},
    "kind_question": {"en": "Plate"},
    "kind_question_add": {"zh": "鞋號"},
    "kind_document": {"title": "守則", "save": ""},
    "kind_document_add": {"title": "保密協議", "body": "請保密。", "save": ""},
    "layout_add": {"name": "鼎新"},
    "kind_checklist": {"title": "發識別證"},
    "privacy_leaving": {"left_on": "2027-06-30"},
    "auth_user_add": {"username": "ben", "email": "ben@example.com"},
    "auth_group_add": {"name": "Leads"},
}


def routes(patterns=None, prefix=""):
    """By name, whichever app put them under /admin/."""
    found = {}
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            found |= routes(pattern.url_patterns, route)
        elif route.startswith("admin/"):
            found[pattern.name or route.removeprefix("admin/")] = route.removeprefix("admin/")
    return found


@pytest.fixture
def address_of(db):
    """Fills a route in with things that exist, so that no refusal is a mere 404."""
    cases.submitted(MEI.but("twin@example.com"))
    case = cases.submitted()
    setup = Setup.model_validate({"questions": [{"key": "plate", "type": "text", "label": {"zh": "車牌"}}]})
    rules = Edition(title="工作規則", pdf=company_pdf_store(uploads.pdf()))
    setup = setup.with_document(SetupDocument(key="rules", editions={"zh-hant": rules}))
    kind = draft_save(kind_id=case.version.kind_id, actor=cases.HR, setup=setup)
    values = {
        "case_id": case.pk,
        "key": "name",
        "change_id": case.changes.filter(key="name").get().pk,
        "document_id": case.documents.get(key="id_front").pk,
        "number": 0,
        "flag_id": case.flags.get(code="duplicate_id").pk,
        "proposal_id": case.proposals.get().pk,
        "token_id": token_issue(case=case, actor=cases.HR, name="Helper")[0].pk,
        "helper_id": cases.helped(cases.invited(MEI.but("helped@example.com"))).pk,
        "mail_id": case.mails.earliest("pk").pk,
        "closure_id": Closure.objects.create(employer_id=1, day=date(2026, 7, 1), reason="Typhoon").pk,
        "employer_id": case.employer_id,
        **layout_and_checklist(case),
        "column_number": 1,
        "trial_id": 0,
        "year": 2027,
        "kind_id": kind.pk,
        "group_key": "basic",
        "question_key": "plate",
        "version_number": 1,
        "document_key": "rules",
        "page_number": 1,
        "format": "csv",
        "name": "answers",
        "pk": 1,
        "content_type_id": 1,
        "app_label": "auth",
        "token": "wrong",
        "uidb64": "MQ",
        "provider_id": "sso",
        "url": "nothing/here/",
    }
    user, group = User.objects.create(username="colleague", email="c@example.com"), Group.objects.earliest("pk")
    values |= key_and_endpoint(case.employer, user, "Payroll")

    def address(route):
        own = values | {"id": user.pk, "object_id": group.pk if "group" in route else user.pk}
        route = route.replace("<uuid:key>", str(uuid.uuid4()))
        route = re.sub(r"\^?\(\?P<(\w+)>[^)]*\)(/?)\$", r"<\1>\2", route)
        return url("index") + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(own[found[1]]), route)

    return address


@contextmanager
def writes():
    """The statements that write, other than to the cache."""
    written = []

    def note(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and "signin_cacheentry" not in sql:
            written.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield written


def visit(client, method, address):
    """The reply, and whether anything was logged. Whatever the request did is undone."""
    events = Event.objects.count()
    with transaction.atomic():
        response = getattr(client, method)(address)
        if response.streaming:
            b"".join(response)
        logged = Event.objects.count() > events
        transaction.set_rollback(True)
    if address.endswith(("logout/", "leave/")) and hasattr(client, "user"):
        client.cookies.clear()
        client.force_login(client.user)
    return response, logged


def outcome(response):
    if response.status_code == 302 and response.url.startswith(url("login")):
        return "sign in"
    return {403: "forbidden", 404: "not found", 405: "other method"}.get(response.status_code, "allowed")


def test_every_url_is_known():
    assert sorted(routes()) == sorted([*LEAST_ROLE, *known.STOCK, *known.SIGNING_IN, *known.OWN_ACCOUNT])


@pytest.mark.parametrize("visitor", VISITORS)
def test_each_url_lets_in_exactly_the_roles_that_it_should(address_of, visitor):
    rank, sign_in = VISITORS[visitor]
    client, wrong = sign_in(), {}
    for name, route in routes().items():
        visits = [visit(client, method, address_of(route)) for method in ("get", "post")]
        outcomes = {outcome(response) for response, _logged in visits}
        if name in known.STOCK:
            right = rank == known.ADMINISTRATOR or all(response.status_code != 200 for response, _logged in visits)
        elif name in known.SIGNING_IN:
            right = not any(MEI.name in response.text for response, _logged in visits)
        elif name in known.OWN_ACCOUNT:
            right = visitor != "nobody" or outcomes - {"other method"} == {"sign in"}
        elif rank >= LEAST_ROLE[name]:
            right = outcomes - {"other method"} == {"allowed"} or (name in NOT_FOUND and "not found" in outcomes)
        elif name == "logout":
            right = all(response.url == url("index") for response, _logged in visits)
        else:
            refusal = "sign in" if rank == known.ANYBODY else "forbidden"
            right = outcomes - {"other method"} == {refusal} and not any(logged for _response, logged in visits)
        if not right:
            wrong[name] = outcomes

    assert wrong == {}


def test_switching_the_language_leads_to_a_page_whatever_address_was_posted_to(address_of):
    root, stranded = Staff("root", is_superuser=True), []
    for name, route in routes().items():
        if name not in ["language", *known.SIGNING_IN, *known.OWN_ACCOUNT]:
            here = {"referer": "http://testserver" + address_of(route)}
            if root.post(url("language"), {"language": "en"}, headers=here, follow=True).status_code == 405:
                stranded.append(name)

    assert stranded == []


@pytest.fixture
def every_form(address_of):
    """The name, address and tab of each form on each page, for a case in each state."""
    root, tabs = Staff("root", is_superuser=True), []
    Mail.objects.update(state="failed", error="address")
    root.post(url("import_upload"), {"file": SimpleUploadedFile("hires.csv", ONE_HIRE)})
    others = [cases.invited(LIN), cases.approved(MARIA)]
    for name, route in routes().items():
        if name not in [*known.SIGNING_IN, *known.OWN_ACCOUNT, *known.STOCK, "language"]:
            about_others = [route.replace("<int:case_id>", str(case.pk)) for case in others if "case_id" in route]
            for address in map(address_of, [route.replace("<int:pk>", str(Import.objects.get().pk)), *about_others]):
                if (response := root.get(address)).status_code == 200 and "html" in response["Content-Type"]:
                    tabs.append(Tab(root, response))
    forms = {(resolve(urlsplit(address).path).url_name, address): tab for tab in tabs for address in tab.forms}
    return [(name, address, tab) for (name, address), tab in forms.items() if name != "logout"]


def test_every_form_is_safe_from_a_stale_page_and_from_being_sent_twice(every_form):
    blind = {
        name
        for name, address, tab in every_form
        if not any(entry == "revision" or entry.startswith("seen") for entry in tab.forms[address])
    }
    acted, acted_again = set(), set()
    for name, address, tab in every_form:
        with transaction.atomic():
            for names in (acted, acted_again):
                with writes() as written:
                    response = tab.client.post(address, tab.forms[address] | ENTRIES.get(name, {}))
                if written and "Content-Disposition" not in response:
                    names.add(name)
            transaction.set_rollback(True)

    assert blind - {name for names in known.NEVER_STALE.values() for name in names} == set()
    assert acted >= {*ENTRIES, "case_link_new", "case_resend", "case_withdraw", "import_confirm", "auth_user_change"}
    assert acted_again == set()
