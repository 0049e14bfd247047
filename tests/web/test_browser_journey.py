import pytest

from tests.accessibility import flaws
from tests.web.driving import Finger, Keyboard, invite, on_server
from tests.web.journey import journey

pytestmark = [pytest.mark.real_clock, pytest.mark.timeout(900)]


@pytest.mark.parametrize(("driver", "person", "language"), [(Finger, "LIN", "zh-hant"), (Keyboard, "NGUYEN", "en")])
def test_a_whole_onboarding_is_accessible_and_quiet(browser, demo_server, driver, person, language):
    hire = driver(browser, demo_server)

    found = {stop: flaws(hire.page) for stop in journey(hire, person, language)}

    assert {"letter-signed", "receipt", "returned", "approved"} <= set(found)
    assert {stop: flawed for stop, flawed in found.items() if flawed} == {}
    assert hire.page.faults == []


def test_the_pages_off_the_way_are_accessible(browser, demo_server):
    hire = Finger(browser, demo_server)
    withdrawn = on_server(
        demo_server,
        """
        from onboarding.services.review import case_withdraw
        case = case_withdraw(case_id=cases.invited(people.MEI).pk, actor=cases.HR)
        print(json.dumps(link_issue(case=case, actor=cases.HR)))
        """,
    )
    for url in [*(demo_server.url + path for path in ("/me/", "/nowhere", "/start/cut-off")), withdrawn]:
        hire.page.goto(url)
        assert flaws(hire.page) == [], url

    [(_case, link)] = invite(demo_server, "MEI", "en", past_notice=True)
    hire.page.goto(link)
    hire.visit("/me/check")
    assert flaws(hire.page) == []


def test_a_first_visit_transfers_at_most_100_kb(browser, demo_server):
    [(_case, link)] = invite(demo_server, "MEI", "zh-hant")
    hire, requests = Finger(browser, demo_server), []
    hire.page.on("requestfinished", lambda request: requests.append(request))

    hire.page.goto(link)
    hire.follow("#tick")

    sizes = [request.sizes() for request in requests]
    assert any(request.url.endswith("autosave.js") for request in requests)
    assert 0 < sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) <= 100_000
