"""The curl examples in docs/agents.md, run as they are printed."""

import json
import os
import re
import subprocess

import pytest

from tests import outside
from tests.server import ROOT

pytestmark = pytest.mark.real_clock


def cut_down(reply, shown):
    """The reply, less whatever the page leaves out."""
    if isinstance(reply, dict) and isinstance(shown, dict):
        return {name: cut_down(reply[name], shown[name]) for name in shown if name in reply}
    if isinstance(reply, list) and isinstance(shown, list):
        return [cut_down(*pair) for pair in zip(reply, shown, strict=False)]
    return reply


def test_each_curl_example_gets_the_reply_that_the_page_shows(demo_server, office):
    outside.program("curl")
    page = (ROOT / "docs" / "agents.md").read_text(encoding="utf-8")
    examples = re.findall(r"```sh\n(.*?)```\n```json\n(?:data: )?(.*?)```", page, re.DOTALL)
    environment = os.environ | {"URL": demo_server.url, "TOKEN": office("invite")}

    assert len(examples) == page.count("\ncurl ") > 0
    for command, shown in examples:
        output = subprocess.run([outside.program("sh"), "-c", command], env=environment, cwd=ROOT, capture_output=True)
        reply = json.loads(output.stdout.removeprefix(b"data: "))
        assert cut_down(reply, json.loads(shown)) == json.loads(shown), command
        if "task" in reply:
            environment["TASK"] = reply["task"]["id"]
    # The last example leaves a webhook, which must never be called.
    office("revoke", token=environment["TOKEN"])
