"""What the desk says about mail is what became of it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from fixtures.people import MEI
from hr_portal.imports.models import Import
from onboarding.mail.delivery import send_due
from tests import cases
from tests.desk.staff import url

ONE_HIRE = b"Name,Email,Start date\nAmy Lin,amy@example.com,2027-01-04\n"


@pytest.fixture
def readdressed(db):
    """One invitation went to each of two addresses."""
    case = cases.invited(MEI.but("wrong@example.com"))
    send_due()
    cases.invitation_changed(case, email="right@example.com")
    send_due()
    return case


def test_each_mail_is_listed_with_the_address_that_it_went_to(manager, readdressed):
    page = manager.read("case_links", readdressed)

    assert page.count("Invitation right@example.com") == page.count("Invitation wrong@example.com") == 1


def test_mail_from_before_addresses_were_kept_is_not_put_under_a_later_one(manager, readdressed):
    readdressed.mails.update(address="")

    import_module("onboarding.mail.migrations.0002_mail_address").fill_in(apps, None)

    page = manager.read("case_links", readdressed)
    assert page.count("Invitation right@example.com") == page.count("Invitation To an earlier address") == 1


@pytest.mark.parametrize("server", ["", "smtp://mail.example.com"])
def test_an_import_promises_mail_only_when_there_is_a_server(manager, settings, server):
    settings.BAODAO_MAIL_URL = server
    file = SimpleUploadedFile("hires.csv", ONE_HIRE)

    preview = manager.tab("import_upload").send(file=file)
    result = preview.send(url("import_confirm", Import.objects.get()))

    assert ("by mail" in preview.text) == ("on their way" in result.text) == bool(server)
    assert ("No mail server" in preview.text) == ("No mail server" in result.text) == (not server)


@pytest.mark.any_database
def test_a_new_address_or_letter_says_whether_the_hire_hears_of_it(manager):
    case = cases.invited(MEI)

    for change in ({"email": "right@example.com"}, {"title": "經理"}):
        assert "tell the hire yourself" in manager.tab("case_invitation", case).send(**change).text
    assert "tell the hire yourself" not in manager.tab("case_invitation", case).send().text
