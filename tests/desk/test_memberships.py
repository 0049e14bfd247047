"""Giving staff their employers and departments, and what follows for flags, lists and figures."""

import re
from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction

from fixtures.people import LIN, MEI
from hr_portal import roles
from hr_portal.imports.models import Import
from hr_portal.metrics import snapshots
from onboarding.assistants.situation import flags_to_tell
from onboarding.mail.worklists import WORKLISTS
from onboarding.models import Case, Membership
from onboarding.policy import staff_actor
from onboarding.selectors.employers import first_employer
from onboarding.services.flags import flag_resolve
from onboarding.services.memberships import memberships_of
from tests import cases
from tests.desk.elsewhere import invited_at, readable, second_employer, staff_of, submitted_at
from tests.desk.staff import Staff, url

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

BEN = {"username": "ben", "email": "ben@example.com"}


def given(name):
    return memberships_of(User.objects.get(username=name))


def of_both(name, second):
    client = staff_of(name, first_employer())
    Membership.objects.create(user=client.user, employer=second)
    return client


def test_with_one_employer_nobody_is_asked_and_a_second_is_open_to_nobody(manager):
    first, adding = first_employer(), manager.tab("auth_user_add")
    adding.send(**BEN)
    case = invited_at(second_employer())

    assert "this employer" not in adding.text
    assert given("ben") == given("manager") == {first.pk: []}
    assert manager.get(url("onboarding_case_change", case)).status_code == 404
    assert "no employer yet" in Staff("later", roles.VIEWER).read("index")
    assert case.name in Staff("root", is_superuser=True).review(case)


@pytest.mark.parametrize("gone", [["erase_case"], ["change_lettertemplate", "change_hirekind"]])
@pytest.mark.database
def test_an_upgrade_gives_staff_the_first_employer_and_managers_the_set_up_and_nothing_else(manager, gone):
    group = Group.objects.get(name=roles.MANAGER)
    Membership.objects.all().delete()
    Permission.objects.filter(codename__in=["change_employer", "change_hirekind"]).delete()
    group.permissions.remove(group.permissions.get(codename=gone[0]))

    migration = import_module("onboarding.migrations.0015_staff_get_the_first_employer")
    migration.admit_staff(apps, connection.schema_editor())

    assert given("manager") == {first_employer().pk: []}
    assert set(map(roles.full_name, group.permissions.all())) == roles.ROLES[roles.MANAGER] - {
        f"onboarding.{name}" for name in gone
    }


def test_nobody_gives_more_than_they_have():
    first, second = first_employer(), second_employer()
    adding, box = staff_of("lead", first, "Sales", "產品部").tab("auth_user_add"), f"departments_{first.pk}"

    for departments in ("", "Sales\nFinance"):
        assert "of your own departments" in adding.send(**BEN, **{box: departments}).text
    adding.send(**BEN, **{box: " ＳＡＬＥＳ\n\n", f"employer_{second.pk}": "on"})

    assert given("ben") == {first.pk: ["ＳＡＬＥＳ"]}


@pytest.mark.parametrize("departments", [[], ["Sales"]])
@pytest.mark.database
def test_nobody_enters_or_changes_an_account_that_has_more(departments):
    first, second = first_employer(), second_employer()
    lead = staff_of("lead", first, *departments)
    peer = (staff_of("peer", first) if departments else of_both("peer", second)).user
    before = given("peer")

    reset = lead.post(
        url("auth_user_changelist"), {"action": "reset_sign_in", "_selected_action": peer.pk}, follow=True
    )

    assert "may do more than you" in reset.text
    assert lead.post(url("auth_user_change", peer), BEN).status_code == 403
    assert second.name not in lead.read("auth_user_change", peer) + lead.read("auth_user_changelist")
    assert given("peer") == before


def test_departments_under_an_employer_that_is_not_ticked_are_not_dropped_in_silence():
    box = f"departments_{second_employer().pk}"

    assert "Tick this employer" in Staff("root", is_superuser=True).tab("auth_user_add").send(**BEN, **{box: "IT"}).text


def test_a_stale_page_does_not_give_back_an_employer():
    second, root = second_employer(), Staff("root", is_superuser=True)
    peer = of_both("peer", second).user
    stale = root.tab("auth_user_change", peer)
    root.tab("auth_user_change", peer).send(**{f"employer_{second.pk}": []})

    assert "while this page was open" in stale.send(email="new@example.com").text
    assert given("peer") == {first_employer().pk: []}


def test_a_repeated_post_shows_no_link_to_somebody_who_has_lost_the_employer(manager):
    case = cases.invited(MEI)
    links = manager.tab("case_links", case)
    address = url("case_link_new", case)
    assert "/start/" in links.send(address).response.text
    Membership.objects.all().delete()

    assert "/start/" not in manager.post(address, links.forms[address]).text


@pytest.mark.database
def test_an_account_shared_with_another_department_waits_for_somebody_who_has_both_cases():
    cases.submitted(LIN)
    case = submitted_at(first_employer(), replace(LIN, department="Sales"))
    sales = staff_of("sales", case.employer, "Sales")
    own = {f"flag-{flag.pk}": "checked" for flag in case.flags.filter(other_case=None)}

    refused = sales.act("case_approve", case, data=own)
    flag_resolve(flag=case.flags.get(code="shared_account"), actor=cases.HR, resolution="rehire")

    assert ("a flag that you may not see" in refused, "another case has" in refused) == (True, False)
    assert "is approved" in sales.act("case_approve", case, data=own)


@pytest.mark.database
def test_a_number_shared_with_another_employer_holds_up_only_those_who_have_both_cases():
    second = second_employer()
    here, there = cases.submitted(LIN), submitted_at(second, LIN)
    one, both = staff_of("one", second), of_both("both", second)

    assert "Resolve each flag" in both.act("case_approve", there)
    assert "another case has" in both.read("onboarding_case_history", there)
    assert {flag.other_case for flag in flags_to_tell(there)} == {None}
    own = {f"flag-{flag.pk}": "checked" for flag in there.flags.filter(other_case=None)}
    assert "is approved" in one.act("case_approve", there, data=own)
    assert there not in WORKLISTS["flagged"].items(staff_actor(one.user))
    assert list(WORKLISTS["flagged"].items(staff_actor(both.user))) == [there, here]


@pytest.mark.database
def test_somebody_with_several_employers_can_tell_them_apart(manager):
    second = second_employer()
    cases.approved(LIN)
    cases.approve(submitted_at(second, LIN.but("again@example.com")))
    invited_at(second, MEI)
    both = of_both("both", second)

    assert 'name="employer"' not in manager.page("onboarding_case_changelist").text
    assert f"{second.name} · {MEI.department} · {MEI.title}" in both.read("onboarding_case_changelist")
    assert MEI.name not in both.read("onboarding_case_changelist", employer=first_employer().code)
    for employer in (first_employer(), second):
        payroll = both.post(url("export_list", "payroll"), {"employer": employer.code, "format": "csv"})
        assert readable(payroll.getvalue()).count(LIN.answers["bank_account"]) == 1
    assert "Payroll bank list" in staff_of("auditor", second).read("onboarding_event_changelist")


@pytest.mark.database
def test_a_department_is_matched_whatever_its_case_or_width():
    for number, department in enumerate(["Sales", "SALES", "ｓａｌｅｓ", "Sales East"]):
        cases.invited(MEI.but(f"{number}@example.com", department=department))

    listed = staff_of("lead", first_employer(), "sales").page("onboarding_case_changelist")

    assert len(listed.context["paged"].rows) == 3
    assert "Sales East" not in listed.text


@pytest.mark.database
def test_somebody_of_one_department_is_led_back_to_the_list_after_an_erasure():
    case, lead = cases.invited(MEI), staff_of("lead", first_employer(), MEI.department)

    assert "The data is erased" in lead.tab("privacy_erase", case).send(name=case.name).text


@pytest.mark.database
def test_stored_figures_end_at_the_same_bounds(monkeypatch):
    monkeypatch.setattr(snapshots, "MOST_CASES_COUNTED_LIVE", 0)
    first, second = first_employer(), second_employer()
    for number, (employer, department) in enumerate(
        [(first, "Sales"), (first, "SALES"), (first, "IT"), (second, "Sales")]
    ):
        invited_at(employer, MEI.but(f"{number}@example.com", department=department))
    snapshots.snapshots_refresh()
    staff = [staff_of("lead", first, "sales"), staff_of("one", first), of_both("both", second)]

    def invited(client, **query):
        figures = client.page("metrics", **query).context["figures"]
        return figures and figures.totals["funnel"]["invited"]

    assert list(map(invited, staff)) == [None, 3, 4]
    snapshots.snapshots_refresh()
    assert [*map(invited, staff), invited(staff[2], employer=second.code)] == [2, 3, 4, 1]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Another planner reads a tiny table whole")
@pytest.mark.parametrize("departments", [[], ["Sales"]])
def test_no_worklist_reads_all_of_an_employers_cases(departments):
    actor = staff_actor(staff_of("lead", second_employer(), *departments).user)

    for worklist in WORKLISTS.values():
        steps = (worklist.items(actor).explain() + "\n" + worklist.cases(actor).explain()).splitlines()
        assert [step for step in steps if "SCAN" in step and not re.search("flag_open|mail_contact", step)] == []
        assert [step for step in steps if "(employer_id" in step or "(department" in step] == []


@pytest.mark.parametrize("same_employer", [False, True])
def test_inviting_somebody_who_has_a_case_elsewhere_tells_nothing_of_it(same_employer):
    cases.invited(MEI)
    lead = staff_of("lead", first_employer(), "Sales") if same_employer else staff_of("lead", second_employer())
    typed = {"name": MEI.name, "email": MEI.email, "start_date": "2027-01-04", "department": "Sales"}
    roster = f"Name,Email,Start date,Department\n{','.join(typed.values())}\n".encode()

    with transaction.atomic():
        assert "is invited" in lead.tab("onboarding_case_add").send(**typed).text
        transaction.set_rollback(True)
    lead.post(url("import_upload"), {"file": SimpleUploadedFile("hires.csv", roster)})
    lead.post(url("import_confirm", Import.objects.get()))

    assert list(Import.objects.values_list("invited", "skipped_rows")) == [(1, [])]


def test_a_case_is_not_put_into_another_department():
    case, lead = cases.invited(MEI), staff_of("lead", first_employer(), MEI.department)
    typed = {"name": "Amy Lin", "email": "amy@example.com", "start_date": "2027-01-04"}

    for department in ("", "Sales"):
        assert "your own departments" in lead.tab("onboarding_case_add").send(**typed, department=department).text
        assert "your own departments" in lead.tab("case_invitation", case).send(department=department).text
    assert list(Case.objects.values_list("department", flat=True)) == [MEI.department]
