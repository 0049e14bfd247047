"""HR and the hire, acting on a server's data from another process. A case is named by one of its tokens."""

from django.contrib.auth.models import User

from fixtures.people import MEI
from onboarding.models import ReturnReason, store
from onboarding.services.credentials import token_authenticate, token_issue, token_revoke
from tests import cases

PASSWORD = "a password for tests"


def token_for(case):
    return token_issue(case=case, actor=cases.HR, name="測試助理")[1]


def report(token):
    case = token.case
    return {
        "id": case.pk,
        "revision": case.revision,
        "answers": store.load(case).answers,
        "events": list(case.events.values_list("kind", flat=True)),
        "flags": list(case.flags.values("id", "code", "other_case")),
    }


ACTIONS = {
    "invite": lambda: token_for(cases.write(cases.invited(MEI), {"privacy_ack": True})),
    "filled": lambda: token_for(cases.filled(MEI)),
    "manager": lambda name: User.objects.create_superuser(name, password=PASSWORD).pk and PASSWORD,
    "report": report,
    "status_token": lambda token: token_issue(case=token.case, actor=cases.HR, name="旁觀", scope="status")[1],
    "write": lambda token, **data: cases.write(token.case, data).state,
    "send_back": lambda token, key: cases.send_back(token.case, **{key: ReturnReason.CONFIRM}).state,
    "approve": lambda token: cases.approve(token.case).state,
    "revoke": lambda token: token_revoke(token=token, actor=cases.HR),
}


def act(do, arguments):
    if "token" in arguments:
        arguments["token"] = token_authenticate(arguments["token"])
    return ACTIONS[do](**arguments)


def office_of(server):
    return lambda do, **arguments: server.ask("tests.office.act", do, arguments)
