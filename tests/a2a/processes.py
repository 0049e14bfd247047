"""Other processes that a test talks to, a line of JSON at a time."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests import outside
from tests.server import ROOT

OLD_SDK_PYTHON = ROOT / ".venv-a2a-0.3" / "bin" / "python"
ADK_PYTHON = ROOT / ".venv-adk" / "bin" / "python"
CLIENTS = Path(__file__).parent / "sdk"
DRIVER = CLIENTS / "driver.py"


@contextmanager
def talking_to(command):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(do, **arguments):
            print(json.dumps({"do": do, **arguments}), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        try:
            yield ask
        finally:
            process.kill()


def sdk_client(generation, url, transport):
    if generation == "1.0":
        return talking_to([sys.executable, DRIVER, "generation_1", url, transport])
    if not OLD_SDK_PYTHON.exists():
        outside.lacking("a2a-sdk 0.3.26 (in .venv-a2a-0.3)")
    return talking_to([OLD_SDK_PYTHON, DRIVER, "generation_03", url, transport])


def adk_agent(url):
    if not ADK_PYTHON.exists():
        outside.lacking("google-adk (in .venv-adk)")
    return talking_to([ADK_PYTHON, CLIENTS / "adk.py", f"{url}/.well-known/agent-card.json"])


def javascript_client(url, transport):
    if not (CLIENTS / "node_modules").exists():
        outside.lacking("@a2a-js/sdk (in tests/a2a/sdk)")
    return talking_to([outside.program("node"), CLIENTS / "javascript.mjs", url, transport])


def mcp_client(url, mode, *token):
    return talking_to([sys.executable, CLIENTS / "mcp_client.py", f"{url}/mcp", mode, *token])
