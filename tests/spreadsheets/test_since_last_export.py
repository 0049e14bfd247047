"""Who counts as exported in a layout, and who comes again."""

import pytest
from django.core.management import CommandError, call_command

from fixtures.people import LIN, MEI
from hr_portal import roles
from onboarding.models import Case, Event, ExportedCase, Flag
from onboarding.retention.erasure import case_erase
from onboarding.schema.layout_cells import LineWriter
from onboarding.services.errors import Refused
from onboarding.services.review import case_withdraw
from tests import cases
from tests.desk.elsewhere import staff_of
from tests.desk.layouts import layout
from tests.desk.staff import Staff, url

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


@pytest.fixture
def saved():
    return layout("name", "mobile", "case.department", headings=False)


@pytest.fixture
def manager():
    return Staff("manager", roles.MANAGER)


def names(client, saved, **sent):
    response = client.post(url("layout_list", saved), sent)
    return [line.split(",")[0] for line in response.getvalue().decode().split()] if response.streaming else []


def break_off(response):
    """As the server does when the browser has gone. `response.close()` would end the test's connection too."""
    for close in response._resource_closers:
        close()


@pytest.mark.database
def test_a_hire_comes_once_and_again_only_when_an_exported_value_changes(manager, saved):
    mei = cases.approved()
    assert [names(manager, saved), names(manager, saved)] == [[MEI.name], []]

    cases.invitation_changed(mei, title="經理")
    proposal = cases.ask_for(mei, "mobile")
    cases.submit(cases.write(mei, {"mobile": "0912000999"}))
    assert names(manager, saved) == []

    cases.accept(proposal)
    cases.approved(LIN)
    assert "Exported before, and changed since 1 王小美" in manager.read("layout_list", saved)
    assert [names(manager, saved), names(manager, saved)] == [[MEI.name, LIN.name], []]
    assert names(manager, saved, which="all") == [MEI.name, LIN.name]


@pytest.mark.database
def test_nothing_but_a_whole_file_of_this_layout_counts(manager, saved):
    cases.approved()
    manager.page("layout_list", saved)
    names(manager, saved, trial="on")
    names(manager, layout("name", name="Badges"))
    manager.post(url("layout_list", saved), {"reasons": ""}).getvalue()
    interrupted = manager.post(url("layout_list", saved))
    next(iter(interrupted.streaming_content))
    break_off(interrupted)
    with pytest.raises(CommandError, match="No space left"):
        call_command("export_hires", "--layout", "Payroll", "--output", "/dev/full")

    assert names(manager, saved) == [MEI.name]


@pytest.mark.database
def test_filters_and_departments_count_only_whom_they_took(manager, saved):
    mei, lin = cases.approved(), cases.approved(LIN)
    cases.invitation_changed(lin, department="財務部")
    own = staff_of("own", mei.employer, mei.department)

    assert names(manager, saved, starts_from="2099-01-01") == []
    assert [names(own, saved), names(manager, saved)] == [[MEI.name], [LIN.name]]

    names(manager, saved, which="all")
    for event in Event.objects.filter(kind="exported"):
        own.post(url("layout_take_back", saved, event))
    assert names(manager, saved) == [MEI.name]


@pytest.mark.database
def test_the_second_of_two_people_is_stopped_and_a_lost_file_is_taken_back(manager, saved):
    cases.approved()
    second = Staff("second", roles.MANAGER).tab("layout_list", saved)
    cases.approved(LIN)
    assert names(manager, saved) == [MEI.name, LIN.name]

    refused = second.send()
    assert "has changed since this page was opened" in refused.text
    assert "no longer counts" in refused.send(url("layout_take_back", saved, Event.objects.get(kind="exported"))).text
    assert names(manager, saved) == [MEI.name, LIN.name]


@pytest.mark.database
def test_of_two_downloads_at_one_moment_only_one_holds_a_hire(manager, saved, monkeypatch):
    cases.approved()
    second, line, taken = Staff("second", roles.MANAGER), LineWriter.line, []
    overtaken = manager.post(url("layout_list", saved))

    def line_while_a_colleague_exports(*given):
        monkeypatch.setattr(LineWriter, "line", line)
        taken.extend(names(second, saved))
        return line(*given)

    monkeypatch.setattr(LineWriter, "line", line_while_a_colleague_exports)
    with pytest.raises(Refused):
        next(iter(overtaken.streaming_content))

    assert taken == [MEI.name]
    assert [row.event.author.name for row in ExportedCase.objects.all()] == ["second"]


@pytest.mark.database
def test_a_hire_is_in_no_other_file_while_the_end_of_theirs_is_sent(manager, saved):
    cases.approved()
    sending = manager.post(url("layout_list", saved))

    assert MEI.name in next(iter(sending.streaming_content)).decode()
    assert names(manager, saved) == []
    break_off(sending)
    assert names(manager, saved) == [MEI.name]


@pytest.mark.database
def test_a_twin_does_not_take_the_place_of_the_case_that_went_out(manager, saved):
    cases.approved()
    cases.approved(MEI.but("again@example.com"))
    Flag.objects.update(resolution="rehire")

    assert [names(manager, saved), names(manager, saved)] == [[MEI.name], []]


def test_withdrawal_is_pointed_out_and_erasure_leaves_no_record(manager, saved):
    mei, lin = cases.approved(), cases.approved(LIN)
    pieces = iter(manager.post(url("layout_list", saved)).streaming_content)
    next(pieces)
    case_erase(case_id=lin.pk, actor=cases.HR)
    list(pieces)
    case_withdraw(case_id=mei.pk, actor=cases.HR)

    assert "take them out of the other system 1 王小美" in manager.read("layout_list", saved)
    assert [row.case for row in ExportedCase.objects.all()] == [mei]
    case_erase(case_id=mei.pk, actor=cases.HR)
    assert not ExportedCase.objects.exists()


@pytest.mark.database
def test_a_hire_who_did_not_come_goes_into_no_payroll(manager, saved):
    cases.approved()
    Case.objects.update(arrival="absent")

    assert names(manager, saved) == []
    assert "not having come 1 王小美" in manager.read("export_list", "payroll")
