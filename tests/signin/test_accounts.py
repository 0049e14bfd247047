import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.management import CommandError, call_command
from django.urls import reverse

from hr_portal.signin.accounts import first_administrator_link
from tests.signin.staff import PASSWORD, Colleague, give_password, is_in, make_user, new_client, path_of

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

FIRST = {"username": "boss", "email": "boss@example.com", "password1": PASSWORD, "password2": PASSWORD}
STAFF, ADD = "/admin/auth/user/", "/admin/auth/user/add/"


def role(name, *codenames):
    group = Group.objects.create(name=name)
    group.permissions.set(Permission.objects.filter(codename__in=codenames))
    return group


@pytest.fixture
def manager():
    colleague = Colleague("manager")
    colleague.user.groups.add(role("managing", "view_user", "add_user", "change_user", "view_case"))
    return colleague


def link_on(response):
    return re.search(r'id="link" value="([^"]+)"', response.text)[1]


def choose_password(link, password="mango shaved ice"):
    client = new_client()
    page = path_of(client.get(link, follow=True))
    return client.post(page, {"new_password1": password, "new_password2": password}, follow=True)


def reset(by, *users):
    return by.client.post(STAFF, {"action": "reset_sign_in", "_selected_action": [u.pk for u in users]}, follow=True)


def test_the_printed_address_makes_one_administrator_who_must_then_set_up_a_phone():
    link = first_administrator_link()

    assert path_of(new_client().post(link, FIRST, follow=True)) == reverse("mfa_activate_totp")
    assert "no longer works" in new_client().post(link, FIRST | {"username": "second"}, follow=True).text
    assert list(User.objects.values_list("username", "is_superuser")) == [("boss", True)]
    assert first_administrator_link() is None


def test_a_wrong_or_old_address_makes_nobody(clock):
    link = first_administrator_link()
    new_client().post(link[:-4] + "xyz/", FIRST)
    clock.shift(timedelta(hours=25))
    new_client().post(link, FIRST)

    assert not User.objects.exists()


@pytest.mark.database
def test_a_short_password_is_refused_and_the_rest_is_kept():
    response = new_client().post(
        first_administrator_link(), FIRST | {"password1": "tea-4-two", "password2": "tea-4-two"}
    )

    assert "too short" in response.text
    assert 'value="boss@example.com"' in response.text


def test_a_new_colleague_gets_in_by_a_link_that_works_once(manager):
    viewing = role("viewing", "view_case")
    new = {"username": "ben", "email": "ben@example.com", "groups": [viewing.pk], "is_active": "on"}
    link = link_on(manager.client.post(ADD, new))

    assert path_of(choose_password(link)) == reverse("mfa_activate_totp")
    assert User.objects.get(username="ben").has_perm("onboarding.view_case")
    assert "no longer works" in choose_password(link).text


def test_a_colleagues_link_lasts_three_days(manager, clock):
    link = link_on(reset(manager, make_user("ben")))
    clock.shift(timedelta(days=3, minutes=1))

    assert "no longer works" in choose_password(link).text


@pytest.mark.database
def test_the_link_of_somebody_who_has_left_is_dead(manager):
    link = link_on(reset(manager, make_user("ben")))
    User.objects.filter(username="ben").update(is_active=False)

    assert "no longer works" in choose_password(link).text


@pytest.mark.database
def test_two_accounts_cannot_share_an_address(manager):
    assert "Another account has" in manager.client.post(ADD, {"username": "ben", "email": "MANAGER@example.com"}).text


@pytest.mark.database
def test_nobody_grants_more_than_they_hold(manager):
    stronger = role("exporting", "view_case", "export_case")
    new = {"username": "ben", "email": "ben@example.com", "is_superuser": "on"}

    assert "Select a valid choice" in manager.client.post(ADD, new | {"groups": [stronger.pk]}).text
    manager.client.post(ADD, new)
    assert not User.objects.get(username="ben").is_superuser


@pytest.mark.database
def test_nobody_takes_over_an_account_that_may_do_more(manager):
    administrator, exporter, left = make_user("root", is_superuser=True), make_user("ben"), make_user("cat")
    role("exporting", "export_case").user_set.add(exporter, left)
    User.objects.filter(pk=left.pk).update(is_active=False)

    for user in (administrator, exporter, left):
        change = {"username": user.username, "email": "mine@example.com", "is_active": "on"}
        assert manager.client.post(f"{STAFF}{user.pk}/change/", change).status_code == 403
        assert 'id="link"' not in reset(manager, user).text
    assert all(user.has_usable_password() for user in User.objects.all())


def test_an_administrator_cannot_lock_themselves_out(amy):
    amy.client.post(f"{STAFF}{amy.user.pk}/change/", {"username": "amy", "email": "amy@example.com"})

    assert "cannot reset your own" in reset(amy, amy.user).text
    assert amy.client.post(f"{STAFF}{amy.user.pk}/delete/", {"post": "yes"}).status_code == 403
    assert User.objects.filter(is_superuser=True, is_active=True).exists()


def test_an_operators_reset_ends_the_phone_the_password_and_the_sessions(amy):
    call_command("reset_sign_in", "amy", stdout=(printed := StringIO()))

    assert not is_in(amy.client)
    assert "password is wrong" in give_password(new_client()).text
    assert path_of(choose_password(printed.getvalue().strip())) == reverse("mfa_activate_totp")


def test_the_command_lists_the_accounts_when_the_name_is_wrong(amy):
    with pytest.raises(CommandError, match="The accounts are: amy"):
        call_command("reset_sign_in", "aym")


def test_the_list_cannot_be_filtered_by_a_passwords_hash(manager):
    hashed = make_user("root", is_superuser=True).password

    right, wrong = (manager.client.get(STAFF, {"password__startswith": guess}) for guess in (hashed[:20], "?"))

    assert (right.status_code, wrong.status_code) == (400, 400)


@pytest.mark.database
def test_two_names_cannot_differ_by_case_alone(manager):
    page = manager.client.post(ADD, {"username": "Manager", "email": "ben@example.com"}).text

    assert "already exists" in page
    assert User.objects.count() == 1


def test_a_set_up_link_outlives_a_correction_of_the_address(manager):
    ben = make_user("ben")
    link = link_on(reset(manager, ben))

    manager.client.post(f"{STAFF}{ben.pk}/change/", {"username": "ben", "email": "b@example.com", "is_active": "on"})

    assert User.objects.get(pk=ben.pk).email == "b@example.com"
    assert path_of(choose_password(link)) == reverse("mfa_activate_totp")


def test_the_list_and_the_form_call_things_by_the_same_names(manager):
    for page in (STAFF, ADD):
        text = manager.client.get(page).text
        assert "User name" in text
        assert "May sign in" in text
