"""Moving open cases to a kind's newest version, or to another kind."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django_q.models import OrmQ

from fixtures.people import LIN, MARIA, MEI
from hr_portal.setup import moves
from onboarding.models import ReturnReason, State, store
from onboarding.services import moves as services
from onboarding.services.documents import document_upload
from tests import cases
from tests.desk.kinds import add_kind, add_question, change_group, change_question, publish, remove_question
from tests.desk.staff import url
from tests.web.hire import Hire

pytestmark = pytest.mark.any_database


@pytest.fixture
def kind(manager):
    kind = cases.kind_named()
    add_question(manager, kind, "Size", "choice", key="size", options="S\nM", required="on")
    add_question(manager, kind, "Plate", key="plate")
    add_question(manager, kind, "Licence", "file", key="licence")
    publish(manager, kind)
    return kind


def move(staff, case, kind):
    tab = staff.tab("case_kind", case).send(url("case_move", case, kind))
    case.refresh_from_db()
    return tab


@pytest.mark.database
def test_hr_sees_what_each_case_gains_and_loses_and_moves_those_ticked(manager, kind):
    mei, lin = cases.write(cases.invited(MEI), {"size": "S", "plate": "ABC-1234"}), cases.invited(LIN)
    change_question(manager, kind, "size", options="M")
    remove_question(manager, kind, "plate")
    add_question(manager, kind, "Shoe", "number", key="shoe", required="on")

    tab = publish(manager, kind)

    assert "Gains Shoe Answer kept, but not shown Plate Answer does not fit, and is asked again Size" in tab.text
    assert "Gains Shoe Loses Plate" in tab.text
    assert "1 case moved" in tab.send(url("kind_cases_move", kind), case=f"{mei.pk}:{mei.revision}").text
    mei.refresh_from_db()
    lin.refresh_from_db()
    assert ({"size", "shoe"} <= {*mei.missing}, mei.items_total) == (True, lin.items_total + 1)
    assert lin.version.number == 2
    assert "Version 3 of" in manager.read("onboarding_case_history", mei)


@pytest.mark.database
def test_a_case_that_changed_since_the_preview_is_skipped_and_nothing_moves_twice(manager, kind):
    mei, lin, maria = (cases.write(cases.filled(person), {"size": "S"}) for person in (MEI, LIN, MARIA))
    add_question(manager, kind, "Shoe", required="on")
    tab, again = publish(manager, kind), manager.tab("kind_cases", kind)
    cases.submit(mei)
    cases.write(lin, {"size": "M"})

    told = tab.send(url("kind_cases_move", kind)).text
    again.send(url("kind_cases_move", kind))

    assert "1 case moved" in told
    assert f"Not moved: {mei.name}, {lin.name}." in told
    assert [case.events.filter(kind="form_changed").count() for case in (mei, lin, maria)] == [0, 0, 1]
    assert mei.name not in manager.read("kind_cases", kind)
    mei.refresh_from_db()
    assert "cannot be done" in manager.act("case_move", mei, kind, data={"seen-version": 3})


def test_nothing_moves_to_a_version_that_hr_has_not_seen(manager, kind):
    case = cases.invited(MEI)
    add_question(manager, kind, "Shoe")
    tab = publish(manager, kind)
    add_question(manager, kind, "Hat")
    publish(manager, kind)

    assert "Another version was published" in tab.send(url("kind_cases_move", kind)).text
    assert not case.events.filter(kind="form_changed").exists()


@pytest.mark.database
def test_moving_to_another_kind_and_back_shows_every_answer_again_even_after_submitting(manager, kind):
    case = cases.write(cases.filled(), {"size": "S", "plate": "ABC-1234"})
    document_upload(case_id=case.pk, actor=cases.HIRE, key="licence", content=cases.picture((300, 200)))
    answers = store.load(case).answers
    intern = add_kind(manager, kind.employer, "Intern")
    change_group(manager, intern, "experience", {"_group-use": "hidden"})
    publish(manager, intern)

    assert "ABC-1234" not in move(manager, case, intern).text
    assert not case.flags.filter(key="licence").exists()
    cases.send_back(cases.submit(case), mobile=ReturnReason.CONFIRM)

    assert "ABC-1234" in move(manager, case, kind).text
    assert store.load(case).answers == answers
    assert case.flags.filter(key="licence").exists()


def test_a_returned_case_opens_what_it_gains_and_forgets_what_it_loses(manager, kind):
    case = cases.submit(cases.write(cases.filled(), {"size": "S", "plate": "ABC-1234"}))
    cases.send_back(case, {"plate": "Which car?"}, plate=ReturnReason.CONFIRM, mobile=ReturnReason.CONFIRM)
    manager.act("case_waive", case, "size", data={"reason": "No uniform"})
    for key in ("plate", "size"):
        remove_question(manager, kind, key)
    add_question(manager, kind, "Shoe", key="shoe")
    publish(manager, kind)

    move(manager, case, kind)

    assert (case.returned, case.waived, case.unlocked) == ({"mobile": "confirm"}, [], ["mobile", "shoe"])
    hire = Hire(case)
    assert hire.open("corrections").questions == ["mobile", "shoe"]
    assert [hire.open(name).response.status_code for name in ("home", "check")] == [200, 200]
    assert "Returned the form" in manager.read("onboarding_case_history", case)


@pytest.mark.database
def test_a_returned_case_with_nothing_left_to_do_goes_back_to_review_as_announced(manager, kind):
    case = cases.submit(cases.write(cases.filled(), {"size": "S"}))
    cases.send_back(case, size=ReturnReason.CONFIRM)
    intern = add_kind(manager, kind.employer, "Intern")

    assert "goes back to review" in manager.read("case_kind", case)
    move(manager, case, intern)

    assert case.state == State.SUBMITTED


def test_hr_is_told_before_a_restricted_answer_comes_into_view(manager, kind):
    intern = add_kind(manager, kind.employer, "Intern")
    add_question(manager, intern, "Plate", key="plate", restricted="on")
    publish(manager, intern)
    plain, case = add_kind(manager, kind.employer, "Plain"), cases.invited(MEI)
    move(manager, case, intern)
    cases.write(case, {"plate": "ABC-1234"})

    assert "Was restricted, and reviewers will see it Plate" in manager.read("case_kind", case)
    move(manager, case, plain)
    assert "Was restricted, and reviewers will see it Plate" in manager.read("case_kind", case)

    manager.user.groups.get().permissions.remove(
        *manager.user.groups.get().permissions.filter(codename="view_restricted")
    )
    assert "ask somebody who may see" in manager.act("case_move", case, kind, data={"seen-version": 2})
    assert case.version == plain.current


def test_many_cases_are_moved_a_page_at_a_time(manager, kind, monkeypatch):
    monkeypatch.setattr(moves, "CASES_A_PAGE", 4)
    for number in range(5):
        cases.invited(MEI.but(f"hire{number}@example.com"))
    add_question(manager, kind, "Shoe")
    first = publish(manager, kind)

    with CaptureQueriesContext(connection) as of_four:
        manager.page("kind_cases", kind)
    queries = len(of_four)
    second = first.send(url("kind_cases_move", kind))
    with CaptureQueriesContext(connection) as of_one:
        manager.page("kind_cases", kind)

    assert len(of_one) == queries
    assert "4 cases moved" in second.text
    assert "No open case" in second.send(url("kind_cases_move", kind)).text


def test_all_are_moved_at_once_from_the_grouped_preview_but_for_one_that_changed(manager, kind, monkeypatch):
    for module, name in ((moves, "CASES_A_PAGE"), (moves, "CASES_AT_ONCE"), (services, "CASES_AT_ONCE")):
        monkeypatch.setattr(module, name, 2)
    behind = [cases.invited(MEI.but(f"hire{number}@example.com")) for number in range(4)]
    cases.write(behind[0], {"plate": "ABC-1234"})
    remove_question(manager, kind, "plate")
    assert "Show all, grouped" in publish(manager, kind).text

    tab = manager.tab("kind_cases", kind, grouped="")
    assert ("3 cases that change alike" in tab.text, "Answer kept, but not shown Plate" in tab.text) == (True, True)
    cases.write(behind[2], {"size": "S"})
    assert "4 cases are being moved" in tab.send(url("kind_cases_move", kind)).text
    for job in [*OrmQ.objects.all()] * 2:
        if job.func().endswith(".cases_move"):
            services.cases_move(*job.args())

    assert [case.events.filter(kind="form_changed").count() for case in behind] == [1, 1, 0, 1]


@pytest.mark.database
def test_the_preview_goes_by_the_wording_that_was_last_sent(manager):
    case, kind = cases.invited(MEI), cases.kind_named()
    cases.reword_letter(language="zh-hant", title="聘書", body="{name}：歡迎")
    assert "Documents sent anew" in manager.read("kind_cases", kind)

    manager.act("case_letter_reissue", case)

    assert "Documents sent anew" not in manager.read("kind_cases", kind)
    move(manager, case, kind)
    assert case.agreements.count() == 2
