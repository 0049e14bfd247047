"""The far end of `processes.office_of`. A case is named by one of its tokens."""

import json
import sys

from fixtures.people import MEI
from onboarding.models import ReturnReason
from onboarding.services.credentials import token_authenticate, token_issue, token_revoke
from tests import cases


def invite():
    case = cases.write(cases.invited(MEI), {"privacy_ack": True})
    return token_issue(case=case, actor=cases.HR, name="測試助理")[1]


ACTIONS = {
    "invite": invite,
    "status_token": lambda token: token_issue(case=token.case, actor=cases.HR, name="旁觀", scope="status")[1],
    "write": lambda token, **data: cases.write(token.case, data).state,
    "send_back": lambda token, key: cases.send_back(token.case, **{key: ReturnReason.CONFIRM}).state,
    "approve": lambda token: cases.approve(token.case).state,
    "revoke": lambda token: token_revoke(token=token, actor=cases.HR),
}


def serve():
    for line in sys.stdin:
        arguments = json.loads(line)
        if "token" in arguments:
            arguments["token"] = token_authenticate(arguments["token"])
        print(json.dumps(ACTIONS[arguments.pop("do")](**arguments)), flush=True)
