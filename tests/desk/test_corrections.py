"""One answer's page."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fixtures.people import LIN, MEI
from onboarding.selectors.answers import case_file
from onboarding.services.answers import row_write
from tests import cases
from tests.desk.staff import text, url

pytestmark = pytest.mark.any_database


def stored(case):
    return case_file(case).stored


def row_data(row_id, **cells):
    return {"row": row_id} | {f"{row_id}-{key}": value for key, value in cells.items()}


def test_a_correction_is_read_as_the_hire_would_type_it_and_is_hrs(reviewer):
    case = cases.submitted()

    page = reviewer.act("case_answer", case, "birthday", data={"birthday": "民國92年3月8日"})

    assert "2003-03-08 (ROC 92/3/8) HR (reviewer)" in page
    assert case.state == "submitted"


def test_choices_and_yes_or_no_can_be_corrected(manager):
    case = cases.submitted()
    given = {"pension_rate": "0", "other_job": "yes", "special_status": ["indigenous"]}

    for key, value in given.items():
        manager.act("case_answer", case, key, data={key: value})

    assert [stored(case).answers[key] for key in given] == ["0", True, ["indigenous"]]


def test_an_invalid_correction_stays_on_screen_and_changes_nothing(reviewer):
    case = cases.submitted()
    revision = case.revision

    page = reviewer.post(url("case_answer", case, "mobile"), {"revision": revision, "mobile": "0912"})

    assert 'value="0912"' in page.text
    assert page.context["forms"][0].errors["mobile"]
    assert stored(case).answers["mobile"] == MEI.answers["mobile"]


def test_saving_an_untouched_form_keeps_the_value_and_its_author(reviewer):
    case = cases.submitted()
    revision = case.revision

    reviewer.act("case_answer", case, "id_number", data={"id_number": ""})
    reviewer.act("case_answer", case, "other_job", data={"other_job": "no"})

    assert case.revision == revision


def test_a_stale_correction_is_refused(reviewer):
    case = cases.filled()
    seen = {"revision": case.revision}
    [row] = stored(case).row_ids["education"]
    cases.write(case, {"mobile": "0912000444"})

    for key, data in [
        ("mobile", {"mobile": "0912000555"}),
        ("education", row_data(row, school="別的大學")),
        ("photo", {"file": SimpleUploadedFile("photo.png", cases.picture())}),
    ]:
        assert "changed after you opened it" in reviewer.act("case_answer", case, key, data=seen | data)
    assert stored(case).answers["mobile"] == "0912000444"


def test_a_row_that_the_hire_has_changed_meanwhile_is_shown_as_it_now_is(reviewer):
    case = cases.filled()
    [row] = stored(case).row_ids["emergency_contacts"]
    posted = row_data(row, name="王大明", relation="family") | {"revision": case.revision}
    row_write(case_id=case.pk, actor=cases.HIRE, key="emergency_contacts", row_id=row, data={"relation": "other"})

    page = reviewer.post(url("case_answer", case, "emergency_contacts"), posted, follow=True)

    assert "changed after you opened it" in text(page)
    assert page.context["forms"][0]["relation"].value() == "other"


def test_an_earlier_value_of_another_type_is_shown_as_it_was_typed(reviewer):
    case = cases.write(cases.submitted(), {"birthday": "2003-03-08"}, cases.HR)
    # As if the field had been converted from text since.
    case.changes.filter(key="birthday", revision=case.revision).update(earlier="民國92年春天")

    assert "民國92年春天" in text(reviewer.page("case_answer", case, "birthday"))


def test_rows_are_added_and_removed_one_at_a_time(reviewer):
    case = cases.submitted()
    [first] = stored(case).row_ids["emergency_contacts"]
    friend = {"name": "陳朋友", "relation": "friend", "phone": "0922000222"}

    reviewer.act("case_answer", case, "emergency_contacts", data=row_data("new1", **friend))
    reviewer.act("case_answer", case, "emergency_contacts", data=row_data(first) | {"remove": ""})

    assert stored(case).answers["emergency_contacts"] == [friend]


def test_an_earlier_value_is_listed_with_its_author_and_can_be_put_back(reviewer):
    case = cases.submitted()
    reviewer.act("case_answer", case, "name", data={"name": "王曉美"})

    page = reviewer.page("case_answer", case, "name")
    assert "王曉美 HR (reviewer) · 2026-12-25 10:00 Now 王小美 New hire" in text(page)
    reviewer.act("case_restore", case, page.context["versions"][1].replaced)

    assert stored(case).answers["name"] == "王小美"


def test_hr_uploads_for_the_hire_and_is_told_of_a_bad_file(reviewer):
    case = cases.invited(LIN)

    assert "Choose a file first" in reviewer.act("case_answer", case, "id_front")
    bad = reviewer.act("case_answer", case, "id_front", data={"file": SimpleUploadedFile("id.png", b"hello")})
    assert "PNG" in bad
    assert not case.documents.exists()

    reviewer.act("case_answer", case, "id_front", data={"file": SimpleUploadedFile("id.png", cases.picture())})
    assert case.documents.get().actor_name == "reviewer"


def test_hr_adds_a_page_to_an_accepted_file_and_turns_that_page(reviewer):
    case = cases.approved()
    data = {"file": SimpleUploadedFile("2.png", cases.picture(colour="red") + bytes(6 * 2**20)), "add": ""}

    reviewer.act("case_answer", case, "education_proof", data=data)
    added = case.documents.get(pk=cases.accepted(case)["education_proof"])
    reviewer.act("case_rotate", case, added, data={"page": added.pages.last().name})

    turned = case.documents.get(pk=cases.accepted(case)["education_proof"])
    assert [page.quarter_turns for page in turned.pages.all()] == [0, 1]
    assert url("case_picture", case, turned, 1) in reviewer.get(url("case_answer", case, "education_proof")).text


@pytest.mark.parametrize(
    ("key", "asked", "reason"),
    [("id_front", False, "afresh"), ("education_proof", True, "afresh"), ("photo", False, "one picture")],
)
def test_hr_cannot_add_pages_where_they_would_not_follow_the_others(reviewer, key, asked, reason):
    case = cases.approved()
    if asked:
        cases.ask_for(case, key)
    before, data = case.documents.count(), {"file": SimpleUploadedFile("2.png", cases.picture()), "add": ""}

    assert "Add as further pages" not in reviewer.get(url("case_answer", case, key)).text
    assert reason in reviewer.act("case_answer", case, key, data=data)
    assert case.documents.count() == before


def test_a_rotation_can_be_kept(reviewer):
    case = cases.submitted()

    seen = case.documents.get(key="id_front")

    for _click in range(2):
        reviewer.act("case_rotate", case, seen)

    assert case.documents.latest("pk").pages.get().quarter_turns == 1


def test_what_only_the_hire_can_give_is_not_offered(reviewer):
    page = reviewer.read("case_answer", cases.invited(MEI), "privacy_ack")

    assert "Only the new hire can do this" in page
    assert "Save the correction" not in page
    assert "Waive this item" not in page


def test_a_waiver_needs_a_reason_and_can_be_lifted(reviewer):
    case = cases.invited(MEI)

    assert "Say why" in reviewer.act("case_waive", case, "education_proof")
    assert "Waived" in reviewer.act("case_waive", case, "education_proof", data={"reason": "School closed"})
    assert "education_proof" not in case.missing
    reviewer.act("case_waive", case, "education_proof", data={"lift": ""})
    assert "education_proof" in case.missing
