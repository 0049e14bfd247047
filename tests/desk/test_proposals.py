"""Changes after approval, through HR's pages, and what then leaves Baodao."""

import json
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from fixtures.people import LIN, NGUYEN
from onboarding.services.documents import document_upload
from tests import cases
from tests.desk.staff import url
from tests.papers.pdfs import text_of

pytestmark = pytest.mark.any_database

OLD = LIN.answers["bank_account"]
NEW = {"bank_code": "822", "bank_account": "000111111111", "bank_holder": LIN.answers["bank_holder"]}


def passbook(content=None):
    return SimpleUploadedFile("passbook.png", content or cases.picture(colour="grey"))


def new_account(reviewer):
    case = cases.approved(LIN)
    reviewer.act("case_follow_up", case, data={"keys": "bank_account", "due": "2027-01-10"})
    cases.write(case, NEW)
    document_upload(case_id=case.pk, actor=cases.HIRE, key="bank_proof", content=cases.picture(colour="grey"))
    return case, case.proposals.get()


def test_a_new_account_is_compared_with_the_old_and_accepted(reviewer):
    case, proposal = new_account(reviewer)

    assert "In effect 004 臺灣銀行 Not accepted yet 822" in reviewer.review(case)
    assert "count from now on" in reviewer.act("case_proposal_accept", case, proposal)

    assert cases.accepted(case)["bank_account"] == NEW["bank_account"]
    assert "ended already" in reviewer.act("case_proposal_accept", case, proposal)


def test_both_numbers_can_be_revealed_while_the_new_one_waits(reviewer):
    case, _proposal = new_account(reviewer)
    buttons = reviewer.page("onboarding_case_change", case).text.split('bank_account/reveal/"')[1:]

    revisions = [button.split('"')[1] for button in buttons]

    shown = [reviewer.post(url("case_reveal", case, "bank_account"), {"revision": r}).text for r in revisions]
    assert [(OLD in one, NEW["bank_account"] in one) for one in shown] == [(True, False), (False, True)]


def test_nothing_that_leaves_holds_an_answer_that_is_not_accepted(manager):
    case, _proposal = new_account(manager)

    call_command("export_hires", "--format", "jsonl", stdout=(lines := StringIO()), stderr=StringIO())
    form = text_of(manager.get(url("export_case_pdf", case)).content)
    dossier = ZipFile(BytesIO(manager.post(url("export_case_zip", case), {"purpose": "Payroll"}).content))

    assert json.loads(lines.getvalue())["answers"]["bank_account"] == OLD
    for held in (form, dossier.read("answers.json").decode()):
        assert (OLD in held, NEW["bank_account"] in held) == (True, False)


def test_new_answers_are_returned_with_a_reason_or_turned_down(reviewer):
    case, proposal = new_account(reviewer)

    data = {"items": "bank_proof", "reason": "unreadable", "note": "太暗了"}
    page = reviewer.act("case_proposal_return", case, proposal, data=data)
    assert "Returned: The image is blurred, dark or too small to read — 太暗了" in page
    assert "Accept the answers" not in page

    assert "turned down" in reviewer.act("case_proposal_cancel", case, proposal, data={"note": "不是本人帳戶"})
    assert cases.accepted(case)["bank_account"] == OLD
    assert "Turned down new answers" in reviewer.read("onboarding_case_history", case)
    assert case.mails.latest("pk").kind == "turned_down"


def test_hr_corrects_an_account_whole_on_one_page(reviewer):
    case = cases.approved(LIN)
    tab = reviewer.tab("case_answer", case, "bank_code")
    assert tab.forms[tab.address]["bank_code"] == [""]

    assert "is saved." in tab.send(**NEW, bank_proof=passbook()).text

    assert {key: cases.accepted(case)[key] for key in NEW} == NEW
    assert case.mails.filter(kind="follow_up").count() == 0


def test_half_a_correction_is_kept_and_takes_no_effect(reviewer):
    case = cases.approved(LIN)

    tab = reviewer.tab("case_answer", case, "bank_code").send(bank_code="822")

    assert "not in effect yet. These are still missing: Account number" in tab.text
    assert cases.accepted(case)["bank_code"] == "004"
    assert "HR's correction, not in effect yet" in reviewer.read("index")
    tab = tab.send(**NEW, bank_proof=passbook(b"not a picture"))
    assert cases.accepted(case)["bank_code"] == "004"
    tab.send(bank_proof=passbook())
    assert {key: cases.accepted(case)[key] for key in NEW} == NEW


def test_a_correction_that_makes_more_due_asks_for_it(reviewer):
    case = cases.approved(LIN)

    tab = reviewer.tab("case_answer", case, "mail_same").send(mail_same="no")
    assert cases.accepted(case)["mail_same"] is True
    tab.send(mail_address="臺中市西屯區範例路100號")

    assert cases.accepted(case)["mail_same"] is False


def test_see_all_lists_each_follow_up_with_what_is_owed_and_when(reviewer):
    case = cases.approved(NGUYEN)
    for key, due in (("mobile", "2027-01-08"), ("photo", "2027-01-15"), ("reg_street", "")):
        reviewer.act("case_follow_up", case, data={"keys": key, "due": due})
    assert f'href="{url("follow_ups")}">See all (3)' in reviewer.page("index").text

    page = reviewer.read("follow_ups")

    for owed in ("Mobile Waiting for the hire Needed by 2027-01-08", "Badge photo", "2027-01-15", "Street address"):
        assert owed in page
