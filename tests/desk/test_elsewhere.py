"""Walks every staff URL and selector as a manager of another employer, or of another department, and finds nothing."""

import inspect
import pkgutil
import re
from contextlib import suppress
from importlib import import_module
from urllib.parse import urljoin

import pytest
from django.contrib.messages import get_messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.test.client import REDIRECT_STATUS_CODES

from onboarding import selectors
from onboarding.mail import digest, worklists
from onboarding.models import Case
from onboarding.policy import Action, staff_actor
from onboarding.selectors.answers import case_file
from onboarding.selectors.list_previews import list_preview
from onboarding.selectors.lists import CaseList
from tests import cases
from tests.desk import urls_known as known
from tests.desk.elsewhere import CASE_MARKS, EMPLOYER_MARKS, THEIR_HIRE, readable, rows_of, two_sides
from tests.desk.staff import Staff, url
from tests.desk.test_every_url import ENTRIES, routes, writes

pytestmark = pytest.mark.django_db

# The parameters that name nobody's row. Any other must be in `Side.values`.
PLAIN = {
    "key": "name",
    "number": 0,
    "year": 2027,
    "format": "csv",
    "name": "answers",
    "content_type_id": 1,
    "app_label": "auth",
    "url": "nothing/here/",
    "group_key": "basic",
    "question_key": "plate",
    "version_number": 1,
    "document_key": "rules",
    "page_number": 1,
    "column_number": 1,
}
# A selector without an actor reads from something that the policy has handed over, or reads nobody's data.
HANDED_OVER = re.compile(
    r"\b(Case|CaseFile|CaseList|Form|FormVersion|Employer|HireKind|Proposal|Assessment|Agreement|Assignment|Helper|(HireKind)?QuerySet|employer_id|case_ids)\b"
)
NOBODYS_DATA = {
    *("default_form", "form_app_version", "layouts", "worker_card_layout", "key_of", "promise_codes", "id_copy_keys"),
    *("minimum_wage", "grade_tables", "year_to_add"),
    *("first_employer", "sole_employer", "kind_id_of_version", "is_demo"),
    *("requirements_of", "with_pay_of", "job_as_typed", "job_in_words"),
    *("first_form", "within_working_days", "notice_text", "notice_parts"),
}


@pytest.fixture(params=[False, True], ids=["employer", "department"])
def sides(request):
    ours, theirs = two_sides(same_employer=request.param)
    return ours, theirs, CASE_MARKS + EMPLOYER_MARKS * (not request.param)


def marks_in(text, marks):
    return {mark for mark in marks if mark in text}


def addresses(route, *fillings):
    route = re.sub(r"\^?\(\?P<(\w+)>[^)]*\)(/?)\$", r"<\1>\2", route).replace("<uuid:key>", "<uuid>")
    filled = (re.sub(r"<(?:\w+:)?(\w+)>", lambda found, by=by: str((PLAIN | by)[found[1]]), route) for by in fillings)
    return [url("index") + address for address in dict.fromkeys(filled)]


def replies(client, ours, theirs):
    """Each address is tried with our ids, with theirs, and with theirs under our case, employer and kind."""
    own, other = ours.values(), theirs.values()
    mixed = other | {name: own[name] for name in ("case_id", "employer_id", "kind_id", "layout_id")}
    aimed = {"employer": theirs.employer.code, "kind": "staff", "found": theirs.case.pk, "everywhere": "on"}
    aimed |= {"cases": theirs.case.pk, "day": theirs.case.start_date, "mark": "absent"}
    ticked = {"_selected_action": [theirs.colleague.pk], "action": "reset_sign_in", "index": 0}
    before, followed = rows_of(theirs), {}

    def shown(response, written):
        """Most posts are refused, and lead back to the same page with the same message."""
        if response.status_code not in REDIRECT_STATUS_CODES:
            return readable(response.getvalue())
        target = urljoin(response.wsgi_request.path, response.url)
        led_to = (target, *map(str, get_messages(response.wsgi_request)))
        if written or led_to not in followed:
            text = readable(client.get(target, follow=True).getvalue())
            return text if written else followed.setdefault(led_to, text)
        client.cookies.pop("messages", None)
        return followed[led_to]

    for name, route in routes().items():
        if name in [*known.SIGNING_IN, *known.OWN_ACCOUNT, "logout"]:
            continue
        if name == "a2a_api_push_changelist":
            ticked = ticked | {"_selected_action": [theirs.push.pk, theirs.colleague.pk], "action": "retry"}
        for address in addresses(route, own, other, mixed):
            revision = (theirs if f"/case/{theirs.case.pk}/" in address else ours).case.revision
            entries = {"revision": revision, "q": cases.MEI.answers["id_number"], **ENTRIES.get(name, {})}
            tries = [("get", {}), ("post", entries)]
            if "<int:case_id>" not in route:
                tries += [("get", aimed), ("post", entries | aimed | {"department": "祕密部", "sure": "on"} | ticked)]
            for method, data in tries:
                with transaction.atomic(), writes() as written:
                    response = getattr(client, method)(address, data)
                    text = shown(response, written).replace(data.get("department", "\0"), "")
                    after = rows_of(theirs) if written else before
                    changed = [label for label, rows in after.items() if rows != before[label]]
                    transaction.set_rollback(True)
                yield f"{method} {address} {'aimed' * ('found' in data)}", text, changed, data


@pytest.mark.any_database
@pytest.mark.timeout(900)
def test_no_url_shows_or_changes_what_is_theirs(sides):
    ours, theirs, marks = sides
    found = {}
    for asked, text, changed, data in replies(ours.staff, ours, theirs):
        # A refusal may repeat the code that was sent.
        if wrong := marks_in(text, marks) - {data.get("employer")} | set(changed):
            found[asked] = wrong

    assert found == {}


@pytest.mark.any_database
def test_somebody_who_has_both_sides_does_see_the_marks(sides):
    _ours, theirs, marks = sides
    root = Staff("root", is_superuser=True)
    pages = [root.page("index").text, root.page("onboarding_case_change", theirs.case).text]
    pages += [root.post(url("export_list", "answers"), {"format": "jsonl"}).getvalue().decode()]

    assert marks_in(" ".join(pages), marks) == set(marks)


def public_selectors():
    modules = [import_module(found.name) for found in pkgutil.iter_modules(selectors.__path__, "onboarding.selectors.")]
    for module in [*modules, worklists]:
        for name, found in inspect.getmembers(module, callable):
            if not name.startswith("_") and found.__module__ == module.__name__ and not inspect.isclass(found):
                yield name, found, inspect.signature(found).parameters


def told(value):
    """All that can be read from what a selector returned."""
    if isinstance(value, dict):
        return told(list(value.items()))
    if hasattr(value, "__iter__") and not isinstance(value, str):
        return " ".join(map(told, value))
    case = getattr(value, "case", None)
    return f"{value} {getattr(value, '__dict__', '')} {case and vars(case) if isinstance(case, Case) else ''}"


def test_no_selector_returns_what_is_theirs(sides):
    ours, theirs, marks = sides
    actor, found, unknown = staff_actor(ours.staff.user), {}, []
    for name, selector, parameters in public_selectors():
        if "actor" not in parameters:
            unknown += [name] * (name not in NOBODYS_DATA and not HANDED_OVER.search(str([*parameters.values()])))
            continue
        for side in (ours, theirs):
            case = side.case
            case.refresh_from_db()
            given = {"actor": actor, "case": case, "employer": side.employer, "kind": case.version.kind, "key": "name"}
            given |= {
                "action": Action.INVITE,
                "version": case.version.kind.current,
                "cases": [case],
                "file": case_file(case),
                # In capitals, since the answer repeats what was asked.
                "people": [("somebody", THEIR_HIRE.email.upper())],
            }
            given |= {"field": case.form.fields["name"], "stored": cases.accepted(case), **side.values()}
            needed = [
                one for one, parameter in parameters.items() if one in given or parameter.default is parameter.empty
            ]
            with suppress(Http404, PermissionDenied):
                found[name, side is ours] = told(selector(**{one: given[one] for one in needed}))
    for employer in (None, theirs.employer):
        listed = CaseList(actor=actor, employer=employer)
        found["CaseList", employer] = told(entry.case for entry in listed.entries())
        assert list_preview(listed).outside == 0

    assert unknown == []
    assert {asked: wrong for asked, text in found.items() if (wrong := marks_in(text, marks))} == {}
    assert THEIR_HIRE.name in told(worklists.undelivered_mail(staff_actor(theirs.staff.user)))
    assert digest.words(actor).facts[0].value == "2"
