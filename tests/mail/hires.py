import re

from fixtures.cases import START_DATE
from onboarding.services.credentials import link_find
from onboarding.services.invitations import Invitation, cases_invite
from tests.cases import HR

LINK = re.compile(r"http://\S+/start/([\w-]+)\?openExternalBrowser=1")


def invite_many(count):
    invitations = [Invitation("王小美", f"hire{number}@example.com", START_DATE) for number in range(count)]
    return cases_invite(invitations=invitations, actor=HR)


def link_in(text):
    return link_find(LINK.search(text)[1])


def html_of(message):
    return message.alternatives[0].content


def subjects(messages):
    """Without the employer's name."""
    return [re.sub(r"^(【.*?】|\[.*?\] )", "", message.subject) for message in messages]
