import base64
import hashlib
import json

import jsonschema
import pytest

from onboarding.models import Scope, store
from tests import cases
from tests.a2a.agents import Agent, codes, data_part, file_part, result_in

PRINTED_REQUEST = """{"jsonrpc":"2.0","id":1,"method":"message/send","params":
 {"message":{"parts":[{"kind":"data","data":
 {"skill":"submit_data","token":"<TOKEN>","data":{"name":"王小美","mobile":"0912000333"},"final":false}}]}}}"""


def answers(agent):
    return store.load(agent.case).answers


def test_a_bare_request_with_the_token_in_its_part_is_answered(agent, client):
    body = PRINTED_REQUEST.replace("<TOKEN>", agent.token)
    response = client.post("/a2a", body, content_type="application/x-www-form-urlencoded")
    task = response.json()["result"]
    result = result_in(task)

    assert (result["ok"], result["saved"], task["status"]["state"]) == (False, ["name", "mobile"], "input-required")
    assert result["errors"][0] == {
        "field": "birthday",
        "label": "出生年月日",
        "message": "此欄為必填",
        "code": "required",
    }
    assert '"progress":{"pct":15,"done":5,"total":34}' in response.text
    assert "34" in task["status"]["message"]["parts"][1]["text"]


def test_what_is_endless_is_refused_and_the_rest_is_saved(agent):
    data = {"name": "a" * 10**6, "education": [{"school": "a" * 10**6}], "mobile": "0912000333"}

    result = result_in(agent.send(data_part("submit_data", data=data, lang="en")))

    too_long = [error["field"] for error in result["errors"] if "too long" in error["message"]]
    assert (result["saved"], too_long) == (["mobile"], ["name", "education[0].school"])


def test_the_requirements_need_no_token_and_few_queries(anonymous, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):
        reply = anonymous.send(data_part("get_requirements"))
    requirements = result_in(reply)

    assert reply["kind"] == "message"
    assert len(requirements["groups"]) == 16
    jsonschema.Draft202012Validator.check_schema(requirements["json_schema"])


def test_the_language_is_the_calls_own_and_not_the_headers(agent):
    agent.headers["Accept-Language"] = "en"

    assert agent.call("get_requirements")["groups"][0]["label"] == "基本資料"
    assert agent.call("get_requirements", lang="en")["groups"][0]["label"] == "Basic data"
    assert agent.call("submit_data", lang="en")["errors"][0]["label"] == "Name as on your ID"


def test_valid_values_are_saved_beside_invalid_ones_and_null_clears(agent):
    agent.submit(mobile="0912000333", name="王小美")
    result = agent.submit(mobile="12345", name=None, gender="女", birthdy="2003-03-07", privacy_ack=True)

    assert result["saved"] == ["name", "gender"]
    expected = {"name": "required", "mobile": "invalid", "birthdy": "unknown_field", "privacy_ack": "human_required"}
    assert expected.items() <= codes(result).items()
    assert (answers(agent)["mobile"], answers(agent)["gender"]) == ("0912000333", "female")
    assert "12345" not in json.dumps(result)


def test_an_invalid_row_is_named_by_its_place(agent):
    result = agent.submit(education=[{"school": "範例大學", "status": "graduated", "end": "never"}])

    assert codes(result)["education[0].end"] == "invalid"
    assert "education" not in answers(agent)


def test_no_reply_tells_whether_a_value_was_already_stored(agent):
    agent.submit(mobile="0912000333")

    assert agent.submit(mobile="0912000333") == agent.submit(mobile="0912000444")


@pytest.mark.any_database
def test_final_submits_only_when_nothing_remains_and_then_the_case_is_locked(agent):
    assert agent.submit(final=True)["state"] == "draft"
    complete = Agent.of(cases.filled())

    assert complete.submit(final=True)["waiting_on"] == "hr"
    assert codes(complete.submit(name="王小美", mobile="0912000444")) == {"name": "locked", "mobile": "locked"}
    assert codes(complete.upload("photo", cases.picture())) == {"photo": "locked"}
    assert complete.call("submit_data", final=True)["ok"]


def test_a_status_token_learns_no_key_and_no_conditional_item(agent):
    watcher = Agent.of(agent.case, Scope.STATUS)
    filled = agent.submit(gender="male", id_type="national_id")
    status = watcher.call("get_status")

    assert set(status) == {"state", "waiting_on", "progress", "letter_due"}
    assert (filled["progress"]["total"], status["progress"]["total"]) == (35, 34)


def test_polling_the_status_takes_two_queries(agent, django_assert_num_queries):
    agent.open_task()

    with django_assert_num_queries(2):
        agent.call("get_status")


@pytest.mark.parametrize("prefix", ["", "data:image/png;base64,"])
def test_a_file_may_come_as_base64_and_is_judged_by_its_content(agent, prefix):
    content = cases.picture((1, 1))
    encoded = prefix + base64.encodebytes(content).decode()
    result = agent.call("upload_document", field="id_front", content_base64=encoded, filename="../id.exe")

    document = {"field": "id_front", "media_type": "image/png", "size": len(content)}
    assert (result["ok"], result["errors"], result["progress"]["done"]) == (True, [], 4)
    assert result["document"] == document | {"sha256": hashlib.sha256(content).hexdigest()}


@pytest.mark.parametrize(
    ("parts", "remedy"),
    [
        ([{"type": "video", "text": "王小美"}], "one of text, data, file"),
        ([data_part("fill_form")], "get_requirements"),
        ([data_part("submit_data", name="王小美")], "inside `data`"),
        ([data_part("submit_data", data=["王小美"])], "`data` must be an object"),
        ([data_part("submit_data", data=dict.fromkeys(map(str, range(201))))], "at most 200 answers"),
        ([data_part("submit_data", final="王小美")], "`final` must be true or false"),
        ([data_part("get_status", lang="王小美")], '"zh-TW", "en", "vi", "id" or "th"'),
        ([data_part("get_status", token=5)], "`token` must be a string"),
        ([data_part("get_status"), data_part("submit_data")], "one call a message"),
        ([data_part("submit_data"), file_part(b"x")], "upload_document"),
        ([data_part("upload_document"), file_part(b"x")], "`field` must be the key"),
        ([data_part("upload_document", field="photo")], "exactly one file"),
        ([data_part("upload_document", field="photo", content_base64="eA=="), file_part(b"x")], "exactly one file"),
        ([data_part("upload_document", field="photo", content_base64="王小美")], "not base64"),
        ([data_part("upload_document", field="photo"), {"file": {"uri": "https://files.example/a"}}], "never fetched"),
    ],
)
def test_malformed_input_names_the_fix_and_not_the_value(agent, parts, remedy):
    error = agent.refused_send(*parts)

    assert error["code"] == -32602
    assert remedy in error["message"]
    assert "王小美" not in error["message"]
