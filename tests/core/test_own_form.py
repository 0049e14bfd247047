"""An employer's own copy of the form, edited and upgraded as an operator would, in real processes."""

import json
import re
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from fixtures.people import LIN
from tests.backups.formats import FORMAT_1
from tests.server import ROOT, Server

pytestmark = pytest.mark.real_clock

PARKING = """
    Group("parking", "停車申請", "Parking", fields=[
        YesNo("drives", "是否開車上班", "Do you drive?", required=True),
        Repeater("cars", "車輛", "Cars", required=True, when=Is("drives", True), max_rows=2, fields=[
            Text("plate", "車牌號碼", "Number plate", required=True, max_length=8, sensitivity=ENCRYPTED),
        ]),
    ]),
"""
CORE_UPGRADE = """
from django.db import migrations

def mark(apps, schema_editor):
    apps.get_model("onboarding", "Case").objects.update(department="升級後")

class Migration(migrations.Migration):
    dependencies = [("onboarding", %r)]
    operations = [migrations.RunPython(mark)]
"""
BY_HAND = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("form", %r)]
    operations = [migrations.RunSQL("CREATE VIEW our_report AS SELECT case_id FROM form_answers")]
"""
SEED = """
from fixtures.people import LIN, MEI, NGUYEN
from onboarding.services.installation import installation_prepare
from tests import cases

installation_prepare()
cases.write(cases.invited(MEI), {"phone": "02-2000-0123", "native_place": "85/3/7", "id_type": "national_id"})
cases.submitted(LIN)
cases.approved(NGUYEN)
"""
CORRECT_SCHOOL = """
from onboarding.models import Case
from tests import cases

cases.write(Case.objects.get(state="submitted"), {"education": [{"school": "另一所大學"}]}, cases.HR)
"""
EARLIER_SCHOOL = """
from onboarding.models import Change

print(Change.objects.filter(key="education").latest("pk").earlier[0]["institution"])
"""
PROPOSED = """
import json
from onboarding.models import Case
from onboarding.selectors.answers import case_file

assessment = case_file(Case.objects.earliest("pk"), proposed=True).assessment
print(json.dumps([assessment.missing, assessment.answers["contacts"][0]["name"]]))
"""
SET_UP = """
from tests import cases, questions

asked = [
    questions.question("drives", "yes_no", "HR asks: do you drive?"),
    questions.question("licence", "file", "Licence", when={"key": "drives", "values": [True]}),
    questions.question("leave", "text", "Leave", when={"key": "military_status", "values": ["serving"]}),
    questions.question("ringing", "text", "When to ring", when={"key": "phone"}),
]
questions.publish(asked, fields={"phone": {"label": {"en": "Desk phone"}}} | questions.hidden("bank_branch", "photo"))
person = questions.MEI
person.answers.update(phone="0220000123", ringing="下午")
case = questions.approved(person)
cases.write(case, {"drives": False}, cases.HR)
"""
SET_UP_NOW = """
import json
from onboarding.models import Case
from onboarding.selectors.answers import case_file
from tests import questions

case = Case.objects.latest("pk")
form, draft = case.form, case.version.kind.draft_setup
questions.publish(**draft.as_data())
print(json.dumps({
    "label": form.fields["landline"].en,
    "off": sorted(form.switched_off),
    "leave": [form.fields["leave"].required, "leave" in form.conditions],
    "proposed": case_file(case, proposed=True).assessment.answers["hr_drives"],
    "history": sorted(set(case.changes.filter(key__endswith="drives").values_list("key", flat=True))),
    "missing": case.missing,
}))
"""
# Goes through every door of the running code, and prints what each of them showed.
TOUR = """
import json
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from pypdfium2 import PdfDocument
from onboarding import models
from onboarding.selectors.answers import case_file
from onboarding.papers.form import form_pdf
from onboarding.services import credentials
from onboarding.visits import pins
from tests import cases

case = cases.write(models.Case.objects.earliest("pk"), {"privacy_ack": True})
token = credentials.token_issue(case=case, actor=cases.HR, name="tour")[1]
agent, hire, hr = (Client(SERVER_NAME="localhost") for _ in range(3))

def skill(name, **call):
    message = {"parts": [{"kind": "data", "data": {"skill": name, "token": token, **call}}]}
    body = {"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message": message}}
    reply = agent.post("/a2a", body, content_type="application/json").json()["result"]
    return reply.get("status", {}).get("message", reply)["parts"][0]["data"]

seen = {"contract": skill("get_requirements")}
seen["refused"] = skill("submit_data", data={"drives": "是", "cars": [{"plate": "TOO-LONG-123"}]})["errors"]
seen["saved"] = skill("submit_data", data={"cars": [{"plate": "ABC-1234"}]})["saved"]
hire.get(credentials.link_issue(case=case, actor=cases.HR), follow=True)
one_time = pins.pin_issue(case=case, actor=cases.HR, seen_pin=0)
typed = {"page:case": case.pk, "pin:one_time": one_time, "pin:chosen": "204816", "pin:repeated": "204816"}
hire.post(reverse("hire:code"), typed)
seen["page"] = hire.get(reverse("hire:group", args=["parking"])).text
hr.force_login(User.objects.create_superuser("hr"))
seen["admin"] = hr.get(reverse("admin:onboarding_case_change", args=[case.pk])).text
seen["metrics"] = hr.get(reverse("admin:metrics")).text
case.refresh_from_db()
pdf = PdfDocument(form_pdf(case_file(case), cases.HR))
seen["pdf"] = "".join(page.get_textpage().get_text_range() for page in pdf)
print(json.dumps(seen))
"""


class Employer(Server):
    """With three cases and a form of its own."""

    def __init__(self, folder):
        super().__init__(folder, BAODAO_REQUIRE_MFA="off")
        self.copy_data("three_cases", lambda server: server.python(SEED))
        self.command("copy_form", "our_form")
        self.environment["BAODAO_FORM_DIR"] = "our_form"

    def upgrade(self):
        """From now on it runs a copy of the product that has one more migration."""
        product = self.folder / "product"
        for name in ("a2a_api", "config", "fixtures", "hr_portal", "onboarding"):
            shutil.copytree(ROOT / name, product / name)
        (product / "tests").mkdir()
        for name in ("manage.py", "tests/__init__.py", "tests/cases.py"):
            shutil.copy(ROOT / name, product / name)
        core = product / "onboarding/migrations"
        (core / "9999_upgrade.py").write_text(CORE_UPGRADE % max(core.glob("0*.py")).stem)
        self.program = (sys.executable, product / "manage.py")

    def edit(self, old, new):
        schema = self.folder / "our_form/form_schema.py"
        assert schema.read_text().count(old) == 1
        schema.write_text(schema.read_text().replace(old, new))

    def exported(self):
        return [json.loads(line) for line in self.command("export_hires", "--format", "jsonl").stdout.splitlines()]

    def error(self, *arguments):
        done = self.command(*arguments, check=False)
        assert done.returncode == 1
        return done.stderr

    def column(self, query):
        with closing(sqlite3.connect(self.data_dir / "baodao.sqlite3")) as database:
            return [value for (value,) in database.execute(query)]


def test_a_new_group_reaches_every_door_and_an_upgrade_loses_nothing(tmp_path):
    employer = Employer(tmp_path)
    before = employer.exported()

    employer.edit('    Group("tax",', PARKING + '    Group("tax",')
    employer.edit(
        'Phone("phone", "市內電話", "Landline",', 'Phone("landline", "市內電話", "Landline", renamed_from="phone",'
    )
    assert "generate_models" in employer.error("serve")
    assert "generate_models" in employer.error("generate_models", "--check")
    employer.command("generate_models")
    employer.upgrade()
    employer.command("makemigrations", "--check", "--dry-run")
    after = employer.exported()

    before[0]["answers"]["landline"] = before[0]["answers"].pop("phone")
    for kept in ("state", "answers", "documents"):
        assert [case[kept] for case in after] == [case[kept] for case in before]
    assert employer.column("SELECT department FROM onboarding_case") == ["升級後"] * 3
    assert employer.column("SELECT key FROM onboarding_change WHERE key IN ('phone', 'landline')") == ["landline"]
    draft, submitted, approved = map(json.loads, employer.column("SELECT missing FROM onboarding_case ORDER BY id"))
    assert ("drives" in draft, submitted, approved) == (True, [], [])

    seen = json.loads(employer.python(TOUR).splitlines()[-1])

    assert "parking" in [group["key"] for group in seen["contract"]["groups"]]
    assert "plate" in seen["contract"]["json_schema"]["properties"]["cars"]["items"]["properties"]
    assert ("cars[0].plate", "invalid") in [(error["field"], error["code"]) for error in seen["refused"]]
    assert seen["saved"] == ["cars"]
    for door in ("page", "admin", "pdf"):
        assert "車牌號碼" in seen[door]
        assert "ABC-1234" in seen[door]
    assert "停車申請" in seen["metrics"]
    assert employer.exported()[0]["answers"]["cars"] == [{"plate": "ABC-1234"}]


def test_what_hr_has_set_up_follows_an_edit_and_loses_no_answer(tmp_path):
    employer = Employer(tmp_path)
    employer.python(SET_UP)
    before = employer.exported()[-1]

    employer.edit('    Group("tax",', PARKING + '    Group("tax",')
    employer.edit('Phone("phone", "市內電話", "Landline",', 'Phone("landline", "市話", "Tel", renamed_from="phone",')
    employer.edit('"serving": ("服役中", "Serving"),', "")
    employer.edit('"done", "serving")', '"done")')
    employer.edit('"Badge photo", required=True,', '"Badge photo", required=True, law="範例法§1",')
    employer.command("generate_models")
    after = employer.exported()[-1]

    renamed = {"phone": "landline", "drives": "hr_drives"}
    assert after["answers"] == {renamed.get(key, key): value for key, value in before["answers"].items()}
    assert after["documents"]["licence"] == before["documents"]["licence"]
    assert json.loads(employer.python(SET_UP_NOW)) == {
        "label": "Desk phone",
        "off": ["bank_branch"],
        "leave": [False, False],
        "proposed": False,
        "history": ["hr_drives"],
        "missing": [],
    }


def test_answers_are_converted_on_request_or_not_at_all(tmp_path):
    employer = Employer(tmp_path)
    employer.edit('"Landline", sensitivity=MASKED', '"Landline", sensitivity=SECRET')
    employer.edit('Text("native_place", "本籍", "Native place",', 'Date("native_place", "本籍", "Native place",')
    assert "--convert phone" in employer.error("generate_models")
    employer.command("generate_models", "--convert", "phone", "--convert", "native_place")

    answers = employer.exported()[0]["answers"]

    assert (answers["phone"], answers["native_place"]) == ("0220000123", "1996-03-07")
    assert b"0220000123" not in employer.column("SELECT phone FROM form_answers ORDER BY case_id")[0]

    employer.edit('Phone("phone", "市內電話"', 'Email("phone", "市內電話"')
    employer.command("generate_models", "--convert", "phone")

    assert "Nothing was converted: 'phone' of case 1" in employer.error("export_hires", "--format", "jsonl")
    assert employer.column("SELECT count(phone) FROM form_answers") == [1]


def test_a_backup_from_before_several_edits_is_restored_with_its_history(tmp_path):
    employer = Employer(tmp_path)
    employer.python(CORRECT_SCHOOL)
    employer.command("backup", "before.tar")
    typed = 'Text("native_place", "本籍", "Native place", max_length=30,'
    picked = 'Choice("native_place", "本籍", "Native place", options={"spring": ("85/3/7", "Spring")},'
    employer.edit(typed, picked)
    employer.command("generate_models", "--convert", "native_place")
    employer.edit(picked, typed)
    employer.edit('Text("school", "學校", "School",', 'Text("institution", "學校", "School", renamed_from="school",')
    employer.command("generate_models", "--convert", "native_place")
    shutil.copytree(employer.data_dir / "keys", tmp_path / "restored/keys")
    employer.environment["BAODAO_DATA_DIR"] = str(tmp_path / "restored")

    employer.command("restore", "before.tar")

    assert employer.exported()[0]["answers"]["native_place"] == "spring"
    assert employer.python(EARLIER_SCHOOL).strip() == LIN.answers["education"][0]["school"]


def test_a_migration_written_by_hand_runs_in_a_restore(tmp_path):
    employer = Employer(tmp_path)
    own = tmp_path / "our_form/migrations"
    (own / "9999_report.py").write_text(BY_HAND % max(own.glob("0*.py")).stem)
    before = employer.exported()
    employer.command("backup", "backup.tar")
    for name in ("baodao.sqlite3", "files"):
        (employer.data_dir / name).rename(tmp_path / name)

    employer.command("restore", "backup.tar")

    assert employer.column("SELECT case_id FROM our_report ORDER BY case_id") == [case["case"] for case in before]


def test_a_faulty_form_stops_every_command_in_one_line(tmp_path):
    server = Server(tmp_path)
    server.command("copy_form", "our_form")
    schema = tmp_path / "our_form/form_schema.py"
    schema.write_text(schema.read_text().replace('when=Is("mail_same", False)', 'when=Is("same", False)', 1))
    server.environment["BAODAO_FORM_DIR"] = "our_form"

    done = server.command("demo", check=False)

    assert (done.returncode, done.stderr) == (1, "baodao: form_schema.py: 'mail_zip' names the unknown field 'same'.\n")


def test_follow_ups_of_format_1_survive_an_upgrade_that_also_edits_the_form(tmp_path):
    employer = Employer(tmp_path)
    employer.edit(", together=TOGETHER", "")
    employer.edit('Repeater("emergency_contacts", ', 'Repeater("contacts", ')
    employer.edit("required=True, max_rows=3,", 'required=True, max_rows=3, renamed_from="emergency_contacts",')
    employer.edit('about="emergency_contacts"', 'about="contacts"')
    employer.edit('own_phone, "emergency_contacts"', 'own_phone, "contacts"')
    employer.command("generate_models")
    shutil.copytree(FORMAT_1 / "keys", tmp_path / "restored/keys")
    employer.environment["BAODAO_DATA_DIR"] = str(tmp_path / "restored")

    employer.command("restore", FORMAT_1 / "follow_ups/backup.tar")

    assert employer.exported()[0]["answers"]["contacts"] == LIN.answers["emergency_contacts"]
    assert json.loads(employer.python(PROPOSED)) == [["bank_account", "bank_holder", "bank_proof"], "林範例"]


def test_a_form_without_the_roles_for_insurance_has_its_hires_filed_by_hand(tmp_path):
    employer = Employer(tmp_path)
    schema = employer.folder / "our_form/form_schema.py"
    roles = "SEX|LATIN_NAME|ID_TYPE|NATIONALITY|\\w+_BASIS|HEALTH_INSURANCE|OLD_AGE_BENEFIT|PENSION_RATE|DEPENDANT\\w+"
    schema.write_text(re.sub(rf"role=Role\.({roles})\b", "role=None", schema.read_text()))
    employer.python("from fixtures.demo_insurance import demo_insure; demo_insure()")

    arguments = "--file", "3in1", "--date", "2027-01-04", "--output", tmp_path / "3in1.xlsx", "--json"
    report = json.loads(employer.command("export_enrolment", *map(str, arguments)).stdout)

    assert (report["included"], [entry["reason"] for entry in report["left_out"]]) == ([], ["no_roles"] * 3)
    assert "id_type, health_insurance, old_age_benefit, pension_rate, dependants" in report["left_out"][0]["message"]
