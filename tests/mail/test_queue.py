"""The pace, a provider's hold, and what HR can do about it."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_q.models import OrmQ

from hr_portal import roles
from onboarding.mail import pacing
from onboarding.mail.delivery import send_due
from onboarding.mail.models import Failure, Mail
from onboarding.mail.services import code_send
from onboarding.selectors.employers import first_employer
from tests.desk.elsewhere import invited_at, second_employer, staff_of
from tests.desk.staff import Staff, text, url
from tests.mail.hires import invite_many

pytestmark = pytest.mark.django_db

GMAILS_QUOTA = "550 5.4.5 Daily user sending limit exceeded."
EXCHANGE = "554 5.2.0 STOREDRV.Submission.Exception:"


@pytest.fixture
def hr():
    return Staff("amy", roles.MANAGER, email="amy@example.com")


def refuse_all(smtp, reply, stage="data_replies"):
    getattr(smtp, stage).update({f"hire{number}@example.com": reply for number in range(3)} | {"hr@example.com": reply})


@pytest.mark.parametrize(
    ("stage", "reply", "failure"),
    [
        ("data_replies", GMAILS_QUOTA, Failure.QUOTA),
        ("sender_replies", GMAILS_QUOTA, Failure.QUOTA),
        ("data_replies", EXCHANGE + "SubmissionQuotaExceededException", Failure.QUOTA),
        ("data_replies", "550 5.2.2 Submission quota exceeded", Failure.QUOTA),
        ("data_replies", EXCHANGE + "SendAsDeniedException.MapiExceptionSendAsDenied", Failure.SENDER),
        (
            "data_replies",
            "554 5.2.252 SendAsDenied; a@example.com not allowed to send as b@example.com",
            Failure.SENDER,
        ),
        ("recipient_replies", "550 5.7.64 TenantAttribution; Relay Access Denied", Failure.SENDER),
        ("recipient_replies", "554 5.7.1 <hire0@example.com>: Relay access denied", Failure.SENDER),
    ],
)
def test_a_providers_refusal_holds_the_queue_after_one_try(smtp, clock, stage, reply, failure):
    refuse_all(smtp, reply, stage)
    invite_many(3)
    send_due()
    assert sorted(Mail.objects.held().values_list("attempts", "error")) == [(0, failure), (0, failure), (1, failure)]
    getattr(smtp, stage).clear()
    clock.shift(timedelta(minutes=16))
    send_due()
    assert len(set(smtp.recipients)) == len(smtp.recipients) == 3


@pytest.mark.parametrize(
    "reply",
    ["552 5.2.2 The account is over quota", "550 5.1.1 <relay@example.com> unknown", EXCHANGE + "InvalidRecipients"],
)
def test_a_recipients_own_trouble_holds_nothing(smtp, reply):
    smtp.recipient_replies["hire0@example.com"] = reply
    invite_many(2)
    send_due()
    assert list(Mail.objects.order_by("pk").values_list("state", flat=True)) == ["failed", "sent"]


def test_held_mail_is_never_given_up_and_hr_is_told(smtp, hr, clock):
    refuse_all(smtp, GMAILS_QUOTA)
    invite_many(3)
    Mail.objects.update(attempts=500, created_at=timezone.now() - timedelta(days=40))
    send_due()

    home = hr.tab("index")
    assert "Mail is on hold. The mail provider's limit" in home.text
    assert "550 5.4.5" in home.text
    smtp.data_replies.clear()
    home.send(url("mail_retry_all"))
    send_due()
    assert "no longer waiting" in text(hr.post(url("mail_retry_all"), follow=True))
    assert len(smtp.messages) == 3
    assert "on hold" not in hr.read("index")


def test_one_mail_that_looks_like_the_accounts_fault_cannot_hold_the_rest_for_ever(smtp, clock):
    smtp.data_replies["hire0@example.com"] = EXCHANGE + "SomethingNew"
    invite_many(3)
    for _ in range(12):
        send_due()
        clock.shift(timedelta(minutes=5))
    assert sorted(smtp.recipients) == ["hire1@example.com", "hire2@example.com"]


def test_retry_all_leaves_alone_a_mail_that_a_worker_is_sending(smtp, hr):
    invite_many(2)
    Mail.objects.update(error=Failure.QUOTA)
    under_way = pacing.claim(Mail.objects.all())

    hr.post(url("mail_retry_all"))
    send_due()
    assert len(smtp.messages) == 1
    assert under_way.case.email not in smtp.recipients


def test_retry_all_reaches_only_ones_own_employer(smtp):
    other = second_employer()
    ours, _theirs = invited_at(first_employer()), invited_at(other)
    Mail.objects.update(state="failed", error=Failure.CONTENT)
    staff_of("ben", first_employer()).post(url("mail_retry_all"))
    assert [mail.case for mail in Mail.objects.queued()] == [ours]


def test_thirty_go_in_a_minute_and_a_code_does_not_wait(smtp, clock):
    first, *_rest = invite_many(33)
    OrmQ.objects.all().delete()
    send_due()
    send_due()
    assert len(smtp.messages) == 30
    [job] = OrmQ.objects.all()
    assert timedelta() < job.lock - timezone.now() <= timedelta(minutes=1)

    code_send(case=first, code="402817", minutes=10)
    send_due()
    assert "402817" in smtp.messages[-1].get_body(["plain"]).get_content()
    assert len(smtp.messages) == 31
    clock.shift(timedelta(minutes=1))
    send_due()
    assert len(smtp.messages) == 34


@pytest.mark.django_db(transaction=True)
def test_workers_keep_one_pace_between_them(smtp, settings):
    def work(_number):
        send_due()
        connection.close()

    settings.BAODAO_MAIL_PER_MINUTE = 7
    invite_many(12)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(smtp.messages) == 7


def test_a_test_mail_is_tried_once_and_says_what_became_of_it(smtp, hr):
    def tried():
        hr.tab("undelivered_mail").send(url("mail_test", first_employer()))
        send_due()
        return hr.read("undelivered_mail").partition("Your last test:")[2]

    smtp.data_replies["amy@example.com"] = "554 5.2.252 SendAsDenied"
    assert re.match(r".* Failed The mail server refused our account .* 554 5.2.252", tried())
    smtp.data_replies.clear()
    assert "Sent" in tried()
    assert smtp.recipients == ["amy@example.com"]
    assert "No mail has failed" in hr.read("undelivered_mail")


def test_test_mails_need_an_address_and_have_a_limit(hr):
    address = url("mail_test", first_employer())
    assert "has no e-mail address" in Staff("ben", roles.MANAGER).tab("undelivered_mail").send(address).text
    for _ in range(10):
        hr.post(address)
        send_due()
    assert "another test mail in" in hr.tab("undelivered_mail").send(address).text
    assert Mail.objects.filter(state="sent").count() == 10
