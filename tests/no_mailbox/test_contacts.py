"""What would have been mailed is a list for HR, with a sheet or a message for each hire."""

import html
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from hr_portal import roles
from onboarding.crypto.secret_shapes import SECRET
from onboarding.mail import delivery, reminders
from onboarding.mail.models import Contact
from onboarding.models import ReturnReason
from onboarding.models.actors import Actor, ActorKind
from onboarding.services.credentials import link_find
from onboarding.services.review import case_withdraw
from tests import cases
from tests.desk.staff import Staff, text, url
from tests.no_mailbox.hires import UNMAILED
from tests.papers.pdfs import text_of
from tests.web.hire import LIN, MEI, PIN, Hire, visitor

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("mail_server")]
AGENT = Actor(ActorKind.AGENT, name="Helper").unbounded()


def reasons(case):
    return set(Contact.objects.filter(case=case).values_list("reason", flat=True))


def tick_off(tab, *chosen):
    return tab.send(url("contacts_tick_off"), case=[case.pk for case in chosen])


def test_only_hires_whom_no_mail_reaches_are_listed(manager, settings):
    cases.invited(UNMAILED), cases.invited(LIN)
    assert [name in manager.read("contacts") for name in (UNMAILED.name, LIN.name)] == [True, False]
    assert "1 To contact" in manager.read("index")

    settings.BAODAO_MAIL_URL = ""
    assert reasons(cases.invited(LIN.but("other@example.com"))) == {"invitation"}


def test_the_list_follows_the_case(mailoutbox):
    case = cases.submitted(UNMAILED)
    assert reasons(case) == set()

    cases.send_back(case, id_back=ReturnReason.UNREADABLE, mobile=ReturnReason.MISMATCH)
    assert reasons(case) == {"returned"}

    case_withdraw(case_id=case.pk, actor=cases.HR)
    delivery.send_due()
    assert (reasons(case), mailoutbox) == (set(), [])


def test_a_visit_settles_all_but_a_warning_about_an_assistant():
    case = cases.write(cases.invited(UNMAILED), {"privacy_ack": True})
    cases.write(case, {"bank_status": "have", "bank_code": "822"}, AGENT)
    visitor(case)
    assert reasons(case) == {"invitation", "agent_account"}

    Hire(case)
    assert reasons(case) == {"agent_account"}


@pytest.mark.any_database
def test_ticking_off_is_recorded_and_spares_what_came_after_the_page(manager):
    told, later = cases.invited(UNMAILED), cases.approved(UNMAILED.but("", name="阮文安"))
    tab = manager.tab("contacts")
    cases.ask_for(later, "photo")

    assert "Ticked off: 2" in tick_off(tab, told, later).text
    assert (reasons(told), reasons(later)) == (set(), {"follow_up"})
    assert told.events.get(kind="contacted").actor_id == manager.user.pk


def test_ticking_off_with_nobody_chosen_says_what_to_do(manager):
    case = cases.invited(UNMAILED)

    assert "First tick the box" in tick_off(manager.tab("contacts")).text
    assert reasons(case) == {"invitation"}


def test_a_reminder_is_listed_once(manager, clock):
    case = cases.invited(UNMAILED)
    clock.shift(timedelta(days=5))
    reminders.queue_todays()
    assert reasons(case) > {"invitation"}

    tick_off(manager.tab("contacts"), case)
    reminders.queue_todays()
    assert reasons(case) == set()


@pytest.mark.any_database
@pytest.mark.parametrize("page", ["contacts_sheets", "contacts_messages"])
def test_each_handout_is_in_its_hires_language_and_holds_no_answer(manager, page):
    returned = cases.send_back(cases.submitted(UNMAILED), id_back=ReturnReason.UNREADABLE)
    invited = cases.invited(replace(UNMAILED.but("", name="阮文安"), language="zh-hant"))
    withdrawn = case_withdraw(case_id=cases.invited(LIN).pk, actor=cases.HR)

    shown = text(manager.post(url(page), {"case": [returned.pk, invited.pk, withdrawn.pk]}))

    assert "Please correct your onboarding form" in shown
    assert "歡迎" in shown
    assert f"{returned.name} also needs a one-time PIN" in shown
    assert not any(private in shown for private in (LIN.name, MEI.answers["id_number"], "62,000"))


def test_handing_out_twice_leaves_both_links_working(manager):
    case = cases.invited(UNMAILED)

    pages = [manager.post(url("contacts_messages"), {"case": case.pk}).text for _ in range(2)]

    links = {link_find(SECRET.search(page)[0]) for page in pages}
    assert [(link.case, link.is_live) for link in links] == [(case, True)] * 2
    message = html.unescape(re.search(r"readonly>(.*?)</textarea>", pages[0], re.DOTALL)[1])
    assert message.splitlines()[:2] == [f"Hello {case.name},", "Welcome! Please fill in your onboarding form"]


def test_staff_of_another_department_can_neither_list_nor_print_nor_tick(manager):
    case = cases.invited(UNMAILED)
    tab = manager.tab("contacts")
    other = Staff("other", roles.MANAGER)
    other.user.memberships.update_or_create(employer=case.employer, defaults={"departments": ["Elsewhere"]})

    replies = [other.page("contacts")] + [
        other.post(url(page), tab.forms[url(page)] | {"case": case.pk}, follow=True)
        for page in ("contacts_sheets", "contacts_messages", "contacts_tick_off")
    ]

    assert not any(case.name in reply.text for reply in replies)
    assert (reasons(case), case.credentials.count()) == ({"invitation"}, 0)


def test_a_hire_who_needs_a_pin_is_listed_until_hr_makes_one(manager):
    case = cases.invited(UNMAILED)
    Hire(case)
    forgetful = visitor(case)
    forgetful.open("code")
    assert reasons(case) == set()

    asking = next(form for form in forgetful.page.forms if ("pin:ask", "") in form.buttons)
    assert "HR can see that you are waiting" in forgetful.post(form=asking).text
    assert "Waits for a one-time PIN" in tick_off(manager.tab("contacts"), case).text

    manager.tab("case_links", case).send(url("case_pin_new", case))
    assert reasons(case) == set()


def test_a_hire_who_is_shut_out_is_listed_unasked():
    case = cases.filled(UNMAILED)
    visitor(case).open("check")

    assert "pin" in reasons(case)


@pytest.mark.any_database
def test_the_proof_follows_an_address_that_is_added_and_removed(mailoutbox):
    case = cases.write(cases.invited(UNMAILED), {"privacy_ack": True})
    hire = Hire(case)
    hire.open("letter")
    hire.post({"way": "type", "typed": "王小美", "consent": "on"})
    evidence = " ".join(text_of(hire.fetch("download", "signed_letter").content).split())
    assert "a PIN that they chose" in evidence
    assert "Invited at" not in evidence

    case = cases.invitation_changed(case, email="mei@example.com")
    delivery.send_due()
    assert ([mail.to for mail in mailoutbox], reasons(case)) == ([["mei@example.com"]], set())
    again = visitor(case, hire.link)
    assert "E-mail me a code" in again.open("check").text
    again.client.post(again.page.url, again.page.form.values | {"pin:digits": PIN})
    assert "E-mail me a code" in again.open("check").text

    case = cases.invitation_changed(case, email="")
    assert "Ask HR for a one-time PIN" in visitor(case).open("check").text
    assert reasons(case) == {"invitation", "pin"}


@pytest.mark.any_database
def test_hr_is_never_told_that_a_hire_without_an_address_was_mailed(manager):
    case = cases.submitted(UNMAILED)

    assert "has no address" in manager.act("case_resend", case)
    assert "tell them yourself" in manager.act("case_invitation", case, data=invitation_with(manager, case))


def invitation_with(manager, case):
    return manager.tab("case_invitation", case).forms[url("case_invitation", case)] | {"title": "Foreman"}
