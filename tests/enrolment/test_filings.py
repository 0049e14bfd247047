"""From the home page to the filing, and what happens after it."""

import json
from datetime import date, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from fixtures.cases import fill
from fixtures.people import LIN, MEI, NGUYEN
from hr_portal import roles
from onboarding.enrolment.models import Filing
from onboarding.mail import digest
from onboarding.models import Case, ReturnReason
from onboarding.policy import staff_actor
from onboarding.retention.erasure import case_erase
from onboarding.retention.schedule import erase_expired_for_a_while
from onboarding.services.review import case_withdraw
from tests import cases
from tests.desk.elsewhere import staff_of
from tests.desk.staff import Staff, text, url
from tests.enrolment.starters import (
    TODAY,
    citizen,
    dependant,
    download,
    exported,
    filed,
    insurance_of,
    mark,
    rows_in,
    starter,
    wage_changed,
    with_dependants,
)
from tests.papers.pdfs import text_of, unspaced

pytestmark = pytest.mark.any_database

UNFILED, TASKS = "Started, insurance not filed", "To amend or withdraw"


def digest_of(staff):
    return {fact.label: fact.value for fact in digest.words(staff_actor(staff.user)).facts}


def settle(staff, case, **button):
    return staff.tab("filings", cases=case.pk).send(url("filing_settle", case), **button).text


def file_by_hand(staff, case, *positions):
    tab = staff.tab("filings", cases=case.pk)
    seen = {f"seen-{case.pk}": tab.forms[url("filing_settle", case)]["seen"]}
    return lambda: tab.send(url("filings_by_hand"), line=[f"{case.pk}-{n}" for n in positions], **seen).text


def without(staff, codename):
    staff.user.groups.get().permissions.remove(Permission.objects.get(codename=codename))
    return staff


def test_the_page_says_who_starts_what_lacks_and_what_is_unchecked(manager):
    starter(citizen(1, gender="male"))
    starter(citizen(2, id_type="national_id", pension_rate=None), start=TODAY + timedelta(1))
    returned = cases.submit(
        fill(starter(citizen(3), start=TODAY + timedelta(6)), citizen(3), files=cases.plain_files(MEI))
    )
    cases.send_back(returned, id_number=ReturnReason.MISMATCH)
    later = starter(citizen(4), start=TODAY + timedelta(7))

    page = manager.read("day_one")

    for words in (
        "revision 115.03.11",
        "Neither has been tried on the agency's site",
        "Download the 3-in-1 workbook (1)",
        "All unchecked Filling in Sex as on your ID: The sex does not match the ID number",
        "tomorrow Values to file by hand (1)",
        "Lacking: Voluntary pension rate",
        "ID, UI or passport number: This does not match the document",
    ):
        assert words in page
    assert later.name not in page
    assert "There is no grade table for 2027" in manager.read("day_one", day="116/1/1")
    assert "no grade table for 2027" in text(download(manager, day=later.start_date))


def test_whoever_started_heads_the_home_page_and_the_digest_until_filed(manager):
    today, late, absent = starter(), starter(citizen(1), start=date(2026, 11, 2)), starter(citizen(2))
    starter(citizen(3), start=TODAY + timedelta(1))
    mark(manager, "came", today, absent)
    mark(manager, "absent", absent)

    assert manager.page("index").context["piles"][0].rows == [today, late]
    assert next(iter(digest_of(manager).items())) == (UNFILED, "2")
    assert late.name in manager.read("day_one")

    download(manager)
    assert digest_of(manager)[UNFILED] == "2"
    assert "has 1 who were downloaded before" in manager.read("day_one")
    page = mark(manager, "filed", today, late)

    assert f"People marked as filed: 1. Not marked: {late.name}." in page
    assert digest_of(manager)[UNFILED] == "1"


@pytest.mark.database
def test_whoever_is_filed_is_in_no_workbook_again(manager, tmp_path):
    first = filed(manager, starter())
    second, again = starter(citizen(1)), starter(MEI.but("again@example.com"), start=TODAY + timedelta(1))

    assert [row.split("|")[8] for row in rows_in(download(manager).content)[1:]] == [second.name]
    assert exported(tmp_path, "3in1", again.start_date)[1]["left_out"][0]["reason"] == "same_id_filed"
    cases.write(first, {"nhi_enrol": "other_job"})
    assert "Nobody is in that workbook any more" in text(download(manager, "2in1"))
    assert "Health insurance No longer to be insured here" in manager.read("filings", cases=first.pk).replace("— ", "")

    Case.objects.filter(pk=first.pk).update(left_on=TODAY)
    assert len(exported(tmp_path, "3in1", again.start_date)[0]) == 1


def test_a_filing_records_the_file_and_not_what_is_true_when_it_is_marked(manager):
    case = starter()
    download(manager)
    wage_changed(case, 40_000)
    mark(manager, "filed", case)

    assert digest_of(manager)[TASKS] == "1"
    page = manager.read("filings", cases=case.pk)
    assert "月薪資總額 36000 40000" in page
    assert "健保投保金額 36300 40100" in page

    stale = manager.tab("filings", cases=case.pk)
    wage_changed(case, 41_000)
    assert "changed after you opened it" in stale.send(url("filing_settle", case), amended="").text
    settle(manager, case, amended="")
    assert insurance_of(case) == "filed"
    wage_changed(case, 36_000)
    assert "月薪資總額 41000 36000" in manager.read("filings", cases=case.pk)


def test_of_two_downloads_that_differ_hr_says_which_was_uploaded(manager):
    case = starter()
    download(manager), download(manager)
    wage_changed(case, 40_000)
    download(manager)

    assert "Not marked" in mark(manager, "filed", case)
    earlier, _later = case.filings.all()
    settle(manager, case, uploaded=earlier.pk)
    assert insurance_of(case) == "to_amend"


def test_only_an_accepted_change_to_a_filed_value_is_a_task(manager):
    case = filed(manager, fill(starter(), MEI, files=cases.plain_files(MEI)))
    cases.write(case, {"mobile": "0912000999"})
    assert insurance_of(case) == "filed"
    cases.write(case, {"pension_rate": "3"})
    assert insurance_of(case) == "to_amend"
    cases.write(case, {"pension_rate": "6"})
    proposal = cases.ask_for(cases.approve(cases.submit(case)), "name")
    cases.submit(cases.write(case, {"name": "王大美"}))
    assert insurance_of(case) == "filed"

    cases.accept(proposal)

    assert "姓名 王小美 王大美" in manager.read("filings", cases=case.pk)


@pytest.mark.parametrize("is_marked", [True, False])
@pytest.mark.parametrize("how", ["absent", "withdrawn"])
def test_a_hire_in_a_workbook_who_never_came_is_to_be_withdrawn(manager, how, is_marked):
    case = starter()
    filed(manager, case) if is_marked else download(manager)
    mark(manager, "absent", case) if how == "absent" else case_withdraw(case_id=case.pk, actor=cases.HR)

    assert f"{case.name} To withdraw at the agency" in manager.read("day_one")
    assert digest_of(manager)[TASKS] == "1"
    settle(manager, case, ended="")
    assert digest_of(manager).keys().isdisjoint([UNFILED, TASKS])


def test_a_new_start_date_is_a_new_day_one(manager):
    case, tomorrow = filed(manager, starter()), TODAY + timedelta(1)
    mark(manager, "absent", case)
    cases.invitation_changed(case, start_date=tomorrow)

    assert "到職日 1151225 1151226" in manager.read("filings", cases=case.pk)
    assert "Nothing was marked" in mark(manager, "absent", case)
    settle(manager, case, ended="")
    assert "1151226" in rows_in(download(manager, day=tomorrow).content)[1]
    mark(manager, "came", case, day=tomorrow)
    assert Case.objects.get().arrival == ""


@pytest.mark.parametrize("was_absent", [False, True])
def test_a_start_that_is_put_off_after_a_download_is_a_task(manager, was_absent):
    case, later = starter(), TODAY + timedelta(4)
    download(manager)
    if was_absent:
        mark(manager, "absent", case)
    cases.invitation_changed(case, start_date=later)

    assert digest_of(manager)[TASKS] == "1"
    assert "in the workbook of an earlier start date" in manager.read("filings", cases=case.pk)
    download(manager, day=later)
    assert insurance_of(cases.write(case, {"mobile": "0912000999"})) == "downloaded"
    settle(manager, case, uploaded=case.filings.first().pk)
    assert insurance_of(case) == "to_amend"


def test_a_second_case_of_somebody_who_was_downloaded_is_in_no_workbook(manager, tmp_path):
    first, namesake = starter(), starter(MEI.but("other@example.com", name="王大美"))
    download(manager)
    assert len(exported(tmp_path, "3in1")[0]) == 2

    again = starter(MEI.but("again@example.com"))

    left_out = {one["case"]: one["reason"] for one in exported(tmp_path, "3in1")[1]["left_out"]}
    assert left_out == {first.pk: "same_person", again.pk: "same_id_filed"}
    settle(manager, first, ended=""), settle(manager, namesake, ended="")
    assert again.pk in [one["case"] for one in exported(tmp_path, "3in1")[1]["included"]]


def test_a_dependants_corrected_number_is_an_amendment_and_no_second_filing(manager):
    case = filed(manager, starter(with_dependants(dependant("parent"))))
    cases.write(case, {"dependents": [dependant("parent", id_number="M100000010")]})

    assert "眷屬身分證號 B100000011 M100000010" in manager.read("filings", cases=case.pk)
    settle(manager, case, amended="")
    assert insurance_of(case) == "filed"


def test_values_to_copy_say_why_they_have_no_grade(manager):
    known, unknown = starter(NGUYEN), starter(NGUYEN.but("later@example.com"), start=date(2027, 1, 4))

    assert "no grade table" not in manager.read("filings", cases=known.pk)
    assert "no grade table for 2027" in manager.read("filings", cases=unknown.pk)


def test_erasure_says_that_it_withdraws_no_insurance(manager):
    case, told = starter(), "withdraw their insurance first"
    assert told not in manager.read("privacy_erase", case)

    case_withdraw(case_id=filed(manager, case).pk, actor=cases.HR)

    assert told in manager.read("privacy_erase", case)


@pytest.mark.database
def test_automatic_erasure_waits_until_the_insurance_is_withdrawn(manager, clock):
    case = case_withdraw(case_id=filed(manager, starter()).pk, actor=cases.HR)
    clock.shift(timedelta(days=91))
    manager.force_login(manager.user)

    erase_expired_for_a_while()
    assert digest_of(manager)[TASKS] == "1"
    assert "still to be withdrawn at the agency" in manager.read("privacy_case", case)

    settle(manager, case, ended="")
    erase_expired_for_a_while()
    assert Case.objects.get().erased_at


def test_somebody_who_came_and_was_withdrawn_is_kept_as_an_employee(manager, clock):
    mark(manager, "came", case := filed(manager, starter()))
    settle(manager, case_withdraw(case_id=case.pk, actor=cases.HR), ended="")
    assert "erased automatically on 2031-12-26" in manager.read("privacy_case", case)

    for days, is_erased in ((91, False), (5 * 365, True)):
        clock.shift(timedelta(days=days))
        erase_expired_for_a_while()
        assert bool(Case.objects.get().erased_at) == is_erased


def test_the_id_scans_of_somebody_who_came_and_was_withdrawn_go_as_an_employees_do(manager, clock, settings):
    settings.BAODAO_SCAN_DAYS = 30
    mark(manager, "came", case := filed(manager, cases.fill(starter(), MEI, files=cases.plain_files(MEI))))
    case_withdraw(case_id=case.pk, actor=cases.HR)

    for days, is_kept in ((29, True), (2, False)):
        clock.shift(timedelta(days=days))
        erase_expired_for_a_while()
        assert case.documents.filter(key="id_front").exists() == is_kept
    assert case.documents.filter(key="photo").exists()


@pytest.mark.parametrize(("file", "health", "column"), [("3in1", "here", -2), ("2in1", "other_job", -1)])
def test_a_late_filing_dates_the_pension_from_the_start(manager, clock, tmp_path, file, health, column):
    case = starter(citizen(1, nhi_enrol=health))
    starter(NGUYEN.but(NGUYEN.email, residence_basis="student"))

    def pension_dates():
        return sorted(row.split("|")[column] for row in exported(tmp_path, file)[0])

    student = [""] * (file == "2in1")
    assert pension_dates() == [*student, ""]
    clock.shift(timedelta(days=7))
    manager.force_login(manager.user)
    assert "勞退提繳日期 1151225" in manager.read("filings", cases=case.pk)
    assert pension_dates() == [*student, "1151225"]
    assert "ask the agency to backdate it" in manager.read("day_one")

    settle(manager, case, uploaded=case.filings.last().pk)
    assert insurance_of(case) == "filed"


def test_the_worker_card_has_the_day_on_which_cover_began_if_that_is_known(manager, clock):
    def card():
        manager.force_login(manager.user)
        return unspaced(text_of(manager.page("export_worker_card", case).content))

    mark(manager, "came", case := filed(manager, starter()))
    clock.shift(timedelta(days=3))
    wage_changed(case, 40_000)
    manager.force_login(manager.user)
    settle(manager, case, amended="")
    assert "Actualstartdate民國115年12月25日Labourinsurancefrom民國115年12月25日" in card()

    settle(manager, case, ended="")
    filed(manager, case)
    late = card()
    assert "Insurancemarkedasfiledon民國115年12月28日" in late
    assert "LabourinsurancefromMerits" in late


def test_a_foreigner_is_filed_once_their_health_insurance_is_too(manager):
    case = filed(manager, starter(NGUYEN), "2in1")
    mark(manager, "filed", case)
    assert digest_of(manager)[UNFILED] == "1"
    page = manager.read("filings", cases=case.pk)
    assert "被保險人外籍 Y 外籍 身分證號 A800000032" in page
    assert "健保投保金額 36300" in page
    assert case.events.filter(kind="answer_revealed").count() == 1

    send = file_by_hand(manager, case, 0)
    send(), send()

    assert (insurance_of(case), case.filings.count()) == ("filed", 2)


def test_a_dependant_who_is_added_later_is_to_be_filed_by_hand(manager):
    case = filed(manager, starter())
    cases.write(case, with_dependants(dependant("parent")).answers)

    assert insurance_of(case) == "partly_filed"
    assert "Nobody is in that workbook" in text(download(manager))
    stale = file_by_hand(manager, case, 0)
    cases.write(case, with_dependants(dependant("parent", "1941-01-01")).answers)
    assert "changed after you opened it" in stale()
    file_by_hand(manager, case, 0)()
    assert insurance_of(case) == "filed"


def test_what_was_not_known_at_filing_is_no_task_when_it_arrives(manager):
    case = cases.invited(MEI, TODAY)
    file_by_hand(manager, case, 0, 1)()

    assert insurance_of(cases.write(case, MEI.answers)) == "filed"


def test_a_restricted_reason_stays_with_those_who_may_see_it(manager):
    case = starter(LIN)
    clerk = without(manager, "view_restricted")

    rows = rows_in(download(clerk).content)
    assert (len(rows), "M100000010" in "".join(rows)) == (5, False)
    mark(clerk, "filed", case)
    assert insurance_of(case) == "partly_filed"
    assert "Only somebody who may see restricted answers can file this" in clerk.read("filings", cases=case.pk)

    root = Staff("root", is_superuser=True)
    assert "健保加保原因別 S" in root.read("filings", cases=case.pk)
    file_by_hand(root, case, 0)()
    assert "健保加保原因別" not in clerk.read("filings", cases=case.pk)


def test_workbooks_take_the_permission_for_wages(manager):
    starter()
    clerk = without(manager, "view_wage")

    assert [download(clerk).status_code, clerk.get(url("day_one")).status_code] == [403, 403]
    assert UNFILED not in clerk.read("index")


@pytest.mark.database
def test_staff_of_one_department_file_only_their_own(employer):
    own, other = starter(), starter(LIN)
    clerk = staff_of("clerk", employer, MEI.department, role=roles.MANAGER)

    assert len(rows_in(download(clerk).content)) == 2
    mark(clerk, "absent", own, other)
    assert LIN.name not in clerk.read("day_one") + clerk.read("filings", cases=f"{own.pk},{other.pk}")
    assert list(Case.objects.order_by("pk").values_list("arrival", flat=True)) == ["absent", ""]


@pytest.mark.database
def test_two_departments_do_not_file_one_person_twice(employer):
    first, again = starter(), starter(MEI.but("again@example.com", department="財務部"))
    one, other = (staff_of(f"clerk{c.pk}", employer, c.department, role=roles.MANAGER) for c in (first, again))

    assert len(rows_in(download(one).content)) == 2
    assert "Nobody is in that workbook any more" in text(download(other))
    page = other.read("day_one")
    assert "Leave it to somebody who has every department" in page
    assert ("Another case" in page, first.department in page) == (False, False)


@pytest.mark.parametrize("is_downloaded", [False, True])
def test_whoever_came_is_filed_before_the_case_is_withdrawn(manager, is_downloaded):
    case = starter()
    mark(manager, "came", case)
    if is_downloaded:
        download(manager)

    def withdraw():
        return manager.tab("case_job", case).send(url("case_withdraw", case)).text

    assert "their insurance is not filed" in withdraw()
    assert "their insurance is not filed" in manager.read("privacy_erase", case)
    assert digest_of(manager)[UNFILED] == "1"
    filed(manager, case)
    assert "is withdrawn" in withdraw()
    assert digest_of(manager)[TASKS] == "1"


@pytest.mark.database
def test_a_filing_is_encrypted_in_the_persons_copy_and_erased(manager):
    case = filed(manager, starter())
    with connection.cursor() as cursor:
        cursor.execute("SELECT lines, rows FROM enrolment_filing")
        assert not any(b"F200000026" in bytes(value) for value in cursor.fetchone())
    copy = ZipFile(BytesIO(manager.post(url("privacy_export", case)).getvalue()))
    assert json.loads(copy.read("record.json"))["insurance_filings"][0]["values"][0]["月薪資總額"] == "36000"

    case_erase(case_id=case.pk, actor=cases.HR)

    assert (Filing.objects.count(), insurance_of(case)) == (0, "untracked")
    assert "Nobody starts" in manager.read("day_one")


def test_the_page_and_the_workbook_take_no_more_queries_for_more_people(manager):
    counts = []
    for numbers in (range(2), range(2, 6)):
        for number in numbers:
            starter(with_dependants(dependant("parent"), person=citizen(number)))
        manager.page("day_one")
        with CaptureQueriesContext(connection) as queries:
            manager.page("day_one"), download(manager), mark(manager, "filed", *Case.objects.all())
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_withdrawn_case_is_not_called_unchecked(manager) -> None:
    case = filed(manager, starter())
    assert "All unchecked" in manager.read("filings", cases=case.pk)

    case_withdraw(case_id=case.pk, actor=cases.HR)

    assert "All unchecked" not in manager.read("filings", cases=case.pk)
