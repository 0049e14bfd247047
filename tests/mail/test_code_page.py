"""The page that asks for the code says what became of its mail."""

import pytest

from onboarding.mail.delivery import send_due
from tests.web.hire import MEI, begun

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("reply", "words"),
    [(None, "We have sent a code"), ("550 No such user", "Ask again, or write to HR"), ("450 Later", "We keep trying")],
)
def test_a_code_is_called_sent_only_once_the_mail_server_has_taken_it(smtp, settings, reply, words):
    settings.BAODAO_MAIL_URL = f"smtp://127.0.0.1:{smtp.port}"
    smtp.recipient_replies = {MEI.email: reply} if reply else {}
    hire = begun(proved=False)
    hire.open("code")
    assert "We are sending a code" in hire.post(press=("code:send", "")).text

    send_due()

    assert words in hire.open("code").text
    assert ("We have sent" in hire.page.text) == (reply is None)
