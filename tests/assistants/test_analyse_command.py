import json
import os
import subprocess
import sys

from django.conf import settings

from tests.assistants.fake_ollama import PLAN, RESEARCH, says


def analyse(text, url, stdin=b""):
    command = [sys.executable, settings.BASE_DIR / "manage.py", "analyse", text]
    environment = os.environ | {"BAODAO_LLM_URL": url, "DJANGO_SETTINGS_MODULE": "config.settings"}
    done = subprocess.run(command, env=environment, input=stdin, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_both_agents_get_the_same_text_and_their_answers_are_printed_as_json(ollama):
    status, output, _ = analyse("下週一有三位新人報到", ollama.url)

    assert (status, json.loads(output)) == (0, {"pm": PLAN, "research": RESEARCH})
    assert ollama.prompts("user") == ["下週一有三位新人報到"] * 2


def test_a_failure_prints_the_error_alone_and_exits_with_1(ollama):
    ollama.replies = [says(PLAN), says("{"), says("{")]
    status, output, errors = analyse("-", ollama.url, stdin=b"not quite UTF-8 \xff")

    assert (status, output) == (1, "")
    assert errors.strip().endswith("Research Agent 回覆格式不正確，請重新產生。")
    assert len(errors.splitlines()) == 1


def test_without_a_model_the_command_says_how_to_turn_one_on():
    status, _, errors = analyse("下週一有三位新人報到", "")

    assert status == 1
    assert "BAODAO_LLM_URL" in errors
