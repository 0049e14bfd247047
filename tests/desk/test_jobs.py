"""The job, from the invitation and the case's page, and who may know of the wage."""

import json
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.db import connection

from fixtures.people import LIN, MEI
from hr_portal import roles
from onboarding.models import Case, EventKind, Job, JobChange
from onboarding.policy import staff_actor
from onboarding.retention.erasure import case_erase
from onboarding.selectors.jobs import JobDetails, job_details
from onboarding.services.documents import document_upload
from onboarding.services.jobs import job_change
from onboarding.services.review import case_withdraw
from tests import cases
from tests.desk.staff import Staff, text, url
from tests.papers.pdfs import text_of, unspaced

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

INVITED = {"name": "王小美", "email": "mei@example.com", "start_date": "2027-01-04"}


@pytest.fixture
def clerk(db):
    """May do all that a manager may, but for wages."""
    staff = Staff("clerk")
    codenames = {name.partition(".")[2] for name in roles.ROLES[roles.MANAGER]} - {"view_wage"}
    staff.user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return staff


def with_job(case, **details):
    job_change(case_id=case.pk, actor=cases.HR, job=JobDetails(**details))
    return Case.objects.get(pk=case.pk)


def stored(case):
    return job_details(Case.objects.get(pk=case.pk))


def quote_the_job():
    cases.reword_letter(language="zh-hant", title="聘書", body="{name}\n工資：{wage}\n編號：{employee_number}")


def test_the_invitation_brings_the_job_and_the_database_holds_no_plain_wage(manager):
    typed = {"wage": "２１０", "wage_basis": "hourly", "weekly_hours": "22.5", "part_time": "true", "manager": "陳大明"}
    manager.post(url("onboarding_case_add"), INVITED | typed)

    job = Job.objects.get()
    assert (job.wage, job.part_time, job.manager, job.monthly_wage) == (210, True, "陳大明", 20_475)
    assert "comes to NT$20,475 a month" in manager.read("case_job", job.case)
    with connection.cursor() as cursor:
        cursor.execute("SELECT wage FROM onboarding_job")
        assert len(bytes(cursor.fetchone()[0])) > 28


def test_an_invitation_that_says_nothing_of_the_job_makes_none(manager):
    manager.tab("onboarding_case_add").send(**INVITED)

    assert Case.objects.count() == 1
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ({"wage": "30900"}, None),
        ({"wage": "30899"}, "minimum of 2027, NT$30,900 a month"),
        ({"wage": "29500", "start_date": "2026-12-31"}, None),
        ({"wage": "205/hr"}, None),
        ({"wage": "204", "wage_basis": "hourly"}, "NT$205 an hour"),
        ({"wage": "230/hr", "weekly_hours": "20"}, "Mark the job as part time"),
        ({"wage": "230/hr", "weekly_hours": "20", "part_time": "true"}, None),
        ({"wage": "230/hr", "weekly_hours": "35"}, None),
        ({"wage": "15450", "part_time": "true", "weekly_hours": "20"}, None),
        ({"wage": "15449", "part_time": "true", "weekly_hours": "20"}, "for these hours, NT$15,450"),
        ({"wage": "15450", "part_time": "true"}, "Enter the hours a week"),
        ({"wage": "50000", "start_date": "2035-01-04"}, "minimum wage of 2035 has not been entered"),
        ({"probation_ends": "2027-01-03"}, "Probation ends before"),
    ],
)
def test_a_wage_under_the_minimum_of_the_start_date_is_asked_about_and_stays_pointed_out(
    manager, time_machine, typed, warning
):
    time_machine.move_to("2026-12-01")
    manager.force_login(manager.user)
    first = manager.tab("onboarding_case_add").send(**INVITED | typed)

    assert Case.objects.exists() == (warning is None)
    if warning:
        assert warning in first.text
        first.send(sure="on")
        assert warning in manager.read("case_job", Case.objects.get())


def test_moving_the_start_into_a_year_with_a_higher_minimum_is_asked_about(manager, clerk):
    case = with_job(cases.invited(MEI, date(2026, 12, 31)), wage=30_000)

    assert "NT$30,900" in manager.tab("case_invitation", case).send(start_date="2027-01-04").text
    assert "NT$30" not in clerk.tab("case_invitation", case).send(start_date="2027-01-04").text
    assert stored(case).wage == 30_000


def test_the_command_takes_the_job_and_warns(db):
    out, err = StringIO(), StringIO()
    flags = ["--name=王小美", "--start-date=116/1/4", "--json"]
    call_command("invite", *flags, "--wage=29500", "--employee-number=007", stdout=out, stderr=err)

    job = Job.objects.get(case=json.loads(out.getvalue())["case"])
    assert (job.monthly_wage, job.employee_number) == (29_500, "007")
    assert "under the minimum of 2027" in err.getvalue()
    with pytest.raises(CommandError, match="--wage: This is too little for a month"):
        call_command("invite", *flags, "--wage=200")
    with pytest.raises(CommandError, match="--wage: This is too much for a month"):
        call_command("invite", *flags, "--wage=" + "3" * 32)


def test_a_change_keeps_the_earlier_value_and_its_event_holds_none(manager):
    case = with_job(cases.approved(), wage=41_234, workplace="臺北")

    assert "The job is saved." in manager.tab("case_job", case).send(wage="4萬5").text

    assert stored(case) == JobDetails(wage=45_000, workplace="臺北")
    assert case.job_changes.latest("pk").earlier == {"wage": "41234"}
    assert case.events.latest("pk").detail == {"changed": ["wage"]}
    assert "Changed the job" in manager.read("onboarding_case_history", case)


def test_saving_the_page_as_it_is_changes_nothing(manager):
    typed = {"wage": "210", "wage_basis": "hourly", "weekly_hours": "20", "probation_ends": "2027-04-03"}
    case = cases.invited(MEI)

    manager.tab("case_job", case).send().send(**typed, part_time="true").send()

    assert JobChange.objects.count() == 1


@pytest.mark.database
def test_a_stale_page_undoes_nothing(manager):
    case = with_job(cases.invited(MEI), wage=40_000)
    tab = manager.tab("case_job", case)
    with_job(case, wage=42_000)

    refused = tab.send(workplace="臺中")
    assert "changed after you opened it" in refused.text
    assert stored(case) == JobDetails(wage=42_000)

    refused.send()
    assert stored(case) == JobDetails(wage=42_000, workplace="臺中")


@pytest.mark.database
def test_bad_entries_are_each_named_and_kept(manager):
    case = cases.invited(MEI)

    page = manager.tab("case_job", case).send(wage="面議", weekly_hours="160", manager_email="chen", workplace="臺中")

    assert set(page.response.context["form"].errors) == {"wage", "weekly_hours", "manager_email"}
    assert page.forms[page.address]["workplace"] == ["臺中"]
    assert not Job.objects.exists()


def test_a_withdrawn_case_takes_no_change(manager):
    case = cases.invited(MEI)
    case_withdraw(case_id=case.pk, actor=cases.HR)

    assert "cannot be done" in manager.act("case_job", case, data={"wage": "42000"})
    assert not Job.objects.exists()


@pytest.mark.database
def test_an_employee_number_in_use_is_pointed_out(manager):
    first, second = (with_job(cases.invited(person), employee_number="A1") for person in (LIN, MEI))

    assert LIN.name in manager.read("case_job", second)
    Case.objects.filter(pk=first.pk).update(arrival="absent")
    assert LIN.name not in manager.read("case_job", second)


@pytest.mark.database
def test_without_the_permission_the_wage_is_neither_seen_nor_changed(clerk, reviewer):
    case = with_job(cases.invited(MEI), wage=177, wage_basis="hourly", weekly_hours=20, workplace="臺北")

    for staff in (clerk, reviewer):
        page = staff.page("case_job", case).text
        assert "臺北" in page
        assert not any(secret in page for secret in ('"177"', "$177", "15,340", "minimum", "seen-wage"))
    clerk.tab("case_job", case).send(workplace="臺中", wage="50000", wage_basis="")
    clerk.post(url("onboarding_case_add"), INVITED | {"name": "李試作", "wage": "50000"})

    assert [(job.wage, job.wage_basis, job.workplace) for job in Job.objects.all()] == [(177, "hourly", "臺中")]
    assert reviewer.post(url("case_job", case), {"workplace": "x"}).status_code == 403
    with pytest.raises(PermissionDenied):
        job_change(case_id=case.pk, actor=staff_actor(clerk.user), job=JobDetails(wage=50_000))


def test_a_letter_issued_before_the_wage_is_known_is_issued_anew_with_it(manager):
    quote_the_job()
    asked = manager.tab("onboarding_case_add").send(**INVITED)
    assert "quotes the wage, which is blank" in asked.text
    asked.send(sure="on")
    case = Case.objects.get()
    assert cases.letter_of(case).body == "王小美"

    assert "to be signed anew" in manager.tab("case_job", case).send(wage="42000").text

    assert cases.letter_of(case).body == "王小美\n工資：月薪新臺幣 42,000 元"


@pytest.mark.parametrize(
    ("change", "anew"),
    [({"wage": 43_000}, True), ({"wage": None}, True), ({"employee_number": "A1"}, False), ({"workplace": "x"}, False)],
)
@pytest.mark.database
def test_a_signed_letter_is_signed_again_only_for_a_term_that_it_quotes(change, anew):
    quote_the_job()
    case = cases.approve(
        cases.submit(cases.fill(with_job(cases.invited(MEI), wage=42_000), MEI, files=cases.plain_files(MEI)))
    )

    case = with_job(case, **{"wage": 42_000} | change)

    assert (case.sign_by is not None, case.proposals.filter(asked=True, keys=["signed_letter"]).exists()) == (anew,) * 2


def test_a_placeholder_that_was_added_after_signing_makes_nobody_sign_twice():
    case = cases.approved()
    quote_the_job()

    assert not with_job(case, wage=42_000).events.filter(kind=EventKind.AGREEMENT_ISSUED).exists()


def test_a_letter_that_quotes_the_wage_is_closed_to_staff_without_the_permission(manager, clerk):
    quote_the_job()
    case = with_job(cases.invited(MEI), wage=41_234, employee_number="A0123")
    cases.sign_letter(case)
    copy = case.documents.get()
    files = [url("case_letter_pdf", case), url("case_download", case, copy), url("case_picture", case, copy, 0)]

    assert "41,234" in manager.read("case_letter", case)
    assert [manager.get(address).status_code for address in files] == [200] * 3
    assert [clerk.get(address).status_code for address in files] == [403] * 3
    for page in (("case_letter", case), ("onboarding_case_change", case), ("case_answer", case, "signed_letter")):
        shown = clerk.page(*page)
        assert "which your role does not show" in text(shown)
        assert not any(part in shown.text for part in ("41,234", *files))
    for staff, sees in ((manager, True), (clerk, False)):
        archive = ZipFile(BytesIO(staff.post(url("export_case_zip", case), {"purpose": "x"}).content))
        printed = {name: unspaced(text_of(archive.read(name))) for name in archive.namelist() if name.endswith("pdf")}
        assert ("41,234" in "".join(printed.values()), "left-out.txt" in archive.namelist()) == (sees, not sees)
        assert "A0123" in printed["Worker card.pdf"]

    # The copy that was signed still has it.
    with_job(case)
    assert clerk.get(files[1]).status_code == 403


def test_pay_in_the_terms_is_closed_to_them_too_and_outlasts_their_changes(manager, clerk):
    case = cases.invited(MEI)
    document_upload(
        case_id=cases.write(case, {"sign_method": "paper"}).pk,
        actor=cases.HIRE,
        key="signed_letter",
        content=cases.picture(),
    )
    files = [url("case_letter_pdf", case), url("case_download", case, case.documents.get())]

    assert [clerk.get(address).status_code for address in files] == [403] * 2
    for page in ("case_letter", "case_invitation"):
        assert ("52,000" in manager.page(page, case).text, "52,000" in clerk.page(page, case).text) == (True, False)
    assert "The copy must have the wage" in clerk.act("privacy_export", case)

    clerk.tab("case_invitation", case).send(title="組長", terms="月薪一元")
    assert all(words in cases.letter_of(case).body for words in ("組長", "52,000"))


def test_the_persons_copy_has_the_job_and_erasure_takes_it(manager, clerk):
    case = with_job(with_job(cases.invited(MEI), wage=41_234), wage=45_000)

    record = json.loads(ZipFile(BytesIO(manager.post(url("privacy_export", case)).content)).read("record.json"))
    assert (record["job"]["wage"], record["earlier_jobs"][-1]["replaced"]) == ("45000", {"wage": "41234"})
    assert "The copy must have the wage" in clerk.act("privacy_export", case)

    case_erase(case_id=case.pk, actor=cases.HR)
    assert Job.objects.count() == JobChange.objects.count() == 0


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_the_export_of_all_answers_has_the_job_and_the_wage_for_those_who_may(manager, clerk, format):
    with_job(cases.approved(), wage=41_234, employee_number="A0123")
    cases.approved(LIN)

    for staff, sees in ((manager, True), (clerk, False)):
        content = staff.post(url("export_list", "answers"), {"format": format}).getvalue().decode()
        assert "A0123" in content
        assert ("41234" in content) == sees
