"""Both agents against a real Ollama, from .ci/install. So small a model proves the plumbing, not the prose."""

import asyncio
import os
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import pytest
from django.conf import settings

from onboarding.assistants.agents import AgentError, Failure, LLMService, LLMSettings, PMAgent, ResearchAgent
from tests import outside
from tests.server import free_ports

OLLAMA, MODEL = settings.BASE_DIR / ".venv-ollama/bin/ollama", settings.BASE_DIR / ".venv-model"
MODELFILE = Path(__file__).with_name("Modelfile")
TEXT = "A new hire starts on 2027-01-04. The work permit has not arrived. The salary account is not open yet."


@pytest.fixture
def service(tmp_path):
    program, address = outside.program(str(OLLAMA)), f"127.0.0.1:{free_ports(1)[0]}"
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
    with subprocess.Popen([program, "serve"], env=environment) as server:
        try:
            while subprocess.run([program, "list"], env=environment, capture_output=True).returncode:
                assert server.poll() is None
                time.sleep(0.2)
            model = shutil.copytree(MODEL, tmp_path / "model")
            shutil.copy(MODELFILE, model)
            subprocess.run([program, "create", "tiny"], env=environment, cwd=model, check=True)
            yield LLMService(f"http://{address}", "tiny", timeout=600)
        finally:
            server.terminate()


def respond(agent, service, **changes):
    return asyncio.run(agent(service, replace(agent.config, settings=LLMSettings(**changes))).respond(TEXT))


def failure_of(*arguments, **changes):
    with pytest.raises(AgentError) as caught:
        respond(*arguments, **changes)
    return caught.value.failure


# One test, so that a parallel run does not start a server for each assertion.
@pytest.mark.timeout(900)
def test_ollama_keeps_both_agents_to_their_schemas_and_its_failures_are_recognised(service):
    # A model this small may ramble. With room for all that the schema allows, it has to finish.
    assert isinstance(respond(PMAgent, service, output_tokens=2500), PMAgent.output)
    assert isinstance(respond(ResearchAgent, service, output_tokens=2500), ResearchAgent.output)

    assert failure_of(PMAgent, service, output_tokens=5) == Failure.BAD_REPLY
    assert failure_of(PMAgent, replace(service, model="absent")) == Failure.NO_MODEL
