"""Invited on Friday 2026-12-25, a holiday, a hire owes the letter on the 30th. New Year's Day is a holiday too."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta

import pytest
from django.contrib.auth.models import Group, User
from django.db import connection
from django_q.models import OrmQ

from fixtures.people import LIN, MARIA, MEI
from hr_portal import roles
from onboarding.mail.delivery import send_one
from onboarding.mail.models import Kind, Mail
from onboarding.mail.reminders import queue_todays
from onboarding.selectors.employers import first_employer
from onboarding.services.agreements import agreement_reissue
from onboarding.services.deadlines import agreement_extend, closure_add
from onboarding.services.employers import Details, employer_create
from onboarding.services.review import case_withdraw, item_waive
from tests import cases
from tests.mail.hires import html_of, invite_many, subjects

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

DUE, OVERDUE = "提醒您：委任函簽回期限將至", "提醒您：委任函已逾簽回期限"
STARTING, FOLLOW_UP = "提醒您完成報到資料", "提醒您：補件期限將至"
FEBRUARY = date(2027, 2, 1)


@pytest.fixture
def go_to(clock):
    return lambda day, at="10:00": clock.move_to(datetime.fromisoformat(f"{day}T{at}+08:00").timestamp())


@pytest.fixture
def live_through(go_to, post):
    """Runs the worker twice on each day, and returns the subjects by month and day."""

    def run(first="2026-12-26", last="2027-01-31"):
        post()
        sent, day = {}, date.fromisoformat(first)
        while day <= date.fromisoformat(last):
            for at in ("09:00", "15:00"):
                go_to(day, at)
                queue_todays()
                for subject in subjects(post()):
                    sent.setdefault(f"{day:%m-%d}", []).append(subject)
            day += timedelta(days=1)
        return sent

    return run


def reviewer(name, **details):
    group, _made = Group.objects.get_or_create(name="Reviewers")
    group.permissions.set(Group.objects.get(name=roles.REVIEWER).permissions.all())
    user = User.objects.create(username=name, **{"email": f"{name}@example.com", "is_staff": True} | details)
    user.groups.add(group)
    return user


def test_a_silent_hire_is_reminded_three_times(live_through):
    cases.invited(MEI, FEBRUARY)
    assert live_through() == {"12-29": [DUE], "12-31": [OVERDUE], "01-27": [STARTING]}


def test_a_hire_gets_one_reminder_a_day(live_through):
    cases.invited(MEI)
    assert live_through() == {"12-29": [DUE], "12-30": [STARTING], "12-31": [OVERDUE]}


def test_a_closure_moves_reminders_with_the_deadline(live_through):
    cases.invited(MEI, FEBRUARY)
    closure_add(employer=first_employer(), day=date(2026, 12, 30), reason="颱風", actor=cases.HR)
    assert live_through(last="2027-01-10") == {"12-29": [DUE], "01-04": [OVERDUE]}


def test_another_employers_closure_moves_no_reminder(live_through):
    cases.invited(MEI, FEBRUARY)
    other = employer_create(actor=cases.HR, code="shanhai", details=Details("山海", "people@shanhai.example"))
    closure_add(employer=other, day=date(2026, 12, 29), reason="颱風", actor=cases.HR)
    assert live_through(last="2027-01-04") == {"12-29": [DUE], "12-31": [OVERDUE]}


def test_an_extended_deadline_is_a_new_occasion(live_through):
    case = cases.invited(MEI, FEBRUARY)
    live_through(last="2026-12-31")
    agreement_extend(key="signed_letter", case_id=case.pk, actor=cases.HR, due=date(2027, 1, 11))
    assert live_through("2027-01-01", "2027-01-20") == {"01-08": [DUE], "01-12": [OVERDUE]}


def test_a_reminder_missed_while_the_worker_was_stopped_is_made_up(live_through):
    cases.invited(MEI, FEBRUARY)
    assert live_through("2026-12-30", "2026-12-30") == {"12-30": [DUE]}
    assert live_through("2027-01-06", "2027-01-20") == {"01-06": [OVERDUE]}


def test_nobody_is_reminded_who_has_nothing_to_do(live_through):
    cases.submitted(MARIA), cases.approved(LIN)
    case_withdraw(case_id=cases.invited(MEI).pk, actor=cases.HR)
    waived = cases.invited(MEI.but("waived@example.com"), date(2027, 6, 1))
    item_waive(case_id=waived.pk, actor=cases.HR, key="signed_letter", reason="已簽紙本合約")
    assert live_through() == {}


def test_nobody_is_reminded_on_the_day_of_their_invitation(go_to, live_through):
    go_to("2026-12-30", "08:00")
    cases.invited(MEI)
    assert live_through("2026-12-30", "2026-12-31") == {"12-31": [DUE]}


def test_a_follow_up_is_reminded_of_before_it_is_due(live_through):
    cases.approved(MEI)
    assert live_through() == {"01-15": [FOLLOW_UP]}


def test_a_new_letter_after_approval_is_reminded_of_as_a_letter_only(live_through):
    agreement_reissue(key="signed_letter", case_id=cases.approved(LIN).pk, actor=cases.HR)
    assert live_through() == {"12-29": [DUE], "12-31": [OVERDUE]}


@pytest.mark.parametrize("at", ["00:05", "08:59", "18:00"])
def test_reminders_keep_civil_hours(go_to, at):
    cases.invited(MEI)
    go_to("2026-12-29", at)
    queue_todays()
    assert not Mail.objects.exclude(kind=Kind.INVITATION).exists()


def test_a_reminder_is_dropped_once_the_letter_is_in_or_the_evening_has_come(go_to, post):
    prompt, _slow = cases.invited(MEI, FEBRUARY), cases.invited(LIN, FEBRUARY)
    post()
    go_to("2026-12-29")
    queue_todays()
    cases.fill(prompt, MEI, files=cases.plain_files(MEI))
    send_one(prompt.mails.get(kind=Kind.LETTER_DUE).pk)
    go_to("2026-12-29", "23:00")
    assert post() == []
    assert [mail.state for mail in Mail.objects.filter(kind=Kind.LETTER_DUE)] == ["dropped"] * 2


def test_no_job_is_queued_when_nothing_is_owed(go_to):
    go_to("2026-12-29")
    queue_todays()
    assert not OrmQ.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.database
def test_several_workers_queue_each_reminder_once(go_to):
    def work(_number):
        queue_todays()
        connection.close()

    invite_many(20), reviewer("ada")
    go_to("2026-12-29")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert sorted(Mail.objects.exclude(kind=Kind.INVITATION).values_list("kind", flat=True)) == [
        Kind.DIGEST,
        *[Kind.LETTER_DUE] * 20,
    ]


@pytest.mark.database
def test_the_digest_goes_to_active_reviewers_with_counts_and_links_and_no_names(go_to, post):
    reviewer("ada"), reviewer("left", is_active=False), reviewer("outsider", is_staff=False), reviewer("x", email="")
    User.objects.create(username="viewer", email="viewer@example.com", is_staff=True)
    cases.submitted(MEI), cases.submitted(LIN)
    post()
    go_to("2026-12-28")
    queue_todays()
    [digest] = post()
    assert digest.to == ["ada@example.com"]
    assert "待審核：2\nhttp://127.0.0.1:8000/admin/onboarding/case/?work=review\n" in digest.body
    assert "未寄達" not in digest.body
    assert [word for word in ("王小美", MEI.email, "/start/") if word in digest.body + html_of(digest)] == []


def test_a_reviewer_who_has_left_since_the_morning_gets_no_digest(go_to, post):
    reviewer("ada"), cases.submitted(MEI), post()
    go_to("2026-12-28")
    queue_todays()
    User.objects.update(is_active=False)
    assert post() == []


def test_the_digest_comes_once_on_each_working_day_that_has_work(live_through):
    reviewer("ada")
    assert live_through("2026-12-26", "2026-12-29") == {}
    cases.submitted(MEI)
    assert live_through("2026-12-30", "2027-01-04") == {
        day[5:]: [f"{day} 報到待辦事項"] for day in ("2026-12-30", "2026-12-31", "2027-01-04")
    }


def test_a_new_letter_that_is_extended_after_approval_is_chased_by_its_new_deadline_alone(live_through):
    case = cases.invitation_changed(cases.approved(LIN), start_date=date(2027, 3, 1))
    agreement_extend(key="signed_letter", case_id=case.pk, actor=cases.HR, due=date(2027, 1, 20))
    assert live_through() == {"01-19": [DUE], "01-21": [OVERDUE]}
