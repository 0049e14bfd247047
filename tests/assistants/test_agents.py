import asyncio
import json

import pytest
from django.utils import translation

from onboarding.assistants.agents import (
    AgentConfig,
    AgentError,
    BaseAgent,
    Failure,
    LLMService,
    LLMSettings,
    PMAgent,
    PMAnalysis,
    ResearchAgent,
    ResearchAnalysis,
)
from tests.assistants.fake_ollama import PLAN, RESEARCH, SILENCE, FakeOllama, says

BAD_REPLIES = {
    "missing key": says({key: value for key, value in PLAN.items() if key != "disagreements"}),
    "extra key": says(PLAN | {"approve": True}),
    "blank text": says(PLAN | {"goal": " \u3000\n"}),
    "blank item": says(PLAN | {"work_items": [""]}),
    "wrong type": says(PLAN | {"constraints": "none"}),
    "too many items": says(PLAN | {"work_items": ["核對"] * 6}),
    "cut-off JSON": says(json.dumps(PLAN)[:-9]),
    "out of tokens": says(PLAN, done_reason="length"),
    "prose": says("Sure! Here is the plan."),
    "nothing": says(""),
    "lone surrogate": says(PLAN | {"goal": "\ud800"}),
    "deep nesting": says("[" * 5000),
}


def respond(agent=PMAgent, text="王小美下週一到職。"):
    return asyncio.run(agent(LLMService.from_settings()).respond(text))


def failure_of(**arguments):
    with pytest.raises(AgentError) as caught:
        respond(**arguments)
    return caught.value


def test_a_good_reply_is_returned_as_trimmed_data(ollama):
    ollama.replies = [says(PLAN | {"goal": "  如期到職\n"})]

    assert respond() == PMAnalysis(**PLAN)


def test_the_model_is_sent_the_schema_and_the_default_settings(ollama):
    respond()

    [request] = ollama.requests
    assert request["model"] == "qwen3:4b-instruct"
    assert request["format"] == PMAnalysis.model_json_schema()
    assert request["options"] == {"temperature": 0.2, "seed": 42, "num_predict": 500, "num_ctx": 8192}
    assert request["think"] is False
    assert ollama.prompts("user") == ["王小美下週一到職。"]


@pytest.mark.parametrize("output", [PMAnalysis, ResearchAnalysis])
def test_every_list_and_string_is_required_and_bounded(output):
    schema = output.model_json_schema()

    assert schema["additionalProperties"] is False
    assert schema["required"] == list(schema["properties"])
    for part in schema["properties"].values():
        assert part["type"] == "string" or part["maxItems"] == 5
        assert part.get("items", part)["maxLength"] == 120
        assert "pattern" not in part.get("items", part)  # It can crash Ollama's runner.


@pytest.mark.parametrize("reply", BAD_REPLIES.values(), ids=BAD_REPLIES)
def test_two_bad_replies_are_an_error_that_names_the_agent(ollama, reply):
    ollama.replies = [reply, reply]

    assert str(failure_of()) == "PM Agent 回覆格式不正確，請重新產生。"
    assert len(ollama.requests) == 2


def test_a_bad_reply_is_retried_with_its_fault(ollama):
    ollama.replies = [BAD_REPLIES["missing key"]]

    assert respond() == PMAnalysis(**PLAN)
    first, second = ollama.prompts("system")
    assert second.removeprefix(first).strip() == "Your last reply was refused: ['disagreements']: Field required."


def test_an_error_speaks_the_readers_language(ollama):
    ollama.replies = [says(PLAN), says(PLAN)]
    error = failure_of(agent=ResearchAgent)

    with translation.override("en"):
        assert str(error) == "Research Agent replied in the wrong format. Please generate it again."


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        ((404, '{"error": "model not found"}'), Failure.NO_MODEL),
        ((500, '{"error": "the runner has stopped"}'), Failure.SERVER),
        ((500, "[]"), Failure.SERVER),
        ((307, ""), Failure.SERVER),
        ((200, "<html>A router's sign-in page</html>"), Failure.SERVER),
        ((200, "[]"), Failure.SERVER),
        ((200, "{}"), Failure.SERVER),
    ],
)
def test_a_servers_fault_is_named_and_not_retried(ollama, reply, failure):
    ollama.replies = [reply]

    assert failure_of().failure == failure
    assert len(ollama.requests) == 1


def test_a_silent_server_times_out(ollama, settings):
    settings.BAODAO_LLM_TIMEOUT = 0.2
    ollama.replies = [SILENCE]

    assert failure_of().failure == Failure.TIMEOUT


def test_a_stopped_server_is_named_with_the_remedy(ollama):
    ollama.stop()

    assert str(failure_of()) == "PM Agent 連不上語言模型，請啟動 Ollama，或更正 BAODAO_LLM_URL。"


def test_a_proxy_in_the_environment_never_sees_the_text(ollama, monkeypatch, request):
    proxy = FakeOllama()
    request.addfinalizer(proxy.stop)
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    respond()

    assert (len(ollama.requests), len(proxy.requests)) == (1, 0)


@pytest.mark.parametrize(("text", "failure"), [(" \n", Failure.NO_INPUT), ("長" * 3000, Failure.TOO_LONG)])
def test_text_that_is_empty_or_would_be_cut_is_not_sent(ollama, text, failure):
    assert failure_of(text=text).failure == failure
    assert ollama.requests == []


def test_the_longest_text_that_is_promised_fits_even_on_a_retry(ollama):
    ollama.replies = [says(RESEARCH | {"鍵" * 400: 1})]

    assert respond(ResearchAgent, "長" * 1800) == ResearchAnalysis(**RESEARCH)


def test_what_the_input_does_not_say_is_not_known(ollama):
    ollama.replies = [says(RESEARCH | {"known_information": ["王小美下週一到職", "王小美已完成體檢", "確認帳戶"]})]
    research = respond(ResearchAgent)

    assert research.known_information == ["王小美下週一到職"]
    assert research.items_to_verify == ["確認帳戶", "王小美已完成體檢"]


def test_no_item_is_lost_when_both_lists_are_full(ollama):
    claims, checks = [f"claim {n}" for n in range(5)], [f"check {n}" for n in range(5)]
    ollama.replies = [says(RESEARCH | {"known_information": claims, "items_to_verify": checks})]

    assert respond(ResearchAgent).items_to_verify == checks + claims


def test_an_agent_of_ones_own_can_answer_in_plain_text(ollama):
    class Greeter(BaseAgent[str]):
        config = AgentConfig("Greeter", "a receptionist", "Greet the visitor.", LLMSettings(temperature=0.9))

        async def respond(self, text):
            return (await self.ask(text)).text

    ollama.replies = [says("歡迎")]

    assert respond(Greeter) == "歡迎"
    assert ollama.prompts("system") == ["You are Greeter, a receptionist.\nGreet the visitor."]
    assert ollama.requests[0]["options"]["temperature"] == 0.9
