"""What the server sees to on a tablet. test_in_a_browser.py has the rest."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse

from hr_portal import roles
from onboarding.policy import staff_actor
from onboarding.services.credentials import link_issue, link_reissue
from onboarding.visits.pins import pin_issue
from onboarding.visits.tablets import handover_issue
from tests import cases
from tests.desk.staff import Staff, url
from tests.no_mailbox.hires import UNMAILED
from tests.web.hire import LIN

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
START, CHECK = reverse("hire:tablet"), reverse("hire:check")


def tablet_for(case, client=None):
    client = client or Client()
    client.post(START, {"code": handover_issue(case=case, actor=cases.HR)})
    return client


def is_open(tablet):
    reply = tablet.get(CHECK)
    assert reply.status_code == 200 or reply.url == START
    return reply.status_code == 200


@pytest.fixture
def case():
    return cases.filled(UNMAILED)


@pytest.mark.database
def test_a_code_works_once_and_not_for_long(manager, case, clock):
    def code():
        return re.search(r'id="tablet-code">([\d ]+)<', manager.post(url("case_tablet", case)).text)[1]

    def works(typed):
        return Client().post(START, {"code": typed}).status_code == 302

    replaced, good = code(), code()
    assert [works(typed) for typed in ("", "\0", "1" * 12, replaced, good, good)] == [False] * 4 + [True, False]
    late = code()
    clock.shift(timedelta(minutes=11))
    assert not works(late)
    assert {event.actor_id for event in case.events.filter(kind="handed_over")} == {manager.user.pk}


@pytest.mark.parametrize("lacking", ["view_restricted", "view_wage"])
def test_letting_somebody_in_is_no_way_round_a_permission(case, lacking):
    staff = Staff("clerk")
    held = [name.partition(".")[2] for name in roles.ROLES[roles.MANAGER]]
    staff.user.user_permissions.set(Permission.objects.filter(codename__in=held).exclude(codename=lacking))

    assert staff.get(url("case_links", case)).status_code == 200
    ways = [url(name, case) for name in ("case_tablet", "case_link_new", "case_link_reissue", "case_pin_new")]
    ways += [url(name) for name in ("contacts_sheets", "contacts_messages", "helpers")]
    assert {staff.post(way, {"case": case.pk}).status_code for way in ways} == {403}
    assert "Ask a colleague" in staff.tab("case_invitation", case).send(email="clerk@example.com").text
    with pytest.raises(PermissionDenied):
        link_issue(case=cases.invited(LIN), actor=staff_actor(staff.user))


def test_handing_over_hrs_own_device_ends_the_session_on_the_server(manager, case):
    copied = Client()
    copied.cookies["sessionid"] = manager.cookies["sessionid"].value
    assert copied.get(url("index")).status_code == 200

    assert manager.post(url("case_tablet", case), {"here": ""}).url.startswith(START)
    assert copied.get(url("index")).status_code == 302


@pytest.mark.database
def test_use_keeps_it_open_and_a_pause_ends_it(case, clock):
    tablet = tablet_for(case)
    for _ in range(3):
        clock.shift(timedelta(minutes=4))
        assert tablet.get(reverse("hire:tablet_in_use")).status_code == 204
    pin_issue(case=case, actor=cases.HR, seen_pin=0)
    assert is_open(tablet)

    clock.shift(timedelta(minutes=7))
    assert not is_open(tablet)


@pytest.mark.parametrize("end", [link_reissue, handover_issue])
def test_hr_can_end_it_from_the_desk(case, end):
    tablet = tablet_for(case)
    end(case=case, actor=cases.HR)

    assert not is_open(tablet)


def test_the_next_hire_ends_the_last_ones_visit_and_gets_none_of_their_posts(case):
    tablet = tablet_for(case)
    copied = Client()
    copied.cookies.load({name: cookie.value for name, cookie in tablet.cookies.items()})

    tablet_for(cases.filled(LIN), tablet)

    assert not is_open(copied)
    assert tablet.post(reverse("hire:leave"), {"page:case": case.pk}).status_code == 409
    assert LIN.name in tablet.get(CHECK).text


def test_nothing_can_be_taken_away(case):
    tablet = tablet_for(case)
    pages = [("answers_pdf",), ("download", "id_front"), ("letter_to_print",), ("assistants",)]
    pages.append(("consent", "00000000-0000-0000-0000-000000000001"))

    for name, *arguments in pages:
        reply = tablet.get(reverse(f"hire:{name}", args=arguments))
        assert (reply.status_code, "Content-Disposition" in reply) == (403, False)
    assert tablet.get(reverse("hire:preview", args=["id_front"]))["Refresh"].endswith(START)
    assert not case.events.filter(kind="exported").exists()


def test_it_offers_no_assistant_only_to_refuse_one(case):
    tablet = tablet_for(case)

    for address in (reverse("hire:home"), reverse("hire:step", args=[1])):
        page = tablet.get(address).text
        assert ('id="tablet"' in page, reverse("hire:assistants") in page) == (True, False)
