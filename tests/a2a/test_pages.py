import hashlib

import pytest

from fixtures.people import MEI
from onboarding.selectors.answers import case_file
from onboarding.services import quota
from onboarding.services.documents import document_upload
from tests import cases
from tests.a2a.agents import Agent, codes, data_part, file_part, result_in

pytestmark = pytest.mark.django_db

KEY = "education_proof"
RED, BLUE = cases.picture(colour="red"), cases.picture(colour="blue")


def page_count(case):
    return case_file(case).documents[KEY].page_count


def test_add_appends_once_and_without_it_the_document_is_replaced():
    agent = Agent.of(cases.invited(MEI))

    results = [agent.upload(KEY, content, add=True) for content in (RED, BLUE, BLUE)]

    sent = {"field": KEY, "media_type": "image/png", "size": len(BLUE), "sha256": hashlib.sha256(BLUE).hexdigest()}
    assert (results[1]["document"], page_count(agent.case)) == (sent, 2)
    assert results[1] == results[2]
    agent.upload(KEY, BLUE)
    assert page_count(agent.case) == 1


def test_a_retry_after_submission_gets_the_first_result():
    agent = Agent.of(cases.filled(MEI))
    call = data_part("upload_document", field=KEY, add=True), file_part(RED)
    first = result_in(agent.send(*call, messageId="1"))
    cases.submit(agent.case)

    assert result_in(agent.send(*call, messageId="1"))["document"] == first["document"]
    assert codes(result_in(agent.send(*call, messageId="2"))) == {KEY: "locked"}


def test_guessing_the_hires_file_changes_no_reply_no_page_count_and_no_room(monkeypatch):
    monkeypatch.setattr(quota, "QUOTA_PAGES", 1)

    def seen_by_agent(hires_file):
        agent = Agent.of(cases.invited(MEI))
        document_upload(case_id=agent.case.pk, actor=cases.HIRE, key=KEY, content=hires_file)
        replies = [agent.upload(KEY, content, add=True) for content in (RED, cases.picture())]
        assert [codes(reply) for reply in replies] == [{}, {KEY: "file_too_large"}]
        agent.case.refresh_from_db()
        return replies, page_count(agent.case), agent.case.revision

    assert seen_by_agent(RED) == seen_by_agent(BLUE)


def test_a_field_that_takes_no_pdf_takes_no_further_pages():
    agent = Agent.of(cases.invited(MEI))
    agent.upload("photo", RED)

    assert codes(agent.upload("photo", BLUE, add=True)) == {"photo": "invalid"}
    assert case_file(agent.case).documents["photo"].page_count == 1
