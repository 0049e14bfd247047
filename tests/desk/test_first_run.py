"""An installation whose settings name no company."""

from io import StringIO

import pytest
from django.core import mail
from django.core.management import CommandError, call_command

from config.checks import completeness_check
from fixtures.people import MEI
from hr_portal import roles
from onboarding.mail.delivery import send_due
from onboarding.models import Case, Event, Installation, Upload
from onboarding.selectors.employers import first_employer
from tests import cases
from tests.desk.staff import Staff, url

pytestmark = pytest.mark.django_db

COMPANY = {"name": "山海科技股份有限公司", "hr_email": "people@shanhai.example"}


@pytest.fixture(autouse=True)
def no_company(settings):
    settings.BAODAO_EMPLOYER = settings.BAODAO_HR_EMAIL = ""


@pytest.fixture
def root():
    return Staff("root", is_superuser=True, email="root@shanhai.example")


@pytest.mark.any_database
def test_the_first_sign_in_leads_to_the_company_and_a_test_invitation(root, client):
    assert "範例" not in client.get("/").text
    assert {"baodao.W201", "baodao.W202"} <= {finding.id for finding in completeness_check()}

    company = root.tab("index")
    assert company.address == url("first_run")
    assert "範例" not in company.response.text
    trial = company.send(**COMPANY)
    assert "/start/bdl_" in trial.send().response.text
    send_due()

    [message] = mail.outbox
    assert (message.to, first_employer().sender) == (["root@shanhai.example"], tuple(COMPANY.values()))
    assert "Test invitation" in message.body
    assert not any(word in f"{message.subject}{message.body}" for word in ("範例", "example.com"))
    assert [finding.id for finding in completeness_check()] == ["baodao.W203"]
    assert "set up already" in company.send(name="Another", hr_email="a@shanhai.example").text
    assert "already" in root.tab("employer_trial", first_employer()).send().text


def test_a_test_invitation_leaves_nothing_behind_however_far_it_got(root):
    root.tab("index").send(**COMPANY).send()
    case = cases.approve(cases.submit(cases.fill(Case.objects.get(), MEI)))
    home = root.tab("index")

    assert "is removed" in home.send(url("trial_remove", case)).text
    assert [model.objects.count() for model in (Case, Event, Upload)] == [0, 0, 0]


@pytest.mark.any_database
def test_a_test_invitation_that_was_turned_into_another_keeps_its_log(root):
    root.tab("index").send(**COMPANY).send()
    case = cases.invitation_changed(Case.objects.get(), email="amy@example.com")

    root.tab("index").send(url("trial_remove", case))

    assert Case.objects.get().erased_at
    assert "Remove the test" not in root.read("index")


def test_nobody_is_invited_from_the_desk_before_it(root):
    inviter = Staff("inviter", roles.MANAGER)
    inviter.user.groups.get().permissions.filter(codename="change_employer").delete()

    posted = root.post(
        url("onboarding_case_add"), {"name": "Amy", "email": "a@example.com", "start_date": "2027-02-01"}
    )

    assert (posted.url, Case.objects.count()) == (url("first_run"), 0)
    assert root.tab("import_upload").address == root.tab("systems").address == url("first_run")
    assert root.post(url("api_key_add", first_employer()), {"name": "ATS"}).url == url("first_run")
    assert "Ask your administrator" in inviter.read("onboarding_case_add")
    assert inviter.tab("index").address == url("index")


def test_the_demo_and_an_installation_with_both_settings_have_no_first_run(root, settings):
    Installation.objects.update_or_create(pk=1, defaults={"is_demo": True, "key_check": "baodao"})
    assert root.tab("index").address == url("index")

    Installation.objects.update(is_demo=False)
    settings.BAODAO_EMPLOYER, settings.BAODAO_HR_EMAIL = COMPANY.values()
    assert root.tab("index").address == url("index")


@pytest.mark.any_database
@pytest.mark.django_db(transaction=True)
def test_the_commands_invite_only_while_no_mail_can_reach_a_real_person(settings, tmp_path):
    def invite(address):
        call_command("invite", name="Amy", email=address, start_date="2027-02-01", stderr=(told := StringIO()))
        return told.getvalue()

    (file := tmp_path / "hires.csv").write_text("name,email,start date\nBen,ben@shanhai.com.tw,2027-02-01\n")
    assert "not set up" in invite("amy@shanhai.com.tw")

    settings.BAODAO_MAIL_URL = "smtp://127.0.0.1:2525"
    invite("amy@example.com")
    with pytest.raises(CommandError, match="not set up"):
        invite("ben@shanhai.com.tw")
    with pytest.raises(SystemExit):
        call_command("import_hires", file, stderr=(told := StringIO()))

    assert "not set up" in told.getvalue()
    assert "--column" not in told.getvalue()
    assert Case.objects.count() == 2
