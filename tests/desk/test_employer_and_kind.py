"""Inviting, importing and exporting where there are several employers and kinds of hire."""

import io
import json
from dataclasses import replace
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from fixtures.people import MEI
from hr_portal import roles
from hr_portal.imports import services as imports
from hr_portal.imports.models import Import
from onboarding.models import Case, Employer, HireKind
from onboarding.models.actors import SYSTEM
from onboarding.policy import staff_actor
from onboarding.retention.erasure import case_erase
from onboarding.selectors.employers import first_employer
from onboarding.services.errors import Refused
from onboarding.services.invitations import InvalidInvitation, case_invite, invitation_of
from onboarding.services.kinds import kind_create
from onboarding.services.memberships import memberships_set
from tests import cases
from tests.desk.staff import Staff, Tab, url

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

TYPED = {"name": "王小美", "email": MEI.email, "start_date": "2027-01-04"}
LIST = (
    "姓名,Email,到職日,公司,人員類別\n王小美,mei.wang@example.com,2027-01-04,{}\n許功蓋,hsu@example.com,2027-01-18,{}\n"
)


@pytest.fixture
def foods():
    employer = Employer.objects.create(code="foods", entered_name="範例食品")
    kind_create(employer=employer, actor=SYSTEM, code="staff", zh="正職", en="Staff")
    kind_create(employer=employer, actor=SYSTEM, code="part_time", zh="兼職", en="Part time")
    return employer


def manager_of(*employers, departments=()):
    staff = Staff("manager", roles.MANAGER)
    give(staff, *employers, departments=departments)
    return staff


def give(staff, *employers, departments=()):
    memberships_set(user=staff.user, actor=SYSTEM, departments={employer.pk: departments for employer in employers})


def placed():
    return list(Case.objects.order_by("pk").values_list("employer__code", "version__kind__code"))


def command(*arguments):
    call_command(*arguments, stdout=(printed := io.StringIO()), stderr=io.StringIO())
    return printed.getvalue()


def invite(*flags):
    return command("invite", "--name", MEI.name, "--email", MEI.email, "--start-date", "2027-01-04", *flags)


def upload(staff, content):
    file = SimpleUploadedFile("hires.csv", content.encode())
    return Tab(staff, staff.post(url("import_upload"), {"file": file}, follow=True))


def send(preview, action, **typed):
    return preview.send(url(f"import_{action}", Import.objects.latest("pk")), **typed)


def test_the_commands_take_the_first_employer_and_kind_or_those_named(foods):
    invite()
    invite("--employer", "foods")
    invite("--employer", "foods", "--kind", "part_time")

    assert placed() == [("main", "staff"), ("foods", "staff"), ("foods", "part_time")]
    assert len(command("export_hires", "--format", "jsonl", "--employer", "foods").splitlines()) == 2
    with pytest.raises(CommandError, match=r"--employer: .*main \(.*foods \("):
        invite("--employer", "drinks")
    with pytest.raises(CommandError, match=r"--kind: .*: staff \(Staff\)\.$"):
        invite("--kind", "part_time")
    with pytest.raises(CommandError, match=r"--employer: .*foods"):
        command("export_hires", "--format", "jsonl", "--employer", "drinks")


def test_with_one_employer_and_one_kind_nothing_is_asked_or_shown(manager):
    page = manager.tab("onboarding_case_add")
    page.send(**TYPED)
    send(preview := upload(manager, LIST.format("某某公司,工讀", "某某公司,正職")), "confirm")

    assert "Kind of hire" not in page.text + preview.text
    assert placed() == [("main", "staff")] * 2
    assert "Staff ·" not in manager.read("onboarding_case_changelist")


def test_somebody_with_several_companies_must_choose_one_and_is_shown_it(foods):
    staff = manager_of(first_employer(), foods)
    page = staff.tab("onboarding_case_add")

    assert "required" in page.send(**TYPED).text
    page.send(**TYPED, hired_as="foods/part_time")

    assert placed() == [("foods", "part_time")]
    case = Case.objects.get()
    assert "範例食品 · Part time" in staff.read("onboarding_case_changelist")
    staff.tab("case_invitation", case).send(title="店員")
    assert "範例食品 · Part time · 店員" in staff.review(case)
    with pytest.raises(Refused):
        cases.invitation_changed(case, employer="main")


def test_a_page_made_for_another_company_or_a_retired_kind_invites_nobody(foods):
    staff = manager_of(first_employer())
    page = staff.tab("onboarding_case_add")
    give(staff, foods)
    HireKind.objects.filter(code="part_time").update(retired=True)

    assert "no longer offered" in page.send(**TYPED).text
    assert "no longer offered" in page.send(**TYPED, hired_as="foods/part_time").text
    assert placed() == []


def test_nobody_invites_or_moves_a_case_beyond_their_reach(foods):
    elsewhere = invitation_of(cases.invited(MEI))
    staff = manager_of(foods, departments=["門市"])

    with pytest.raises(InvalidInvitation):
        case_invite(invitation=replace(elsewhere, department="門市"), actor=staff_actor(staff.user))
    assert "your own departments: 門市" in staff.tab("onboarding_case_add").send(**TYPED).text
    assert "your own departments: 門市" in upload(staff, LIST.format(",", ",")).text
    # The open case at the other employer raises no doubt.
    assert "is invited" in staff.tab("onboarding_case_add").send(**TYPED, department="門市").text
    moved = staff.tab("case_invitation", Case.objects.latest("pk")).send(department="工廠")
    assert "your own departments" in moved.text
    assert "open already" in staff.tab("onboarding_case_add").send(**TYPED, department="門市", title="x").text


def test_rows_name_their_company_and_kind_and_the_preview_asks_for_the_rest(foods):
    cases.invited(MEI)
    preview = upload(manager_of(first_employer(), foods), LIST.format("範例食品,PART TIME", ","))
    assert "“Company” is needed for the rows from row 3" in preview.text

    unchecked = send(preview, "confirm", hired_as="main/staff")
    assert "nobody was invited yet" in unchecked.text
    assert "Invited: 2." in send(unchecked, "confirm").text
    assert placed()[1:] == [("foods", "part_time"), ("main", "staff")]


def test_a_row_for_a_company_beyond_reach_stops_the_import(foods):
    preview = upload(manager_of(first_employer()), LIST.format("foods,", ","))

    assert "Name one of these companies: main" in preview.text
    assert "範例食品" not in preview.text


def test_a_kind_that_is_retired_stops_a_preview_but_not_a_confirmed_import(foods):
    staff = manager_of(foods)
    upload(staff, LIST.format(",兼職", ",兼職"))
    confirmed = Import.objects.get()
    imports.import_confirm(import_id=confirmed.pk, actor=staff_actor(staff.user))
    preview = upload(staff, LIST.format(",兼職", ",正職"))
    HireKind.objects.filter(code="part_time").update(retired=True)

    assert "Name one of the kinds of hire" in send(preview, "confirm").text
    assert placed() == []
    imports.import_continue(confirmed.pk)
    assert placed() == [("foods", "part_time")] * 2


def test_an_erasure_leaves_another_employers_list_alone(foods):
    case = cases.invited(MEI)
    preview = upload(manager_of(foods), LIST.format(",", ","))

    case_erase(case_id=case.pk, actor=cases.HR)

    assert "Invited: 2." in send(preview, "confirm").text


def test_the_import_command_takes_employer_and_kind_for_rows_without(foods, tmp_path):
    (path := tmp_path / "hires.csv").write_text(LIST.format(",", "main,正職"), encoding="utf-8")
    flags = ["import_hires", path, "--json", "--employer", "foods", "--kind"]

    with pytest.raises(SystemExit):
        command(*flags, "intern")
    assert json.loads(command(*flags, "part_time"))["invited"] == 2
    assert json.loads(command(*flags, "staff"))["skipped"] == 2
    assert placed() == [("foods", "part_time"), ("main", "staff")]


def test_a_lists_file_is_named_after_its_employer(foods):
    cases.invited(MEI, employer="foods")

    response = manager_of(first_employer(), foods).post("/admin/export/list/answers/", {"employer": "foods"})

    assert response.getvalue()
    assert "-範例食品-" in unquote(response["Content-Disposition"])


def test_a_list_of_one_employer_says_that_the_others_are_not_on_it(foods):
    manager, address = manager_of(first_employer(), foods), "/admin/export/list/payroll/"

    assert "Only the cases of 範例股份有限公司 are counted here." in manager.get(address).text
    assert "Only the cases of 範例食品 are counted here." in manager.get(address, {"employer": "foods"}).text
    assert "Only the cases of" not in manager.get("/admin/export/list/answers/").text
    give(manager, foods)
    assert "Only the cases of" not in manager.get(address).text
