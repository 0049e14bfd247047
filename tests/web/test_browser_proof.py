import pytest

from tests import cases
from tests.accessibility import flaws
from tests.web.driving import Finger, invite, on_server
from tests.web.hire import PIN

pytestmark = pytest.mark.real_clock


def test_a_photo_survives_the_code_page_and_its_reloading(browser, demo_server):
    [(case_id, link)] = invite(demo_server, "MEI", "en", past_notice=True)
    hire = Finger(browser, demo_server)
    hire.page.goto(link)
    hire.visit("/me/step/documents")
    on_server(demo_server, f"cases.write(Case.objects.get(pk={case_id}), {{'mobile': '0912000333'}}, cases.HR)")

    with hire.page.expect_navigation():
        hire.upload(hire.input("id_front"), cases.picture())
    hire.send_code()
    hire.page.get_by_text("We have sent a code").wait_for()
    hire.page.reload()
    hire.enter_code()

    assert "Uploaded" in hire.page.locator("#f-id_front-state").inner_text()
    assert hire.page.faults == []


def test_the_pin_pages_are_accessible(browser, demo_server):
    link = on_server(
        demo_server,
        """
        from onboarding.lib.transactions import write_transaction
        with write_transaction():
            case = cases.write(cases.invited(people.MEI), {"privacy_ack": True})
            case.mails.drop()
            Case.objects.filter(pk=case.pk).update(email="")
        print(json.dumps(link_issue(case=case, actor=cases.HR)))
        """,
    )
    for inputs in (["pin:chosen", "pin:repeated"], ["pin:digits"]):
        hire = Finger(browser, demo_server)
        hire.page.goto(link)
        hire.follow("main .button")
        assert flaws(hire.page) == []
        for name in inputs:
            hire.write(hire.input(name), PIN)
        hire.follow("main .button")

        assert (hire.page.locator(".tasks").count(), hire.page.faults) == (1, [])
