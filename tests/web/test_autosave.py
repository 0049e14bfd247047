"""The server's side of saving a page, which is the same with and without JavaScript."""

import pytest

from onboarding.models.actors import Actor, ActorKind
from onboarding.services.review import item_waive
from tests import cases
from tests.web.hire import LIN, MEI, Hire

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
AGENT = Actor(ActorKind.AGENT, name="Helper").unbounded()
MARKUP = '<img src=x>"><script>alert(1)</script>{{7*7}}'


def autosave(hire, entries, turn, form=None):
    form = form or hire.page.form
    return hire.client.post(form.action, hire.data(entries, form), headers={"Hire-Autosave": turn})


@pytest.mark.database
def test_only_what_the_hire_changed_is_written(hire):
    cases.write(hire.case, {"name": "王小美", "gender": "female"})
    hire.open("group", "basic")
    cases.write(hire.case, {"name": "王曉美", "gender": "x", "name_parallel": "Mei"}, AGENT)

    page = hire.save({"birthday": "85/3/7"})

    written = {"name": "王曉美", "gender": "x", "name_parallel": "Mei", "birthday": "1996-03-07"}
    assert written.items() <= hire.stored.items()
    assert page.value("name") == "王曉美"


def test_an_untouched_page_writes_nothing():
    hire = Hire(cases.filled(LIN))
    for step in [link for link in hire.page.links if "/step/" in link]:
        hire.get(step)
        assert hire.post().path != step

    revision = hire.case.revision
    hire.case.refresh_from_db()
    assert hire.case.revision == revision


def test_an_invalid_entry_stays_on_the_page_and_the_others_are_saved(hire):
    hire.open("group", "basic")

    page = hire.save({"name": "王小美", "birthday": "85/13/7"})

    assert (hire.stored["name"], hire.stored.get("birthday")) == ("王小美", None)
    assert page.value("birthday") == "85/13/7"
    assert "no such month" in page.text
    assert "no such month" in hire.post().text


def test_an_entry_that_is_still_being_typed_gets_no_error(hire):
    form = hire.open("group", "basic").form
    form.values["page:typing"] = ["birthday"]

    assert 'class="error"' not in hire.save({"birthday": "85/"}).html


@pytest.mark.parametrize(
    ("step", "key", "half"), [("contact", "mobile", "091200"), ("bank", "bank_account", "12345678")]
)
def test_an_entry_that_is_still_being_typed_stays_on_the_page_and_out_of_the_case(step, key, half):
    hire = Hire(cases.filled(LIN))
    before, changes = hire.stored, hire.case.changes.count()
    hire.open("group", step).form.values["page:typing"] = [key]

    page = hire.save({key: half})

    assert (hire.stored, hire.case.changes.count()) == (before, changes)
    assert page.value(key) == half
    assert "Not saved yet. Check" in page.text


def test_a_cell_that_is_still_being_typed_makes_no_row(hire):
    [row] = hire.open("group", "emergency").rows("emergency_contacts")
    name = f"emergency_contacts.{row}.name"
    hire.page.form.values["page:typing"] = [name]

    assert hire.save({name: "王"}).value(name) == "王"
    assert "emergency_contacts" not in hire.stored


@pytest.mark.database
def test_a_refused_entry_is_saved_once_the_answer_that_it_depends_on_fits(hire):
    hire.open("group", "identity")
    hire.save({"id_type": "national_id", "id_number": "XX0000001"})
    assert "id_number" not in hire.stored

    hire.save({"id_type": "passport"})

    assert hire.stored["id_number"] == "XX0000001"


def test_a_missing_answer_is_pointed_out_only_after_trying_to_go_on(hire):
    hire.open("group", "basic")
    assert "Fill this in" not in hire.save({"name": "王小美"}).text

    assert "There is a problem Date of birth: Fill this in. Sex as on your ID: Choose" in hire.post().text
    assert "There is a problem Sex as on your ID: Choose" in hire.save({"birthday": "85/3/7"}).text


def test_questions_that_going_on_brings_up_are_not_called_mistakes(hire):
    hire.open("group", "mailing_address")

    page = hire.post({"mail_same": False})

    assert "mail_address" in page.questions
    assert "more questions" in page.text
    assert "There is a problem" not in page.text


@pytest.mark.database
def test_an_earlier_steps_question_is_asked_where_it_becomes_due(hire):
    hire.open("group", "identity")

    assert hire.save({"id_type": "passport"}).questions == ["id_type", "id_number", "name_latin"]
    assert "name_latin" in hire.save({"name_latin": "MARIA EXAMPLE"}).questions
    assert "name_latin" not in hire.open("group", "identity").questions


@pytest.mark.database
def test_an_answer_can_be_cleared(hire):
    cases.write(hire.case, {"special_status": ["disability", "indigenous"], "mobile": "0912000333"})
    hire.open("group", "contact")
    hire.save({"mobile": " "})
    hire.open("group", "insurance").form.values["special_status"] = []
    hire.save()

    assert not {"mobile", "special_status"} & set(hire.stored)


def test_a_waived_item_does_not_hold_the_hire_back():
    case = cases.write(cases.filled(MEI), {"education_proof": None})
    hire = Hire(item_waive(case_id=case.pk, actor=cases.HR, key="education_proof", reason="Seen in person"))

    assert "Proof of education (optional)" in hire.open("group", "documents").text
    assert "signed_letter" in hire.post().questions


def test_a_date_is_echoed_in_both_calendars(hire):
    hire.open("group", "basic")

    assert "1996-03-07 (ROC 85/3/7)" in hire.save({"birthday": "85.3.7"}).text


@pytest.mark.database
def test_the_city_offers_its_districts_and_the_district_fills_in_the_postal_code(hire):
    assert "中正區" not in hire.open("group", "registered_address").html
    assert "汐止區" in hire.save({"reg_city": "新北市"}).html
    assert hire.save({"reg_district": "汐止區"}).value("reg_zip") == "221"

    page = hire.save({"reg_city": "臺南市"})

    assert (page.value("reg_district"), "no such district" in page.text) == ("", True)
    assert hire.save({"reg_district": "安平區"}).value("reg_zip") == "708"


@pytest.mark.database
def test_a_bank_is_picked_by_name_and_the_holder_is_suggested(hire):
    cases.write(hire.case, {"name": "王小美", "bank_status": "have"})
    page = hire.open("group", "bank")
    assert '<option value="808 E.SUN Bank 玉山商業銀行">' in page.html
    assert (page.value("bank_holder"), hire.stored.get("bank_holder")) == ("王小美", None)

    hire.save({"bank_code": "808 玉山商業銀行"})

    assert (hire.stored["bank_code"], hire.stored["bank_holder"]) == ("808", "王小美")


def test_a_suggestion_never_replaces_an_answer_given_meanwhile(hire):
    cases.write(hire.case, {"name": "王小美", "bank_status": "have"})
    hire.open("group", "bank")
    cases.write(hire.case, {"bank_holder": "WANG HSIAO MEI"}, AGENT)

    assert hire.save({"bank_code": "808"}).value("bank_holder") == "WANG HSIAO MEI"


@pytest.mark.database
def test_a_late_autosave_does_not_undo_a_newer_one(hire):
    hire.open("group", "basic")

    autosave(hire, {"name": "王小美"}, "tab1 2")
    autosave(hire, {"name": "王小"}, "tab1 1")
    autosave(hire, {"gender": "female"}, "tab2 1")

    assert (hire.stored["name"], hire.stored["gender"]) == ("王小美", "female")


def test_rows_are_added_up_to_the_limit_and_removed(hire):
    hire.open("group", "emergency")
    hire.do("add emergency_contacts")
    first, second, third = hire.do("add emergency_contacts").rows("emergency_contacts")
    assert ("page:do", "add emergency_contacts") not in hire.page.form.buttons

    hire.save({f"emergency_contacts.{first}.name": "甲", f"emergency_contacts.{third}.name": "丙"})
    assert hire.page.rows("emergency_contacts") == [first, second, third]
    hire.do(f"remove emergency_contacts {first}")

    assert hire.stored["emergency_contacts"] == [{"name": "丙"}]
    assert ("page:do", "add emergency_contacts") in hire.page.form.buttons
    hire.do(f"remove emergency_contacts {second}")
    assert second not in hire.page.rows("emergency_contacts")


def test_a_removed_row_can_be_put_back_in_its_place_even_after_other_saves(hire):
    rows = [{"name": name, "relation": "friend", "phone": "0922000111"} for name in ("甲", "乙")]
    cases.write(hire.case, {"emergency_contacts": rows})
    first, second = hire.open("group", "emergency").rows("emergency_contacts")

    assert "Entry 1 has been removed" in hire.do(f"remove emergency_contacts {first}").text
    form = hire.save({f"emergency_contacts.{second}.name": "丙"}).form
    assert hire.stored["emergency_contacts"] == [rows[1] | {"name": "丙"}]
    for _retry in range(2):
        hire.post(press=("page:do", f"undo emergency_contacts {first}"), form=form)

    assert hire.stored["emergency_contacts"] == [rows[0], rows[1] | {"name": "丙"}]
    assert "has been removed" not in hire.page.text


def test_the_first_row_is_needed_but_a_spare_blank_one_is_not(hire):
    hire.open("group", "emergency")
    assert "Name: Fill this in" in hire.post().text

    cases.write(hire.case, {"emergency_contacts": MEI.answers["emergency_contacts"]})
    hire.open("group", "emergency")
    hire.do("add emergency_contacts")
    assert "education_level" in hire.post().questions


@pytest.mark.database
def test_two_tabs_edit_different_cells_of_one_row():
    hire = Hire(cases.filled(MEI))
    other_tab = hire.open("group", "emergency").form
    [row] = hire.page.rows("emergency_contacts")

    hire.save({f"emergency_contacts.{row}.name": "王二同"})
    hire.post({f"emergency_contacts.{row}.relation": "friend"}, form=other_tab)

    assert hire.stored["emergency_contacts"] == [{"name": "王二同", "relation": "friend", "phone": "0922000111"}]


def test_rows_that_an_agent_replaced_do_not_come_back_untouched():
    hire = Hire(cases.filled(MEI))
    hire.open("group", "education")
    replacement = [{"school": "樣本大學", "status": "graduated", "end": "2020-06"}]
    cases.write(hire.case, {"education": replacement}, AGENT)

    page = hire.save({"education_level": "master"})

    assert hire.stored["education"] == replacement
    assert len(page.rows("education")) == 1


@pytest.mark.database
def test_markup_stays_text():
    case = cases.filled(MEI.but("a@example.com", title=MARKUP))
    hire = Hire(cases.write(case, {"native_place": "<b>x</b>", "name_rare_char": MARKUP, "reg_street": MARKUP}))
    pages = [hire.open("home"), hire.open("check"), hire.open("letter"), hire.open("group", "basic")]
    pages.append(hire.post({"birthday": MARKUP}))

    for page in pages:
        assert "&lt;img src=x&gt;" in page.html
        assert "<img src=x" not in page.html
        assert "<script>" not in page.html


@pytest.mark.parametrize(
    "odd",
    [
        {"page:do": "rotate id_front 9"},
        {"page:do": "move id_front x -1"},
        {"page:do": "remove id_front x y z"},
        {"page:do": "rotate id_front 1"},
        {"page:do": "remove emergency_contacts nothing"},
        {"page:do": "add name"},
        {"page:do": "undo id_front", "removed:id_front": "1"},
        {"page:do": "take emergency_contacts", "page:revision": "-1"},
        {"page:unsaved": ["", "é", "AAAA", "B" * 200]},
        {"rows:emergency_contacts": ["a.b", "é", "x" * 99, *map(str, range(500))]},
        {
            "rows:emergency_contacts": "r",
            "emergency_contacts.r.name": "\0",
            "emergency_contacts.r.relation": ["1", "2"],
        },
        {"rows:emergency_contacts": "r", "emergency_contacts.r.phone": "9" * 1_000_000},
        {"emergency_contacts": "text", "id_front": "1", "keep:emergency_contacts": "on"},
    ],
)
@pytest.mark.database
def test_an_odd_post_gets_a_page_of_ordinary_size_and_changes_nothing(hire, odd):
    before = hire.stored
    for step in ("emergency", "documents"):
        form = hire.open("group", step).form
        response = hire.client.post(form.action, form.values | odd)

        assert response.status_code == 200
        assert len(response.content) < 50_000
    assert hire.stored == before


def test_a_page_writes_only_its_own_questions(hire):
    hire.open("group", "basic").form.values["mobile"] = ["0912000333"]

    hire.save()

    assert "mobile" not in hire.stored
