from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django_q.models import OrmQ

from fixtures.people import LIN, MARIA, MEI, NGUYEN, PASUYA
from hr_portal.metrics import snapshots
from hr_portal.metrics.counting import part_name
from hr_portal.metrics.models import Snapshot
from onboarding.models import Case
from onboarding.models.actors import Actor, ActorKind
from onboarding.retention.erasure import case_erase
from onboarding.schema import Group, Text
from onboarding.schema.form_app import base_form
from onboarding.selectors.employers import first_employer
from onboarding.services.review import case_withdraw, item_waive
from tests import cases

AGENT = Actor(ActorKind.AGENT, name="Helper").unbounded()


@pytest.fixture
def viewer(staff):
    return staff("view_case")


@pytest.fixture
def many_cases(monkeypatch):
    """A handful is treated as a large installation is."""
    monkeypatch.setattr(snapshots, "MOST_CASES_COUNTED_LIVE", 0)
    monkeypatch.setattr(snapshots, "BLOCK_CASES", 2)


def charts(client, **query):
    return {chart.slug: chart for chart in client.get("/admin/metrics/", query).context["charts"]}


def counts(chart):
    return {bar.label: bar.count for bar in chart.bars if bar.count}


def sign(case, person):
    return cases.fill(case, person, files=cases.plain_files(person))


def test_an_empty_installation_has_empty_charts(viewer):
    assert viewer.get("/admin/metrics/").text.count("Nothing to count") == 9


def test_the_funnel_counts_each_stage_that_was_reached(viewer):
    cases.invited(MEI)
    cases.write(cases.invited(MARIA), {"name": "Maria Example"})
    cases.send_back(cases.submitted(PASUYA), name="mismatch")
    case_withdraw(case_id=cases.approved(LIN).pk, actor=cases.HR)

    assert [bar.count for bar in charts(viewer)["funnel"].bars] == [4, 3, 2, 2, 1, 1]


def test_days_and_deadlines(viewer, clock):
    early, late, _never = (cases.invited(person) for person in (MEI, LIN, MARIA))
    clock.shift(timedelta(days=1))
    sign(early, MEI)
    clock.shift(timedelta(days=7))
    cases.submit(sign(late, LIN))
    clock.shift(timedelta(days=2))
    cases.approve(late)
    cases.invited(PASUYA)

    found = charts(viewer)

    assert (counts(found["sign"]), found["sign"].headline) == ({"1": 1, "8–14": 1}, "Median: 4.5 d")
    assert (found["submit"].headline, found["approve"].headline) == ("Median: 8 d", "Median: 2 d")
    assert [bar.count for bar in found["letters"].bars] == [1, 1, 1, 1]
    assert found["letters"].headline == "33% on time"


def test_a_group_counts_only_the_cases_to_which_it_applies(viewer):
    cases.filled(MEI)
    cases.filled(NGUYEN)
    cases.write(cases.invited(MARIA), {"id_type": "passport"})

    groups = {bar.label: (bar.count, bar.out_of) for bar in charts(viewer)["groups"].bars}

    assert len(groups) == 16
    assert (groups["Basic data"], groups["Residence and right to work"]) == ((2, 3), (1, 2))
    assert groups["Military service"] == (0, 0)


def test_a_new_group_appears_by_itself(viewer, monkeypatch):
    badge = Group("badge", "識別證", "Badge", fields=[Text("nickname", "暱稱", "Nickname")])
    form = replace(base_form(), groups=[*base_form().groups, badge])
    cases.invited(MEI)
    monkeypatch.setattr(Case, "form", form)

    assert counts(charts(viewer)["groups"])["Badge"] == 1


def test_missing_and_returned_fields_are_ranked_and_restricted_answers_is_withheld(viewer, staff):
    cases.invited(MARIA)
    cases.send_back(cases.submitted(MEI), photo="unreadable", special_status="confirm")
    again = cases.send_back(cases.submitted(LIN), name="mismatch", photo="cropped")
    cases.send_back(again, photo="unreadable")

    found = charts(viewer)

    assert list(counts(found["returned"]).items()) == [("Badge photo", 2), ("Name as on your ID", 1)]
    assert (found["missing"].bars[0].label, found["missing"].bars[0].share) == ("Badge photo", "100%")
    assert "Status you choose to declare" in counts(
        charts(staff("view_case", "view_answers", "view_restricted"))["returned"]
    )


def test_an_answer_belongs_to_whoever_wrote_it_last(viewer):
    case = cases.write(cases.invited(MEI), {"name": "王小美", "gender": "male"}, AGENT)
    cases.write(case, {"gender": "female"})

    authors = charts(viewer)["authors"]

    assert counts(authors) == {"AI assistant": 1, "New hire": 1, "HR": 2}
    assert authors.headline == "25% by AI assistants"


def test_a_period_takes_the_cases_invited_in_its_months(viewer, clock):
    clock.shift(timedelta(days=-40))
    cases.invited(MEI)
    clock.shift(timedelta(days=40))
    cases.invited(LIN)

    assert [charts(viewer, months=months)["funnel"].bars[0].count for months in (1, 3, "x")] == [1, 2, 2]


def test_the_page_makes_a_fixed_number_of_queries(viewer):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            viewer.get("/admin/metrics/")
        return len(captured)

    cases.invited(MEI)
    with_one = queries()
    cases.approved(LIN)
    cases.send_back(cases.submitted(MARIA), name="mismatch")

    assert queries() == with_one


def test_the_workers_totals_equal_a_live_count_and_the_page_says_when(viewer, request):
    cases.approved(LIN)
    cases.filled(MEI, AGENT)
    cases.send_back(cases.submitted(MARIA), name="mismatch")
    live = charts(viewer)
    request.getfixturevalue("many_cases")
    assert "being counted in the background" in viewer.get("/admin/metrics/").text

    snapshots.snapshots_refresh()

    assert charts(viewer) == live
    assert "As of 2026-12-25 10:0" in viewer.get("/admin/metrics/").text


@pytest.mark.usefixtures("many_cases")
def test_only_blocks_that_changed_are_counted_again(viewer):
    first, *_others, last = (cases.invited(person) for person in (MEI, LIN, MARIA, PASUYA, NGUYEN))
    snapshots.snapshots_refresh()
    cases.write(first, {"name": "王小美"})

    with CaptureQueriesContext(connection) as captured:
        snapshots.snapshots_refresh()
    assert sum('FROM "onboarding_change"' in query["sql"] for query in captured) == 1

    last.delete()
    snapshots.snapshots_refresh()
    assert counts(charts(viewer)["funnel"]) == {"Invited": 4, "Started": 1}


@pytest.mark.usefixtures("many_cases")
def test_a_long_count_hands_on_to_another_job_and_shows_no_partial_total(db, monkeypatch):
    monkeypatch.setattr(snapshots, "BLOCKS_A_JOB", 1)
    for person in (MEI, LIN, MARIA):
        cases.invited(person)

    snapshots.snapshots_refresh()
    assert sum(job.func().endswith("snapshots_refresh") for job in OrmQ.objects.all()) == 1
    assert not Snapshot.objects.exists()

    snapshots.snapshots_refresh()
    invited = {name: part["funnel"]["invited"] for name, part in Snapshot.objects.get(period=0).totals.items()}
    assert invited == {part_name(first_employer().pk): 3, snapshots.EVERYBODY: 3}


def test_somebody_who_started_and_was_erased_still_counts_as_started(viewer):
    case_erase(case_id=cases.write(cases.invited(MEI), {"name": "王小美"}).pk, actor=cases.HR)

    assert counts(charts(viewer)["funnel"]) == {"Invited": 1, "Started": 1, "Withdrawn": 1}


def test_a_waived_letter_is_not_owed(viewer):
    cases.filled(LIN)
    waived = cases.write(cases.invited(MEI), {"sign_method": "paper"})
    item_waive(case_id=waived.pk, actor=cases.HR, key="signed_letter", reason="Signed at the interview")

    assert counts(charts(viewer)["letters"]) == {"Signed on time": 1}
