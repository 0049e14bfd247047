"""MCP has the same skills and rules as A2A."""

import base64
import subprocess
import sys

import pytest

from a2a_api import limits
from fixtures.people import MEI
from onboarding.models import Scope
from onboarding.services.credentials import token_revoke
from tests import cases
from tests.a2a.agents import MCP, Agent, codes, data_part, result_in, text_in
from tests.server import ROOT, Server

pytestmark = pytest.mark.any_database


def text_of(result):
    return result["content"][0]["text"]


def test_each_tool_answers_as_its_skill_does(agent):
    twin = Agent.of(cases.write(cases.invited(MEI), {"privacy_ack": True}))
    photo = base64.b64encode(cases.picture((8, 8))).decode()
    for name, arguments, is_error in [
        ("get_requirements", {"missing": True, "lang": "en"}, False),
        ("submit_data", {"data": {"name": "王小美", "pension_rate": 6.0}, "final": True}, False),
        ("submit_data", {"data": {"mobile": "0912", "gender": "female"}}, True),
        ("upload_document", {"field": "photo", "content_base64": f"data:image/png;base64,{photo}"}, False),
        ("upload_document", {"field": "photo", "content_base64": "eA=="}, True),
        ("get_status", {}, False),
    ]:
        result, reply = agent.tool(name, **arguments), twin.send(data_part(name, **arguments))

        assert (result["structuredContent"], text_of(result)) == (result_in(reply), text_in(reply))
        assert result["isError"] == is_error
    assert agent.case.changes.filter(key="name").get().author.name == "測試助理"


def test_a_retried_call_adds_its_pages_once(agent):
    for colour in ("red", "red", "blue", "blue", "red"):
        content = base64.b64encode(cases.picture((8, 8), colour=colour)).decode()
        assert not agent.tool("upload_document", field="education_proof", content_base64=content, add=True)["isError"]

    assert agent.case.documents.latest("pk").page_count == 2


def test_no_tool_gives_an_answer_or_signs(db):
    agent = Agent.of(cases.write(cases.invited(MEI), MEI.answers | {"sign_method": "electronic"}))
    picture = base64.b64encode(cases.picture()).decode()
    signing = agent.tool("upload_document", field="signed_letter", content_base64=picture)
    ticking = agent.tool("submit_data", data={"privacy_ack": True}, final=True)
    replies = str([signing, ticking, agent.tool("get_status"), agent.tool("get_requirements", missing=True)])

    assert codes(signing["structuredContent"]) == {"signed_letter": "human_required"}
    assert codes(ticking["structuredContent"])["privacy_ack"] == "human_required"
    assert [key for key in ("name", "id_number", "mobile", "reg_street") if MEI.answers[key] in replies] == []


def test_a_token_that_only_watches_has_only_the_tools_that_read(agent):
    watcher = Agent.of(agent.case, Scope.STATUS)
    tools = watcher.mcp("tools/list").json()["result"]["tools"]
    refused = watcher.tool("submit_data", data={"name": "王小美"})

    assert [(tool["name"], tool["annotations"]["readOnlyHint"]) for tool in tools] == [
        ("get_requirements", True),
        ("get_status", True),
    ]
    assert (refused["isError"], "scope `fill`" in text_of(refused)) == (True, True)
    assert not agent.case.changes.filter(key="name").exists()


def test_without_a_good_token_a_client_is_told_where_to_get_one(agent, anonymous, client):
    token_revoke(token=agent.credential, actor=cases.HR)
    for caller in (anonymous, agent, Agent("bdo_" + "a" * 43), Agent("bdo_")):
        response = caller.mcp("tools/list")
        metadata = client.get(response["WWW-Authenticate"].split('"')[-2]).json()

        assert (response.status_code, metadata["resource"][-4:]) == (401, "/mcp")


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ({"name": "王小美"}, "inside `data`"),
        ({"data": "王小美"}, "`data` must be an object"),
        ({"data": {"name": "王小美\0"}}, "NUL"),
    ],
)
@pytest.mark.database
def test_malformed_input_is_a_result_that_names_the_fix(agent, arguments, remedy):
    result = agent.tool("submit_data", **arguments)

    assert (result["isError"], remedy in text_of(result), "王小美" in str(result)) == (True, True, False)


def test_requests_that_are_not_served_are_refused_plainly(agent, settings, monkeypatch):
    def status(method, body=b""):
        return agent.request(method, "/mcp", body, MCP).status_code

    assert agent.mcp("tools/call", {"name": "sign"}).json()["error"]["code"] == -32602
    assert (status("GET"), status("DELETE"), status("POST", b"{"), status("POST", [[]] * 4000)) == (405, 405, 400, 400)
    assert status("POST", {"jsonrpc": "2.0", "method": "notifications/initialized"}) == 202
    assert status("POST", b" " * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)) == 413

    settings.BAODAO_RATE_LIMITS = True
    monkeypatch.setattr(limits, "BY_TOKEN", limits.RateLimit(1, "requests"))
    assert [agent.mcp("tools/list").status_code, agent.post("tasks/get", {"id": "1"}).status_code] == [200, 429]


@pytest.mark.timeout(60)
def test_a_client_that_asks_to_listen_is_refused_and_holds_no_thread(agent):
    version, method, prefix = "2026-07-28", "subscriptions/listen", "io.modelcontextprotocol/"
    envelope = {f"{prefix}protocolVersion": version, f"{prefix}clientCapabilities": {}}
    params = {"notifications": {"toolsListChanged": True}, "_meta": envelope}
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}

    reply = agent.request("POST", "/mcp", request, MCP | {"MCP-Protocol-Version": version, "Mcp-Method": method})
    assert reply.json()["error"]["code"] == -32601
    assert agent.mcp("tools/list").status_code == 200


def test_the_sdk_is_not_loaded_until_it_is_needed(tmp_path):
    code = "import sys, config.asgi, config.urls; print([name for name in sys.modules if name.startswith('mcp')])"

    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=Server(tmp_path).environment) == b"[]\n"
