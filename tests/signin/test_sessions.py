from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.urls import reverse

from hr_portal.signin.accounts import sign_in_reset
from hr_portal.signin.models import CacheEntry
from hr_portal.signin.sweeping import sweep
from tests.signin.staff import (
    DESK,
    PASSWORD,
    Colleague,
    code_for,
    give_code,
    give_password,
    is_in,
    make_user,
    new_client,
)

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def test_half_an_hour_without_activity_signs_out_and_says_so(amy, clock):
    clock.shift(timedelta(minutes=31))

    assert "after 30 minutes without activity" in amy.client.get(DESK, follow=True).text
    assert not is_in(amy.client)


def test_work_keeps_a_session_for_twelve_hours_at_most(amy, clock):
    for _ in range(28):
        clock.shift(timedelta(minutes=25))
        assert is_in(amy.client)
    clock.shift(timedelta(minutes=25))

    assert not is_in(amy.client)


@pytest.mark.parametrize("headers", [{"Accept": "*/*"}, {"Accept": "text/html", "Sec-Fetch-Mode": "cors"}])
def test_polling_does_not_keep_a_session(amy, clock, headers):
    clock.shift(timedelta(minutes=20))
    assert amy.client.get(DESK, headers=headers).status_code == 200
    clock.shift(timedelta(minutes=20))

    assert not is_in(amy.client)


@pytest.mark.parametrize("standing", ["is_staff", "is_active"])
def test_somebody_who_is_no_longer_staff_is_out_at_once(amy, standing):
    setattr(amy.user, standing, False)
    amy.user.save()

    assert "Staff sign-in" in amy.client.get(DESK, follow=True).text
    assert not is_in(amy.client)


@pytest.mark.parametrize("standing", ["is_staff", "is_active"])
def test_a_session_stays_ended_when_the_account_may_sign_in_again(amy, standing):
    ben, half_way = Colleague("ben"), amy.at_the_code_page()

    for may in (False, True):
        setattr(amy.user, standing, may)
        amy.user.save()

    give_code(half_way, code_for(amy.key))
    assert (is_in(amy.client), is_in(half_way), is_in(ben.client)) == (False, False, True)
    give_code(anew := amy.at_the_code_page(), code_for(amy.key, steps_ahead=1))
    assert is_in(anew)


def test_so_does_a_session_of_an_account_that_an_earlier_version_switched_off(amy):
    User.objects.update(is_active=False)

    amy.user.save()

    assert not is_in(amy.client)


def test_and_so_does_a_link_to_set_up_signing_in():
    user = make_user()
    link = sign_in_reset(user=user)
    assert new_client().get(link).status_code == 302

    for may in (False, True):
        user.is_active = may
        user.save(update_fields=["is_active"])

    assert "new_password1" not in new_client().get(link, follow=True).text


def test_signing_out_ends_the_session_on_the_server(amy):
    amy.client.post(reverse("admin:logout"))

    assert not Session.objects.exists()


def test_a_new_password_signs_out_the_other_browsers(amy):
    other = amy.at_the_code_page()
    give_code(other, code_for(amy.key))
    change = {"old_password": PASSWORD, "new_password1": "mango shaved ice", "new_password2": "mango shaved ice"}

    amy.client.post(reverse("admin:password_change"), change)

    assert (is_in(amy.client), is_in(other)) == (True, False)


def test_five_wrong_passwords_pause_an_account_from_any_address_or_host_name(clock):
    make_user()
    for attempt in range(5):
        client = new_client(REMOTE_ADDR=f"192.0.2.{attempt}", HTTP_HOST=f"localhost:{8000 + attempt}")
        assert "password is wrong" in give_password(client, password="a guess").text

    assert "Too many attempts" in give_password(new_client()).text
    clock.shift(timedelta(minutes=6))
    assert "Set up two-step" in give_password(new_client()).text


def test_one_address_cannot_try_many_accounts_nor_claim_to_be_another():
    make_user()
    for attempt in range(20):
        give_password(new_client(), f"user{attempt}", headers={"X-Forwarded-For": f"192.0.2.{attempt}"})

    assert "Too many attempts" in give_password(new_client()).text
    assert "Set up two-step" in give_password(new_client(REMOTE_ADDR="192.0.2.99")).text


def test_the_password_does_not_buy_more_guesses_at_the_code(amy):
    for _ in range(5):
        assert "code is wrong" in give_code(amy.at_the_code_page(), "no").text

    assert "Too many attempts" in give_code(amy.at_the_code_page(), code_for(amy.key)).text


def test_a_flood_of_requests_is_told_to_wait():
    responses = [new_client().post("/admin/login/") for _ in range(61)]

    assert [response.status_code for response in responses[-2:]] == [200, 429]
    assert "Wait a minute" in responses[-1].text


def test_the_sweep_removes_only_what_has_expired(amy, clock):
    sweep()
    assert Session.objects.exists()
    assert CacheEntry.objects.exists()

    clock.shift(timedelta(days=15))
    sweep()

    assert not Session.objects.exists()
    assert not CacheEntry.objects.exists()


def test_a_copy_of_the_database_holds_no_cookie_that_works(amy):
    reader = new_client()
    reader.cookies["sessionid"] = Session.objects.get().pk

    assert (is_in(amy.client), is_in(reader)) == (True, False)


def test_an_open_session_cannot_go_on_guessing_its_password(amy):
    def change(old):
        new = dict.fromkeys(["new_password1", "new_password2"], "jasmine in the morning")
        return amy.client.post(reverse("account_change_password"), {"old_password": old, **new}).status_code

    assert [change(f"guess {number}") for number in range(5)] == [200] * 5
    assert change(PASSWORD) == 429
