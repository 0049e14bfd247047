"""Mail that a change of the case calls for."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone, translation
from django_q.models import OrmQ

from fixtures.people import LIN, MARIA, MEI
from onboarding.lib.transactions import write_transaction
from onboarding.mail import messages
from onboarding.mail.models import Kind, Mail
from onboarding.models import Case, ReturnReason
from onboarding.models.actors import Actor, ActorKind
from onboarding.services.review import case_withdraw
from tests import cases
from tests.mail.hires import LINK, html_of, invite_many, link_in, subjects

pytestmark = pytest.mark.django_db

AGENT = Actor(ActorKind.AGENT, 1, "Helper").unbounded()


def test_an_invitation_has_a_live_link_and_both_dates(post):
    case = cases.invited(MEI)
    [message] = post()
    assert message.to == [MEI.email]
    assert message.reply_to == ["hr@example.com"]
    link = link_in(message.body)
    assert (link.case, link.is_live) == (case, True)
    for part in (message.body, html_of(message)):
        for expected in ("王小美 您好", "2027-01-04", case.letter_due.isoformat(), LINK.search(message.body)[0]):
            assert expected in part
    assert post() == []


def test_mail_is_in_the_cases_language_whatever_the_workers(post):
    cases.invited(MARIA), cases.invited(MEI)
    with translation.override("en"):
        assert subjects(post()) == ["Welcome! Please fill in your onboarding form", "歡迎加入，請填寫報到資料"]


def test_no_link_is_stored(post):
    cases.invited(MEI)
    secret = LINK.search(post()[0].body)[1]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            assert secret not in str(cursor.fetchall())


def test_mail_and_its_job_roll_back_with_the_change():
    with suppress(ZeroDivisionError), write_transaction():
        cases.invited(MEI)
        assert (Mail.objects.count(), OrmQ.objects.count()) == (1, 1)
        raise ZeroDivisionError
    assert (Mail.objects.count(), OrmQ.objects.count()) == (0, 0)


def test_many_invitations_make_one_job(post):
    invite_many(5)
    assert OrmQ.objects.count() == 1
    assert len({link_in(message.body).case for message in post()}) == 5


@pytest.mark.any_database
def test_each_step_is_told_once_to_the_invited_address_with_a_new_link_and_no_answers(post):
    case = cases.write(cases.invited(LIN), {"email": "elsewhere@example.com"})
    sent = post()
    cases.submit(cases.fill(case, LIN, files=cases.plain_files(LIN)))
    cases.send_back(case, {"id_number": "應為 A100000010"}, id_number=ReturnReason.MISMATCH)
    sent += post()
    cases.approve(cases.submit(cases.write(case, {"id_number": "A100000010"})))
    sent += post()
    cases.ask_for(case, "health_exam", note="請補報告")
    sent += post()
    cases.invitation_changed(case, terms="月薪：新臺幣 99,000 元")
    sent += post()
    cases.sign_letter(case, "林")
    sent += post()
    assert subjects(sent) == [
        "歡迎加入，請填寫報到資料",
        "報到資料需要補正",
        "您的報到資料已核准",
        "補件通知",
        "有新的委任函待簽回",
        "您的委任函副本",
    ]
    assert {address for message in sent for address in message.recipients()} == {LIN.email}
    assert len({link_in(message.body) for message in sent}) == len(sent)
    everything = "".join(message.body + html_of(message) for message in sent)
    private = [
        "A100000010",
        "000123456789",
        "0933000222",
        "樣本街",
        "1980-11",
        "99,000",
        "請補報告",
        "體格檢查",
        "elsewhere",
    ]
    assert [value for value in private if value in everything] == []


def test_an_approval_that_opens_a_follow_up_is_one_mail(post):
    case = cases.submitted(MEI)
    post()
    cases.approve(case)
    [message] = post()
    assert "補件期限：民國116年1月18日" in message.body


def test_news_that_is_out_of_date_by_the_time_of_sending_is_dropped(post):
    case = cases.submitted(MEI)
    post()
    cases.send_back(case, mobile=ReturnReason.CONFIRM)
    cases.submit(cases.write(case, {"mobile": "0912000333"}))
    assert post() == []
    assert case.mails.get(kind=Kind.RETURNED).state == "dropped"


def test_a_corrected_address_gets_the_invitation_and_the_wrong_one_nothing_more(post):
    case = cases.invited(MEI)
    [first] = post()
    cases.invitation_changed(case, terms="月薪：一元")
    cases.invitation_changed(case, email="right@example.com")
    [second] = post()
    assert (second.to, second.subject) == (["right@example.com"], first.subject)
    assert not link_in(first.body).is_live
    assert link_in(second.body).is_live


def test_a_warning_that_is_still_owed_goes_to_the_corrected_address(post):
    case = cases.write(cases.invited(LIN), LIN.answers)
    cases.write(case, {"bank_account": "999888777666"}, AGENT)
    cases.invitation_changed(case, email="right@example.com")
    messages = post()
    assert [message.to for message in messages] == [["right@example.com"]] * 2
    assert "AI 助理變更了您的薪資帳戶" in subjects(messages)


def test_a_withdrawn_case_gets_nothing(post):
    case_withdraw(case_id=cases.invited(MEI).pk, actor=cases.HR)
    assert post() == []


def test_an_erased_case_gets_nothing(post):
    Case.objects.filter(pk=cases.invited(MEI).pk).update(erased_at=timezone.now())
    assert post() == []
    assert Mail.objects.get().state == "dropped"


@pytest.mark.any_database
def test_the_hire_is_told_when_an_assistant_submits_but_not_when_they_do(post):
    by_agent, by_hire = cases.filled(MEI), cases.filled(MARIA)
    post()
    cases.submit(by_agent, AGENT), cases.submit(by_hire)
    assert subjects(post()) == ["AI 助理已送出您的報到資料"]


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("actor", "answers", "is_told"),
    [
        (AGENT, {"bank_account": "999888777666"}, True),
        (AGENT, {"bank_code": "822"}, True),
        (AGENT, {"bank_account": LIN.answers["bank_account"]}, False),
        (AGENT, {"mobile": "0912000999"}, False),
        (cases.HIRE, {"bank_account": "999888777666"}, False),
    ],
)
def test_the_hire_is_told_when_an_assistant_changes_the_account(post, actor, answers, is_told):
    case = cases.write(cases.invited(LIN), LIN.answers)
    post()
    cases.write(case, answers, actor)
    assert subjects(post()) == ["AI 助理變更了您的薪資帳戶"] * is_told


def test_a_run_of_account_changes_is_no_flood_and_the_last_is_not_left_untold(post, clock):
    case = cases.write(cases.invited(LIN), LIN.answers)
    post()
    sent = []
    for number in range(5):
        cases.write(case, {"bank_account": f"99988877766{number}"}, AGENT)
        sent += post()
    assert len(sent) == 1
    clock.shift(timedelta(minutes=16))
    assert len(post()) == 1


def test_markup_stays_text(post, settings):
    settings.BAODAO_EMPLOYER = 'R&D, "<i>公司</i>"'
    case = cases.invited(MEI.but("markup@example.com", name="O'Neil <script>{{ 7 }}"))
    [message] = post()
    assert case.name in message.body
    assert settings.BAODAO_EMPLOYER in message.body
    assert "&lt;script&gt;{{ 7 }}" in html_of(message)
    assert "<script>" not in html_of(message)
    assert "<i>" not in html_of(message)


def test_every_kind_of_mail_has_words():
    assert set(messages.BY_KIND) == set(Kind) - {Kind.CODE, Kind.PIN, Kind.DIGEST, Kind.TEST, Kind.TASKS}
