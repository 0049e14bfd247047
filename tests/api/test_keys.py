import pytest
from django.contrib.auth.models import Group, Permission

from fixtures.people import MEI
from hr_portal import roles
from onboarding.integrations.models import ApiKey
from onboarding.selectors.employers import first_employer
from tests import cases
from tests.api.systems import AMY, System
from tests.desk.elsewhere import staff_of
from tests.desk.staff import url

PAID = AMY | {"job": {"wage": 40000}}


def test_a_key_is_shown_once_and_ends_when_it_is_revoked(system, manager, client):
    assert system.changes()[0] == 200
    tab = manager.tab("systems")
    assert "Last used on" in tab.text
    assert system.secret not in tab.response.text + str(ApiKey.objects.values().get())

    tab.send(url("api_key_revoke", ApiKey.objects.get()))

    assert system.changes()[0] == 401
    assert manager.get("/api/v1/changes")["WWW-Authenticate"] == "Bearer"


@pytest.mark.any_database
@pytest.mark.parametrize(
    ("grants", "statuses"),
    [
        ([], [403, 403, 403, 403]),
        (["invite"], [403, 201, 403, 403]),
        (["invite", "wage"], [201, 200, 403, 403]),
        (["read"], [403, 403, 409, 403]),
        (["withdraw", "restricted"], [403, 403, 403, 200]),
    ],
)
def test_each_operation_takes_its_grant(manager, grants, statuses):
    system, case = System(manager, *grants), cases.invited(MEI)

    replies = [system.invite(PAID), system.invite(), system.read(case), system.withdraw(case)]

    assert [status for status, _reply in replies] == statuses


def test_a_key_never_has_more_than_its_maker(system, manager):
    Group.objects.get(name=roles.MANAGER).permissions.remove(Permission.objects.get(codename="view_wage"))
    assert system.invite(PAID)[0] == 403
    manager.post(url("api_key_add", first_employer()), {"name": "More", "grants": ["wage"]})
    assert ApiKey.objects.count() == 1

    manager.user.memberships.all().delete()
    assert system.changes()[0] == 401


def test_a_key_ends_for_good_with_its_makers_account(system, manager):
    for manager.user.is_active in (False, True):
        manager.user.save()

    assert system.changes()[0] == 401


def test_staff_of_one_department_make_no_key(db):
    lead = staff_of("lead", employer := first_employer(), "Sales")
    assert lead.post(url("api_key_add", employer), {"name": "Mine"}).status_code == 403


def test_too_many_invitations_are_told_when_to_come_back(system, settings, monkeypatch):
    settings.BAODAO_RATE_LIMITS = True
    monkeypatch.setattr("onboarding.lib.rates.monotonic", lambda: 0)

    replies = [system.client.post("/api/v1/hires", {}, "application/json") for _ in range(31)]

    assert [reply.status_code for reply in replies] == [400] * 30 + [429]
    assert (replies[-1].json()["code"], replies[-1]["Retry-After"]) == ("throttled", "2")
