"""Forms sent from a page that was opened before somebody else's change."""

from datetime import date

import pytest
from django.contrib.auth.models import Group, Permission

from fixtures.people import MEI
from hr_portal import roles
from onboarding.models import Closure, HireKind
from onboarding.services.documents import document_upload
from tests import cases
from tests.desk.staff import Staff, url

pytestmark = pytest.mark.any_database


def two_tabs(staff, *page):
    return staff.tab(*page), staff.tab(*page)


def test_a_stale_invitation_takes_the_corrected_address_and_keeps_what_was_typed(manager):
    case = cases.invited(MEI)
    one, stale = two_tabs(manager, "case_invitation", case)
    one.send(email="right@example.com")

    refused = stale.send(title="經理")
    assert "changed after you opened it" in refused.text
    assert "The invitation is saved" in refused.send().text

    case.refresh_from_db()
    assert (case.email, case.title) == ("right@example.com", "經理")


def test_an_entry_that_both_changed_shows_both_values_before_it_is_saved(manager):
    case = cases.invited(MEI)
    one, stale = two_tabs(manager, "case_invitation", case)
    one.send(title="副理")

    refused = stale.send(title="經理")
    assert "changed to “副理”" in refused.text
    refused.send()

    case.refresh_from_db()
    assert case.title == "經理"


def test_a_page_that_came_back_with_an_error_is_still_known_to_be_stale(manager):
    case = cases.invited(MEI)
    one, stale = two_tabs(manager, "case_invitation", case)
    one.send(email="right@example.com")

    stale.send(name="").send(name="王美美")

    case.refresh_from_db()
    assert (case.email, case.name) == ("right@example.com", "王美美")


@pytest.mark.database
def test_a_stale_wording_is_merged(manager):
    one, stale = two_tabs(manager, "letter_template")
    one.send(body="{name} 您好：\r\n歡迎加入。", save="")

    refused = stale.send(title="聘書", save="")
    assert "聘書" not in str(HireKind.objects.get().draft)
    refused.send(save="")

    assert HireKind.objects.get().draft["documents"][0]["editions"] == {
        "zh-hant": {"title": "聘書", "body": "{name} 您好：\n歡迎加入。"}
    }


def test_a_stale_staff_account_does_not_let_a_leaver_back_in(manager):
    ben = Staff("ben", roles.REVIEWER, email="ben@example.com").user
    one, stale = two_tabs(manager, "auth_user_change", ben)
    one.send(is_active=[], groups=[])

    stale.send(username="benjamin").send()

    ben.refresh_from_db()
    assert (ben.username, ben.is_active, ben.groups.count()) == ("benjamin", False, 0)


@pytest.mark.database
def test_a_stale_role_does_not_give_back_a_permission(db):
    role = Group.objects.get(name=roles.MANAGER)
    one, stale = two_tabs(Staff("root", is_superuser=True), "auth_group_change", role)
    one.send(permissions=[Permission.objects.get(codename="view_case").pk])

    stale.send(name="Leads").send()

    assert [permission.codename for permission in Group.objects.get(name="Leads").permissions.all()] == ["view_case"]


def test_a_stale_leaving_date_does_not_clear_a_newer_one(manager):
    case = cases.approved()
    one, stale = two_tabs(manager, "privacy_case", case)
    one.send(url("privacy_leaving", case), left_on="2027-06-30")

    assert "while this page was open" in stale.send(url("privacy_leaving", case)).text

    case.refresh_from_db()
    assert case.left_on == date(2027, 6, 30)


def test_a_deadline_is_not_moved_from_a_page_that_showed_another(manager):
    case = cases.invited(MEI)
    one, stale = two_tabs(manager, "case_letter", case)
    extend = url("case_letter_extend", case) + "?document=signed_letter"
    one.send(extend, due="2026-12-31")

    assert "changed after you opened it" in stale.send(extend, due="2027-01-04").text

    case.refresh_from_db()
    assert case.letter_due == date(2026, 12, 31)


def upload(case, key, colour):
    content = cases.picture((300, 200), colour=colour)
    document_upload(case_id=case.pk, actor=cases.HIRE, key=key, content=content)


def test_a_flag_is_not_resolved_from_a_page_that_showed_a_file_since_replaced(reviewer):
    case = cases.filled()
    upload(case, "id_front", "red")
    flag = case.flags.get(code="small_image")
    stale, address = reviewer.tab("onboarding_case_change", case), url("case_resolve", case, flag)
    upload(case, "id_front", "blue")

    refused = stale.send(address, resolution="checked")

    assert "changed after you opened it" in refused.text
    assert "The flag is resolved" in refused.send(address, resolution="checked").text


@pytest.mark.parametrize("changed", [0, 1])
def test_a_duplicate_is_not_resolved_once_either_case_has_changed(reviewer, changed):
    pair = [cases.filled(), cases.filled(MEI.but("twin@example.com"))]
    flag = pair[0].flags.get(code="duplicate_id")
    stale = reviewer.tab("case_compare", pair[0], flag)
    upload(pair[changed], "id_front", "blue")

    refused = stale.send(url("case_resolve", pair[0], flag), resolution="rehire")

    assert refused.address == stale.address
    assert pair[0].flags.get(pk=flag.pk).resolved_at is None


def test_a_closure_that_is_gone_already_is_no_error(manager):
    closure = Closure.objects.create(employer_id=1, day="2026-12-29", reason="Typhoon")

    pages = [tab.send(url("closure_remove", closure)) for tab in two_tabs(manager, "closures")]

    assert "removed already" in pages[1].text


def test_mail_that_has_left_meanwhile_is_not_said_to_be_sent_again(manager):
    mails = cases.invited(MEI).mails
    mails.update(state="failed", error="address")
    stale = manager.tab("undelivered_mail")
    mails.update(state="sent", error="")

    assert "no longer waiting" in stale.send(url("mail_retry", mails.get())).text
