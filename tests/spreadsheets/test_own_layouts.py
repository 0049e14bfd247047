"""Layouts that HR makes: the pages that make one, and the file that it gives."""

import csv
import io
import json
import re
from dataclasses import replace

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from fixtures.people import LIN, MEI
from hr_portal import roles
from onboarding.models import ExportLayout, Job
from onboarding.schema import Form, Group
from onboarding.selectors.forms import default_form
from onboarding.services.errors import Refused
from onboarding.services.renaming import setups_follow_renames
from tests import cases
from tests.desk.elsewhere import publish_question, second_employer
from tests.desk.layouts import layout
from tests.desk.staff import Staff, text, url

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

MAN = LIN.but(LIN.email, name="林大明", bank_holder="林大明")


@pytest.fixture
def manager():
    return Staff("manager", roles.MANAGER)


def download(client, saved, **filters):
    return client.post(url("layout_list", saved), {"which": "all", **filters})


def rows(client, saved, encoding="utf-8", **filters):
    return list(csv.reader(io.StringIO(download(client, saved, **filters).getvalue().decode(encoding))))


def test_hr_makes_a_layout_from_a_templates_headings_and_gets_exactly_that_file(manager):
    case = cases.approved()
    Job.objects.create(case=case, employee_number="0042", wage=36000)
    pasted = "公司別\t員工編號\t性別\t工資\t到職\t住址\t備註\r\n"
    overview = manager.tab("layout_add").send(name="鼎新", file="csv_big5", dates="roc_compact", pasted=pasted)
    saved = ExportLayout.objects.get()
    assert overview.text.count("Always blank") == 4

    for number, entered in {
        1: {"fixed": "01"},
        3: {"codes": "女\t2\r\n"},
        5: {"value_1": "case.start_date"},
        6: {"value_1": "reg_city", "value_2": "reg_district", "value_3": "reg_street"},
    }.items():
        overview = manager.tab("layout_column", saved, number).send(**entered)
    overview = overview.send(url("layout_column_move", saved, 1), later="")
    response = download(manager, saved)

    assert "No code yet for 男" in overview.text
    address = "".join(MEI.answers[key] for key in ("reg_city", "reg_district", "reg_street"))
    start = f"{case.start_date.year - 1911}{case.start_date:%m%d}"
    expected = f"員工編號,公司別,性別,工資,到職,住址,備註\r\n0042,01,2,36000,{start},{address},\r\n"
    assert (response.getvalue(), response["Content-Type"]) == (expected.encode("cp950"), "text/csv; charset=cp950")


def test_dates_files_and_headings(manager):
    cases.approved(MEI.but(MEI.email, birthday="1996-03-07"))
    styles = {"iso": "1996-03-07", "slashes": "1996/03/07", "compact": "19960307"}
    styles |= {"roc_slashes": "085/03/07", "roc_dots": "085.03.07", "roc_compact": "0850307"}
    for style, written in styles.items():
        assert rows(manager, layout("birthday", name=style, dates=style, headings=False)) == [[written]]

    marked = download(manager, layout("name", name="marked", file="csv")).getvalue()
    assert marked == "\ufeffname\r\n王小美\r\n".encode()
    for headings, first in ((True, [("name", "bank_code")]), (False, [])):
        saved = layout(
            "name", {"heading": "bank_code", "fixed": "004"}, name=str(headings), file="xlsx", headings=headings
        )
        sheet = openpyxl.load_workbook(io.BytesIO(download(manager, saved).getvalue())).active
        assert list(sheet.values) == [*first, ("王小美", "004")]


@pytest.mark.database
def test_options_rows_and_hrs_own_questions(manager):
    earlier = cases.approved(LIN)
    publish_question(earlier.employer, "plate", "車牌")
    cases.approved(MEI.but(MEI.email, plate="=1+1"))
    stored, phone = {"values": ["gender"], "as_stored": True}, {"fixed": "+886220000123#45"}
    saved = layout("gender", stored, "emergency_contacts[0].name", "emergency_contacts[2].name", "plate", phone)

    contact = MEI.answers["emergency_contacts"][0]["name"]
    assert rows(manager, saved)[2] == ["女", "female", contact, "", "'=1+1", "+886220000123#45"]
    assert f"so some are blank: 車牌 1 {LIN.name}" in manager.read("layout_list", saved, which="all")


@pytest.mark.parametrize(
    ("street", "column", "told"),
    [
        ("堃山路1號", {"values": ["reg_street"]}, "Big5 lacks .* 欄: 堃"),
        # Python's codec would write these without complaint, and Windows would read something else.
        ("の路1號", {"values": ["reg_street"]}, "Big5 lacks .* 欄: の"),
        ("¥路1號", {"values": ["reg_street"]}, "Big5 lacks .* 欄: ¥"),
        ("範例路1號", {"values": ["gender"], "codes": {"male": "M"}}, "not in its column's code table .* 欄: 女"),
        ("範例路1號", {"values": ["job.employee_number"], "required": True}, "would be blank .* 欄"),
    ],
)
def test_a_line_that_cannot_be_written_exactly_is_left_out_and_pointed_out(manager, street, column, told):
    Job.objects.create(case=cases.approved(MAN), employee_number="7")
    cases.approved(MEI.but(MEI.email, reg_street=street))
    saved = layout("name", column | {"heading": "欄"}, file="csv_big5", headings=False)

    assert re.search(told, manager.read("layout_list", saved))
    assert [row[0] for row in rows(manager, saved, "cp950")] == [MAN.name]
    assert re.search(told, manager.read("layout_list", saved))


@pytest.mark.parametrize(("value", "permission"), [("job.wage", "view_wage"), ("special_status", "view_restricted")])
def test_a_column_that_the_reader_may_not_see_refuses_the_whole_file(staff, value, permission):
    Job.objects.create(case=cases.approved(), wage=36000)
    saved, exporting = layout("name", value), ("view_case", "view_answers", "export_case")

    for sent in ({}, {"reasons": ""}):
        assert "Your role may not see" in text(download(staff(*exporting), saved, **sent))
    assert len(rows(staff(*exporting, permission), saved)) == 2


def test_a_new_layout_asks_for_its_employer_and_knows_the_usual_headings(manager):
    manager.tab("employer_add").send(name="山海", code="shanhai", hr_email="hr@shanhai.example")
    asked = manager.tab("layout_add").send(name="鼎新", pasted="身分證字號\t生日\t銀行帳號\t護照號碼")
    assert not ExportLayout.objects.exists()

    asked.send(employer="shanhai")

    columns = ExportLayout.objects.get(employer__code="shanhai").setup.columns
    assert [column.values for column in columns] == [("id_number",), ("birthday",), ("bank_account",), ()]


@pytest.mark.database
def test_an_account_goes_out_only_once_it_is_approved(manager):
    cases.submitted()

    assert len(rows(manager, layout("name", name="badges"), state="not_withdrawn")) == 2
    assert "nobody to export" in text(download(manager, layout("name", "bank_account"), state="not_withdrawn"))


@pytest.mark.parametrize(
    ("column", "told"),
    [
        ({"heading": "堃"}, "Big5 has no “堃”"),
        ({"heading": "a\nb"}, "line break"),
        ({"fixed": "x" * 101}, "too long"),
        ({"values": ["name"], "fixed": "x"}, "not both"),
        ({"values": ["id_number"], "codes": {"a": "b"}}, "cannot have a code table"),
        ({"codes": {"a": "b"}}, "exactly one value"),
        ({"values": ["gender"], "codes": {"Male": "1", "ｍale": "2"}}, "twice"),
    ],
)
@pytest.mark.database
def test_a_faulty_column_is_refused(column, told):
    with translation.override("en"), pytest.raises(Refused, match=f"Column 2: .*{told}"):
        layout("name", column, file="csv_big5")


def test_a_stale_page_cannot_change_the_column_that_took_its_place(manager):
    saved = layout("name", "gender")
    stale = manager.tab("layout_column", saved, 1)
    manager.tab("layout", saved).send(url("layout_column_move", saved, 1), remove="")

    assert "changed after you opened" in stale.send(heading="姓名").send().text
    assert ExportLayout.objects.get().setup.sources == ["gender"]


@pytest.mark.database
def test_a_value_that_left_the_form_stops_the_export_and_can_be_mended(manager):
    saved = layout("name", "gender")
    ExportLayout.objects.update(data={"columns": [{"values": ["name"]}, {"values": ["gone"]}]})

    assert "no longer has “gone”" in manager.read("layout_list", saved)
    assert "no longer has this value" in manager.tab("layout_column", saved, 1).send(heading="姓名").text
    assert "no longer has" not in manager.tab("layout_column", saved, 2).send(value_1="gender").text


@pytest.mark.database
def test_a_layout_follows_a_key_that_the_programmer_renames():
    saved = layout("native_place", "emergency_contacts[1].name", "case.name")
    new = {"native_place": "origin", "emergency_contacts": "contacts"}
    fields = [replace(default_form().fields[old], key=key, renamed_from=old) for old, key in new.items()]

    setups_follow_renames(saved.employer_id, Form(groups=[Group("all", "全部", "All", fields=fields)]))

    assert ExportLayout.objects.get().setup.sources == ["origin", "contacts[1].name", "case.name"]


@pytest.mark.database
def test_the_command(tmp_path, capsys):
    cases.approved()
    man = cases.approved(MAN)
    layout("name", {"values": ["gender"], "codes": {"女": "F"}}, file="csv_big5", headings=False)

    def export(*flags):
        call_command("export_hires", "--output", tmp_path / "out", *flags)
        return (tmp_path / "out").read_bytes().decode("cp950")

    since = ("--layout", "Payroll", "--since-last")
    assert [export(*since, "--trial"), export(*since), export(*since)] == ["王小美,F\r\n", "王小美,F\r\n", ""]
    assert f"code table. Case numbers: {man.pk}\n" in capsys.readouterr().err
    layout("name", employer=second_employer())
    for flags, told in {
        (): "Give --format or --layout",
        ("--format", "csv", "--since-last"): "go with --layout",
        ("--layout", "Wages"): "The layouts are: Payroll",
        since: "Give --employer",
        (*since, "--employer", "second", "--format", "xlsx"): "its own format",
    }.items():
        with pytest.raises(CommandError, match=told):
            export(*flags)


@pytest.mark.database
def test_the_setup_file_carries_layouts_and_checklists(tmp_path, capsys):
    path = tmp_path / "setup.json"
    call_command("dump_setup", path)
    data = json.loads(path.read_text())
    employer = data["employers"][0]
    employer["layouts"] = [{"columns": [{"values": ["gender"], "codes": {"女": "F"}}], "file": "csv", "name": "鼎新"}]
    employer["kinds"][0]["checklist"] = [{"title": "筆電", "team": "it", "days": -3, "address": "it@example.com"}]

    def load():
        path.write_text(json.dumps(data))
        capsys.readouterr()
        call_command("load_setup", path)
        told = capsys.readouterr().out
        call_command("dump_setup", path)
        assert json.loads(path.read_text()) == data
        return told

    assert load().count(": added") == 2
    employer["layouts"][0]["dates"], employer["kinds"][0]["checklist"][0]["days"] = "iso", -2
    assert [load().count(": changed"), load().count(": changed")] == [2, 0]
    employer["layouts"][0]["columns"][0]["values"] = ["sex"]
    assert "layout 鼎新: no form here has “sex”" in load()
    employer["layouts"][0]["columns"][0]["fixed"] = "F"
    with pytest.raises(CommandError, match=r"layout 鼎新: .*1"):
        load()
