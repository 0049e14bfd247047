"""HR's own questions appear wherever a built-in one does, and what HR switched off appears nowhere."""

import csv
import io
import json
from dataclasses import replace
from zipfile import ZipFile

import openpyxl
import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from jsonschema import validate

from fixtures.people import LIN, NGUYEN
from hr_portal import roles
from onboarding.assistants.situation import situation
from onboarding.models import Case, ExtraAnswer, Installation, store
from onboarding.services.documents import document_upload
from onboarding.services.errors import Refused
from onboarding.services.moves import case_move
from tests import cases
from tests.a2a.agents import Agent, codes
from tests.desk.staff import Staff, url
from tests.papers.pdfs import text_of, unspaced
from tests.questions import (
    ANSWERS,
    HELP,
    LARGE,
    LICENCE,
    MEI,
    NICKNAME,
    QUESTIONS,
    approved,
    filled,
    hidden,
    publish,
    question,
    submitted,
)
from tests.web.hire import Hire, begun

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

CHANGES = {
    "groups": hidden("experience"),
    "fields": hidden("photo", "mobile") | {"phone": {"use": "required", "label": {"en": "Desk phone"}}},
}
WITH_PHONE = replace(MEI, answers=MEI.answers | {"phone": "0220000123"})


@pytest.fixture(autouse=True)
def kind(db, settings):
    settings.BAODAO_RATE_LIMITS = False
    publish()


@pytest.fixture
def hr():
    return Staff("hr", is_superuser=True)


@pytest.fixture
def clerk():
    """May do all but see restricted answers."""
    staff = Staff("clerk", roles.MANAGER)
    group = staff.user.groups.get()
    group.permissions.remove(group.permissions.get(codename="view_restricted"))
    return staff


def sheet(staff, name="answers", **form):
    content = staff.post(url("export_list", name), {"format": "xlsx", **form}).getvalue()
    headings, *rows = openpyxl.load_workbook(io.BytesIO(content)).active.values
    assert len(set(headings)) == len(headings)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def bars(staff, slug):
    [chart] = [chart for chart in staff.page("metrics").context["charts"] if chart.slug == slug]
    return {bar.label: (bar.count, bar.out_of) for bar in chart.bars}


def contract_of(agent):
    told = agent.call("get_requirements", lang="en")
    return told, {field["key"]: field for group in told["groups"] for field in group["fields"]}


def moved(case, version):
    case.refresh_from_db()
    case_move(case_id=case.pk, actor=cases.HR, version=version, seen_revision=case.revision)
    return Case.objects.get(pk=case.pk)


def test_the_hire_answers_them_without_javascript():
    hire = begun(MEI)
    page = hire.open("group", "more_questions")
    assert page.questions == list(ANSWERS)
    assert all(words in page.text for words in (NICKNAME, HELP, LARGE))

    page = hire.save(ANSWERS | {"shoe_size": "23.5 cm"})
    assert "Give a number in digits" in page.text
    assert "licence" in page.questions
    assert "Upload a file." in hire.do("continue", {"shoe_size": "２３．５０"}).text
    assert "signed_letter" in hire.do("continue", {"licence": LICENCE}).questions

    assert hire.stored.items() >= ANSWERS.items()
    assert all(words in hire.open("check").text for words in (f"{NICKNAME} 阿美", LARGE, "Midday, Evening"))
    assert hire.fetch("preview", "licence").status_code == 200


@pytest.mark.database
def test_they_are_encrypted_and_cost_a_form_without_them_no_query():
    case = filled()
    with connection.cursor() as cursor:
        cursor.execute("SELECT value FROM onboarding_extraanswer WHERE key = 'nickname'")
        assert "阿美".encode() not in bytes(cursor.fetchone()[0])
    assert ExtraAnswer.objects.get(key="licence").document == case.documents.get(key="licence")
    assert store.load(cases.write(case, {"drives": False})).answers["drives"] is False
    assert "nickname" not in store.load(cases.write(case, {"nickname": None})).answers

    publish([])
    plain = cases.invited(MEI)
    with CaptureQueriesContext(connection) as queries:
        cases.write(plain, {"name": "王小美"})
    assert not any("extraanswer" in query["sql"] for query in queries)


def test_an_agent_is_told_its_own_cases_form_and_fills_it():
    agent = Agent.of(cases.invited(MEI))
    publish([], **CHANGES)

    told, fields = contract_of(agent)
    newest, newest_fields = contract_of(Agent())

    assert [fields[asked["key"]]["type"] for asked in QUESTIONS] == [asked["type"] for asked in QUESTIONS]
    assert fields["licence"]["condition"] == {"op": "in", "field": "drives", "values": [True]}
    assert (fields["nickname"]["label"], fields["nickname"]["hint"]) == (NICKNAME, HELP)
    validate(ANSWERS, told["json_schema"])
    assert fields.keys() - newest_fields.keys() == {
        *ANSWERS,
        "licence",
        "photo",
        "mobile",
        "has_experience",
        "experience",
    }
    assert (newest_fields["phone"]["label"], newest_fields["phone"]["required"]) == ("Desk phone", True)
    assert told["schema_version"] != newest["schema_version"]

    result = agent.submit(**ANSWERS | {"shoe_size": 23.5, "shirt_size": "XXL"})
    assert (codes(result)["shirt_size"], codes(result)["licence"]) == ("invalid", "required")
    assert agent.upload("licence", LICENCE)["ok"]
    assert store.load(agent.case).answers["shoe_size"] == "23.5"

    moved(agent.case, publish([], **CHANGES))
    assert contract_of(agent)[0] == newest


def test_a_change_of_the_chinese_alone_is_another_schema_version():
    before = contract_of(Agent())[0]["schema_version"]
    publish(fields={"phone": {"label": {"zh": "分機"}}})
    assert contract_of(Agent())[0]["schema_version"] != before


def test_what_is_switched_off_is_not_shown_and_takes_no_answer(hr):
    publish([], **CHANGES)
    hire = begun(MEI)
    assert "Work history" not in hire.page.text
    assert "Badge photo" not in hire.page.text
    assert "bank_status" in hire.open("group", "experience").questions
    assert hire.open("group", "contact").questions == ["email", "phone"]

    agent = Agent.of(hire.case)
    assert codes(agent.submit(mobile="0912000333"))["mobile"] == "unknown_field"
    assert codes(agent.upload("photo", LICENCE)) == {"photo": "unknown_field"}
    assert "does not ask for this" in hr.act("case_answer", hire.case, "mobile", data={"mobile": "0912000333"})
    assert "mobile" not in hire.stored

    case = approved(WITH_PHONE)
    for shown in (hr.review(case), text_of(hr.page("export_case_pdf", case).content), " ".join(sheet(hr)[0])):
        assert "Desk phone" in shown
        assert "Badge photo" not in shown


def test_hr_reviews_corrects_and_returns_them(hr, clerk):
    case = submitted()
    review = hr.review(case)
    assert all(words in review for words in (NICKNAME, "阿美", LARGE, "Driving licence", "花生"))
    assert "花生" not in clerk.review(case)
    assert "Allergy" not in clerk.read("onboarding_case_history", case)
    assert clerk.get(url("case_answer", case, "allergy")).status_code == 403

    tab = hr.tab("case_answer", case, "nickname")
    assert HELP in tab.text
    assert f"“{NICKNAME}” is saved" in tab.send(nickname="小美").text
    hr.tab("case_answer", case, "meals").send(meals=["dinner"])
    hr.act("case_return", case, data={"keys": ["shoe_size"], "reason-shoe_size": "confirm"})
    assert "Shoe size" in situation(case, [])

    hire = Hire(case)
    assert hire.open("corrections").questions == ["shoe_size"]
    hire.do("continue", {"shoe_size": "24"})
    hire.post()
    assert hire.state == "submitted"
    assert hire.stored.items() >= {"nickname": "小美", "meals": ["dinner"], "shoe_size": "24"}.items()


def test_being_asked_gives_no_restricted_answer_away(hr, clerk):
    publish([*QUESTIONS, question("pen", "yes_no", "Adrenaline pen", restricted=True, when={"key": "allergy"})])
    case = filled()
    assert "Adrenaline pen" in hr.review(case)
    assert "Adrenaline pen" not in clerk.review(case) + clerk.read("onboarding_case_changelist") + situation(case, [])


def test_after_approval_they_change_by_a_proposal(hr):
    case = approved()
    hr.act("case_follow_up", case, data={"keys": ["shirt_size", "licence"]})
    hire = Hire(case)
    hire.open("corrections")
    hire.do("continue", {"shirt_size": "S", "licence": cases.picture(colour="red")})
    assert sheet(hr)[0]["Shirt size"] == LARGE
    assert "A change is waiting" in hr.read("export_list", "answers")

    hr.act("case_proposal_accept", case, case.proposals.get(state="answered"))

    assert sheet(hr)[0]["Shirt size"] == "Small"
    assert hire.stored["licence"] == case.documents.latest("pk").pk


def test_the_pdf_and_the_zip_have_them(hr, clerk):
    case = approved()
    whole, partial = (unspaced(text_of(staff.page("export_case_pdf", case).content)) for staff in (hr, clerk))
    assert all(unspaced(words) in whole for words in (f"{NICKNAME}阿美", LARGE, "Shoe size 23.5", "Allergy 花生"))
    assert "Allergy" not in partial

    archive = ZipFile(io.BytesIO(hr.post(url("export_case_zip", case), {"purpose": "加保"}).content))
    assert json.loads(archive.read("answers.json")).items() >= ANSWERS.items()
    assert "documents/licence-Driving licence.jpg" in archive.namelist()


def test_an_export_puts_each_answer_under_the_words_that_it_was_asked_in(hr, clerk, tmp_path):
    filled()
    publish(
        [
            question("shirt_size", "choice", "Jacket size", {"L": "Long"}),
            question("nickname", "text", NICKNAME, restricted=True),
            question("second_nickname", "text", NICKNAME, required=False),
        ]
    )
    filled(replace(MEI, answers=MEI.answers | {"nickname": "祕密"}))
    nickname = f"More questions / {NICKNAME} (nickname)"

    old, new = sheet(hr)
    assert [(row["Shirt size"], row["Jacket size"]) for row in (old, new)] == [(LARGE, None), (None, "Long")]
    assert (old[nickname], new[nickname], old["Allergy"], old["Driving licence"]) == (
        "阿美",
        "祕密",
        "花生",
        "Uploaded",
    )
    old, new = sheet(clerk)
    assert (old[nickname], new[nickname], "Allergy" in old) == ("阿美", "Restricted", False)

    call_command("export_hires", "--format", "csv", "--output", tmp_path / "all.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "all.csv").read_text("utf-8-sig"))))
    assert [(row["shirt_size"], row["meals"]) for row in rows] == [("L", "lunch,dinner"), ("L", "")]


def test_a_heading_does_not_run_as_a_formula(hr):
    filled()
    assert f"'{NICKNAME}" in hr.post(url("export_list", "answers"), {"format": "csv"}).getvalue().decode()


@pytest.mark.database
def test_a_list_names_whom_their_kind_leaves_it_short_for(hr):
    publish([], fields={"bank_holder": {"use": "optional"}} | hidden("bank_branch"))
    approved(LIN)
    account = {key: value for key, value in LIN.answers.items() if key.startswith("bank_")}
    approved(replace(MEI, answers=MEI.answers | account | {"bank_holder": None}))
    publish([], fields=hidden("bank_holder"))
    approved(replace(NGUYEN, answers=NGUYEN.answers | account))

    page = hr.read("export_list", "payroll")

    assert [row["Account holder"] for row in sheet(hr, "payroll")] == [LIN.answers["bank_holder"]]
    assert "does not require an answer that this list needs: Account holder 2" in page
    assert "so some are blank: Branch" in page


def test_the_worker_card_says_what_was_not_asked(hr):
    publish([], fields=hidden("native_place"))
    assert "NativeplaceNotasked" in unspaced(text_of(hr.page("export_worker_card", approved()).content))


def test_a_follow_up_asks_for_nothing_that_is_switched_off(hr):
    publish([], fields=hidden("id_back", "bank_proof"))
    case = approved(NGUYEN)
    assert case.proposals.get(code="arc_renewal").keys == ["arc_expiry", "id_front"]
    assert "bank_proof" not in case.form.sets_of(["bank_account"])


def test_the_metrics_count_them_under_their_own_words(hr, clerk):
    cases.send_back(submitted(), shoe_size="confirm", allergy="confirm")
    publish([question("shoe_size", "number", "Boot size")], groups=hidden("experience"))
    cases.send_back(submitted(), shoe_size="confirm")

    assert bars(hr, "returned") == dict.fromkeys(["Allergy", "Boot size", "Shoe size"], (1, 2))
    assert list(bars(clerk, "returned")) == list(bars(clerk, "missing")) == ["Boot size", "Shoe size"]
    groups = bars(hr, "groups")
    assert (groups["More questions"], groups["Work history"]) == ((0, 2), (1, 1))


@pytest.mark.database
def test_an_answer_outlives_its_question_until_the_case_is_erased(hr):
    case = cases.write(filled(), {"shoe_size": "24"})
    cases.submit(moved(case, publish([], fields=hidden("mobile"))))
    assert "阿美" not in hr.review(case) + str(sheet(hr))

    archive = ZipFile(io.BytesIO(hr.post(url("privacy_export", case)).content))
    record = json.loads(archive.read("record.json"))
    assert record["answers_that_no_longer_apply"] == ANSWERS | {"shoe_size": "24", "mobile": MEI.answers["mobile"]}
    assert any(name.startswith("earlier/licence") for name in archive.namelist())

    tab = hr.tab("privacy_erase", case)
    tab.send(name=case.name)
    assert Case.objects.get().erased_at
    assert not ExtraAnswer.objects.exists()


def test_a_question_that_returns_finds_its_answer_and_stays_restricted():
    case = moved(filled(), publish([]))
    with pytest.raises(Refused, match="allergy"):
        publish([question("allergy", "text", "Allergy")])
    assert store.load(moved(case, publish())).answers.items() >= ANSWERS.items()


def test_a_flag_leaves_with_its_question():
    case = cases.write(cases.invited(MEI), {"drives": True, "name_rare_char": "兩個方"})
    document_upload(case_id=case.pk, actor=cases.HIRE, key="licence", content=cases.picture((90, 60)))
    assert {flag.key for flag in case.flags.all()} == {"licence", "name_rare_char"}
    assert not moved(case, publish([], fields=hidden("name_rare_char"))).flags.exists()


def test_the_page_of_a_step_that_has_gone_leads_home():
    hire = begun(MEI)
    hire.open("group", "more_questions")
    moved(hire.case, publish([]))
    assert hire.save({"nickname": "阿美"}).path == "/me/"


def test_a_new_key_reads_them(settings):
    old, new = "the-old-key-for-tests-of-invented-people", "the-new-key-for-tests-of-invented-people"
    settings.BAODAO_KEYS = [old]
    Installation.objects.create(pk=1, is_demo=False, key_check="baodao")
    case = cases.write(cases.invited(MEI), ANSWERS)

    settings.BAODAO_KEYS = [new, old]
    call_command("rotate_keys", stdout=io.StringIO())
    settings.BAODAO_KEYS = [new]

    assert store.load(case).answers.items() >= ANSWERS.items()
