"""A forwarded link is not enough to read or sign."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from onboarding.actors import Actor, ActorKind
from onboarding.mail.models import Kind, Mail
from onboarding.models import Installation, ReturnReason
from onboarding.schema import current_form
from onboarding.web import codes
from tests import cases
from tests.web.hire import LIN, MEI, Hire, begun

pytestmark = pytest.mark.django_db
CODE_PAGE = reverse("hire:code")


@pytest.fixture(autouse=True)
def mail_server(settings):
    settings.BAODAO_MAIL_URL = "smtp://127.0.0.1"


def ask(hire):
    hire.post(press=("code:send", ""))
    return Mail.objects.filter(kind=Kind.CODE).latest("pk").code


def enter(hire, digits):
    return hire.post({"code:digits": digits})


def other_than(digits):
    return digits.translate(str.maketrans("0123456789", "1234567890"))


def test_a_first_time_hire_is_not_asked_until_the_letter():
    hire = begun(LIN)
    hire.open("group", "basic")
    while hire.page.path != reverse("hire:group", args=["letter"]):
        assert hire.fill_step(LIN.answers | cases.plain_files(LIN)).path != CODE_PAGE
    assert LIN.answers["bank_account"] in hire.open("check").text
    assert hire.fetch("preview", "id_front").status_code == 200

    assert hire.open("letter").path == CODE_PAGE
    assert "62,000" not in hire.page.text
    assert "62,000" in enter(hire, ask(hire)).text


@pytest.mark.parametrize("stage", [cases.filled, cases.submitted, cases.approved])
def test_nothing_from_an_earlier_visit_shows_before_the_code(stage):
    hire = Hire(stage(LIN))
    pages = [("home",), ("notice",), ("corrections",), *[("group", group.key) for group in current_form().groups]]
    for page in pages:
        html = hire.open(*page).html
        for secret in ("A100000010", "000123456789", "1980-11-02", "樣本街", "許範例", "Military"):
            assert secret not in html

    sealed = [("check",), ("answers_pdf",), ("download", "id_front"), ("preview", "id_front"), ("assistants",)]
    for page in [*sealed, ("letter",), ("letter_to_print",), ("download", "signed_letter")]:
        assert urlsplit(hire.fetch(*page)["Location"]).path == CODE_PAGE


def test_the_code_is_asked_for_once_and_leads_to_the_page_that_was_wanted():
    hire = Hire(cases.send_back(cases.submitted(LIN), bank_account=ReturnReason.MISMATCH))
    assert (hire.page.path, "l****@example.com" in hire.page.text) == (CODE_PAGE, True)
    assert not Mail.objects.filter(kind=Kind.CODE).exists()

    digits = ask(hire)
    assert digits not in hire.page.html

    assert (
        enter(hire, digits.translate({ord(d): ord(d) + 0xFEE0 for d in digits})).value("bank_account") == "000123456789"
    )
    assert hire.get(urlsplit(hire.link).path).path == reverse("hire:corrections")


def test_a_visit_that_was_opened_first_does_not_see_what_another_writes_later(hire):
    forwarded = Hire(hire.case, hire.link)
    form = forwarded.open("group", "identity").form
    hire.open("group", "identity")
    hire.save({"id_type": "national_id", "id_number": "F200000026"})

    reply = forwarded.client.post(form.action, form.values, headers={"Hire-Autosave": "tab 1"})

    assert (reply.status_code, reply.content, reply["Hire-Code-Needed"]) == (204, b"", "1")
    assert forwarded.open("group", "identity").path == CODE_PAGE
    assert hire.open("group", "identity").value("id_number") == "F200000026"


def test_a_stored_account_is_changed_only_after_the_code_and_what_was_typed_is_kept(hire):
    cases.write(hire.case, {"bank_status": "have"})
    hire.open("group", "bank")
    cases.write(hire.case, {"bank_account": "000123456789"}, Actor(ActorKind.AGENT))

    assert hire.save({"bank_account": "000999888777"}).path == CODE_PAGE
    assert hire.stored["bank_account"] == "000123456789"

    assert enter(hire, ask(hire)).path == reverse("hire:group", args=["bank"])
    assert hire.stored["bank_account"] == "000999888777"


def test_signing_either_way_and_making_a_token_take_the_code(hire):
    cases.write(hire.case, {"sign_method": "paper"})
    form = hire.open("group", "letter").form
    assert form.files == []
    form.files.append("signed_letter")
    assert hire.post({"signed_letter": cases.picture()}).path == CODE_PAGE

    form.action = reverse("hire:letter")
    form.values |= {"letter": hire.case.letters.get().pk, "typed": "王小美", "consent": "on"}
    assert hire.post(form=form).path == CODE_PAGE
    assert "signed_letter" not in hire.stored

    hire.open("assistants")
    assert hire.post({"name": "Helper"}).path == CODE_PAGE
    assert not hire.case.credentials.tokens().exists()
    assert "bda_" in enter(hire, ask(hire)).text


def test_a_code_allows_five_attempts(hire):
    hire.open("code")
    digits = ask(hire)
    form = hire.page.form
    assert "has 6 digits" in enter(hire, "12").text
    replies = [hire.post({"code:digits": other_than(digits)}, form=form).text for _attempt in range(5)]

    assert ["too many times" in reply for reply in replies] == [False] * 4 + [True]
    assert "has expired" in hire.post({"code:digits": digits}, form=form).text


def test_a_code_expires(hire, clock):
    hire.open("code")
    digits = ask(hire)
    clock.shift(timedelta(minutes=11))

    assert "has expired" in enter(hire, digits).text


def test_a_code_is_good_only_in_the_visit_that_asked_for_it(hire, clock):
    forwarded = Hire(hire.case, hire.link)
    forwarded.open("code")
    ask(forwarded)
    clock.shift(timedelta(minutes=1))
    hire.open("code")
    digits = ask(hire)

    assert enter(forwarded, digits).path == CODE_PAGE
    assert enter(hire, digits).path == reverse("hire:home")
    assert forwarded.open("letter").path == CODE_PAGE


def test_asking_again_too_soon_keeps_the_first_code_good(hire):
    hire.open("code")
    digits = ask(hire)
    ask(hire)

    assert "a short while ago" in hire.page.text
    assert enter(hire, digits).path == reverse("hire:home")


def test_a_link_gets_only_so_many_codes_a_day(hire, clock):
    for _code in range(codes.MOST_CODES_A_DAY + 1):
        clock.shift(timedelta(minutes=20))
        hire.open("code")
        ask(hire)

    assert "Too many codes" in hire.page.text


def test_coming_back_after_a_long_pause_is_a_new_visit(clock):
    hire = Hire(cases.filled(MEI))
    hire.open("code")
    enter(hire, ask(hire))
    for _hour in range(3):
        clock.shift(timedelta(hours=1))
        assert hire.open("check").path == reverse("hire:check")

    clock.shift(timedelta(hours=3))

    assert hire.open("check").path == CODE_PAGE


def test_without_a_mail_server_only_the_demo_asks_and_it_shows_the_code(settings):
    settings.BAODAO_MAIL_URL = ""
    hire = Hire(cases.filled(MEI))
    assert hire.open("check").path == reverse("hire:check")

    Installation.objects.create(is_demo=True, key_check="baodao")
    hire.open("check")

    assert ask(hire) in hire.page.text
