"""Today is Friday 2026-12-25, a holiday. So is New Year's Day."""

import re
from datetime import date, datetime, timedelta

import pytest
from django.test import Client

from fixtures.people import LIN, MEI
from onboarding.checklists.items import ItemDetails, item_add
from onboarding.checklists.models import Item, Task, Team
from onboarding.mail.delivery import send_due
from onboarding.mail.models import Mail
from onboarding.mail.reminders import queue_todays
from onboarding.models import Case, HireKind, Job
from onboarding.retention.erasure import case_erase
from onboarding.services.kinds import kind_create
from onboarding.services.moves import case_move
from onboarding.services.review import case_withdraw
from tests import cases
from tests.desk.elsewhere import invited_at, second_employer, staff_of
from tests.desk.staff import Tab, text, url

pytestmark = pytest.mark.django_db

IT, BOSS, START = "it@example.com", "boss@example.com", date(2027, 1, 11)
LAPTOP, DESK = ItemDetails("Laptop", Team.IT, -3, IT), ItemDetails("Desk", Team.MANAGER, -1)


def add(*items, kind=None):
    kind = kind or HireKind.objects.earliest("pk")
    return [item_add(kind_id=kind.pk, actor=cases.HR, details=details) for details in items]


def dues(case):
    return {task.title: f"{task.due:%m-%d}" for task in case.tasks.all()}


@pytest.fixture
def mailed(clock, mailoutbox):
    """Runs the worker at that time. Gives the mail about tasks, by address."""

    def run(day, at="10:00"):
        clock.move_to(datetime.fromisoformat(f"{day}T{at}+08:00").timestamp())
        mailoutbox.clear()
        queue_todays()
        send_due()
        return {mail.to[0]: mail.body for mail in mailoutbox if "/tasks/" in mail.body and "/admin/" not in mail.body}

    return run


def opened(body):
    client = Client(headers={"accept-language": "en"})
    return Tab(client, client.get(re.search(r"/tasks/\S+", body)[0]))


def test_hr_makes_a_checklist_and_ticks_a_task(manager, viewer):
    kind = HireKind.objects.get()
    page = manager.tab("kind_checklist", kind)
    assert "Give IT's address" in page.send(title="Laptop", team="it").text
    assert "from each hire's job" in text(
        manager.post(page.address, {"title": "Desk", "team": "manager", "address": BOSS, "days": 1, "side": 1})
    )
    page.send(title="Badge", days=1)
    assert "has “Badge” already" in page.send(title="Badge", days=2).text
    page.send(title="Desk", team="manager", days=0)
    case = cases.invited(MEI, date(2026, 12, 29))

    assert "1 Checklist tasks due" in viewer.read("index")
    assert "no manager's address" in viewer.read("tasks", team="manager")
    done = manager.tab("case_tasks", case).send(url("task_mark", case, case.tasks.get(title="Badge")))
    assert "Done manager" in done.text
    assert "0 Checklist tasks due" in viewer.read("index")


def test_a_holder_sees_the_name_job_and_date_of_their_own_tasks_and_ticks_them(mailed):
    add(LAPTOP, DESK)
    case = cases.invitation_changed(cases.submitted(), start_date=START)
    Job.objects.create(case=case, manager_email="Boss@example.com", employee_number="E42", wage=36789)
    other = second_employer()
    add(LAPTOP, kind=other.kinds.get())
    invited_at(other, LIN, date(2027, 3, 1))

    mail = mailed("2026-12-28")
    page = opened(mail[BOSS])
    assert MEI.name not in mail[BOSS]
    assert "王小美 產品部 · 專員 · E42 Start date Monday, Jan. 11, 2027 Desk" in page.text
    private = [MEI.answers[key] for key in ("id_number", "mobile", "birthday")]
    assert [word for word in (*private, MEI.email, "36789", "36,789", "Laptop") if word in page.response.text] == []
    assert [LIN.name in opened(mail[IT]).text, MEI.name in opened(mail[IT]).text] == [True, False]

    for task in Task.objects.all():
        page.send(task=task.pk)
    assert list(Task.objects.exclude(done_at=None).values_list("title", "done_by")) == [("Desk", BOSS)]
    assert "Mark as done" in page.send(undo="").text

    Job.objects.update(manager_email="new@example.com")
    assert MEI.name not in opened(mail[BOSS]).text
    assert list(mailed("2026-12-28", "10:10")) == ["new@example.com"]


def test_mail_that_a_holder_did_not_get_is_shown_to_staff_of_the_whole_employer(mailed):
    add(LAPTOP)
    employer, other = cases.invited(MEI, START).employer, second_employer()
    mailed("2026-12-28")
    Mail.objects.update(state="failed", error="address")
    staff = [staff_of("whole", employer), staff_of("part", employer, MEI.department), staff_of("other", other)]

    assert [IT in each.read("undelivered_mail") for each in staff] == [True, False, False]


def test_a_link_that_is_old_or_cut_short_shows_nothing(mailed, clock):
    add(LAPTOP)
    cases.invited(MEI, START)
    page = opened(mailed("2026-12-28")[IT])
    replies = [page.client.get(page.address[:-1])]
    clock.shift(timedelta(days=31))
    replies.append(page.client.get(page.address))

    assert [(reply.status_code, "no longer works" in text(reply)) for reply in replies] == [(404, True)] * 2


@pytest.mark.any_database
def test_reminders_come_when_a_task_is_new_and_around_its_day_once_a_day(mailed):
    add(LAPTOP)
    cases.invited(MEI, START)
    days = [date(2026, 12, 26) + timedelta(count) for count in range(25)]

    sent = [f"{day:%m-%d}" for day in days for at in ("09:00", "15:00") if mailed(day, at)]

    assert sent == ["12-28", "01-05", "01-06", "01-07", "01-08", "01-11", "01-12", "01-13"]


def test_a_moved_start_and_a_withdrawal_are_told_even_to_somebody_who_is_done(mailed, manager):
    add(LAPTOP, DESK)
    case = cases.invited(MEI, START)
    page = opened(mailed("2026-12-28")[IT]).send()
    assert not mailed("2026-12-29")

    cases.invitation_changed(case, start_date=date(2027, 1, 4))
    assert dues(case) == {"Laptop": "01-06", "Desk": "12-31"}
    assert "Jan. 4, 2027" in opened(mailed("2026-12-29", "11:00")[IT]).text

    never_told = cases.invited(LIN, START)
    for each in (case, never_told):
        case_withdraw(case_id=each.pk, actor=cases.HR)
    assert not mailed("2026-12-29", "11:30")
    told = opened(mailed("2026-12-29", "12:01")[IT]).text
    assert ("not coming" in told, LIN.name in told) == (True, False)
    assert "No task is open" in manager.read("tasks")
    assert not mailed("2026-12-30")

    case_erase(case_id=case.pk, actor=cases.HR)
    assert "You have no task" in page.send().text


def test_editing_the_checklist_reaches_open_tasks_and_those_yet_to_start(manager, clock):
    old, coming, done = (cases.invited(MEI, day) for day in (date(2026, 11, 2), START, START))
    clock.shift(timedelta(seconds=1))
    [item] = add(LAPTOP)
    manager.post(url("task_mark", done, done.tasks.get()))
    stale = manager.tab("checklist_item", item.kind, item)

    stale.send(title="Phone", days=2, side=1)
    assert [dues(old), dues(coming), dues(done)] == [{}, {"Phone": "01-13"}, {"Laptop": "01-06"}]
    assert "changed after you opened" in stale.send().text

    stale.send(url("checklist_item_remove", item.kind, item))
    assert [Item.objects.count(), dues(coming), dues(done)] == [0, {}, {"Laptop": "01-06"}]


def test_a_case_that_moves_takes_the_other_kinds_checklist_and_keeps_what_is_done(manager):
    add(LAPTOP, DESK)
    case = cases.invited(MEI, START)
    other = kind_create(employer=case.employer, actor=cases.HR, code="shop", zh="門市", en="Shop")
    add(LAPTOP, ItemDetails("Uniform", Team.HR, 0), kind=other)
    manager.post(url("task_mark", case, case.tasks.get(title="Laptop")))

    case_move(case_id=case.pk, actor=cases.HR, version=other.current, seen_revision=case.revision)

    assert sorted((task.title, bool(task.done_at)) for task in case.tasks.all()) == [
        ("Laptop", True),
        ("Uniform", False),
    ]


@pytest.mark.any_database
def test_the_tasks_of_a_hire_who_did_not_come_are_called_off_and_told_while_that_mark_stands(mailed):
    add(LAPTOP)
    cases.invited(MEI, date(2026, 12, 29))
    mailed("2026-12-28")

    Case.objects.update(arrival="absent")
    assert "not coming" in opened(mailed("2026-12-29")[IT]).text
    Case.objects.update(arrival="came")
    assert "Mark as done" in opened(mailed("2026-12-29", "12:00")[IT]).text


def test_open_tasks_follow_a_day_that_is_closed_and_opened_again(manager):
    add(LAPTOP, DESK, ItemDetails("Talk", Team.HR, 2))
    case = cases.invited(MEI, START)
    before = dues(case)

    for day in ("2027-01-06", "2027-01-12"):
        manager.tab("closures").send(day=day, reason="Typhoon")
    assert dues(case) == {"Laptop": "01-05", "Desk": "01-08", "Talk": "01-14"}

    for closure in case.employer.closures.all():
        manager.post(url("closure_remove", closure))
    assert dues(case) == before == {"Laptop": "01-06", "Desk": "01-08", "Talk": "01-13"}
