"""Both generations of the official SDK, on each transport, against a real server."""

import functools
import itertools
import json

import httpx
import pytest

from fixtures.people import MEI
from tests import cases
from tests.a2a.agents import Agent, codes
from tests.a2a.files import FIVE_MIB, png_of_size
from tests.a2a.processes import sdk_client

pytestmark = pytest.mark.real_clock

TRANSPORTS = ["JSONRPC", "HTTP+JSON", "GRPC"]
STATUS = {"skill": "get_status"}


@pytest.fixture(scope="module", params=itertools.product(["0.3", "1.0"], TRANSPORTS), ids="-".join)
def dialect(request):
    return request.param


@pytest.fixture(scope="module")
def sdk(dialect, demo_server):
    generation, transport = dialect
    with sdk_client(generation, demo_server.url, transport) as ask:
        yield ask


@pytest.fixture(scope="module")
def scans(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scans")
    for name, content in {
        "small": cases.picture(),
        "5": png_of_size(FIVE_MIB),
        "over": png_of_size(FIVE_MIB + 1),
    }.items():
        (folder / name).write_bytes(content)
    return folder


def onboarding(sdk, office, scans):
    """Every reply of one whole onboarding, by step, with the task's id taken out."""
    token = office("invite")
    ask = functools.partial(sdk, token=token)

    def submit(data, final=False, **options):
        return ask("send", data={"skill": "submit_data", "data": data, "final": final}, **options)

    def upload(field, name):
        return ask("send", data={"skill": "upload_document", "field": field}, file=str(scans / name))

    steps = {"requirements": sdk("send", token=None, data={"skill": "get_requirements"})}
    steps["partial"] = submit({"name": "王小美", "pension_rate": 6, "mobile": "0912", "nmae": "x", "phone": None})
    task_id = steps["partial"]["id"]
    steps["too large"], steps["5 MiB"] = upload("id_front", "over"), upload("id_front", "5")
    steps["streamed"] = submit(MEI.answers, task_id=task_id, stream=True)
    steps["files"] = [upload(field, "small") for field in ("id_back", "photo", "education_proof", "signed_letter")]
    steps["submitted"] = submit({}, final=True)
    steps["subscribed"] = ask("subscribe", task_id=task_id)
    office("send_back", token=token, key="mobile")
    steps["told of return"], steps["returned"] = ask("next_event"), submit({})
    steps["corrected"], steps["told of correction"] = submit({"mobile": "0912000444"}, final=True), ask("next_event")
    office("approve", token=token)
    steps["told of approval"] = [ask("next_event") for _ in range(3)]
    steps["task"], steps["status"] = ask("get", task_id=task_id), ask("send", data=STATUS)
    return json.loads(json.dumps(steps).replace(task_id, "the task"))


@pytest.fixture(scope="module")
def reference(demo_server, office, scans):
    with sdk_client("1.0", demo_server.url, "JSONRPC") as sdk:
        return onboarding(sdk, office, scans)


def test_an_onboarding_goes_from_requirements_to_approval(reference):
    results = {step: reply["result"] for step, reply in reference.items() if isinstance(reply, dict)}
    artifact, last, end = reference["told of approval"]

    assert len(results["requirements"]["groups"]) == 16
    assert results["partial"]["saved"] == ["name", "phone", "pension_rate"]
    assert {"mobile": "invalid", "nmae": "unknown_field"}.items() <= codes(results["partial"]).items()
    assert codes(results["too large"]) == {"id_front": "file_too_large"}
    assert results["5 MiB"]["document"]["size"] == FIVE_MIB
    assert [event["kind"] for event in reference["streamed"]] == ["task", "status"]
    assert (results["submitted"]["ok"], results["subscribed"]["waiting_on"]) == (True, "hr")
    assert (results["told of return"]["state"], codes(results["returned"])) == ("returned", {"mobile": "returned"})
    assert results["told of correction"]["state"] == "submitted"
    assert (artifact["name"], last["state"], end) == ("receipt", "completed", None)
    assert (reference["task"]["artifacts"], len(reference["task"]["history"])) == (["receipt"], 22)
    assert (reference["status"]["kind"], results["status"]["state"]) == ("message", "approved")


def test_every_generation_and_transport_gives_the_same_results(sdk, office, scans, reference):
    assert onboarding(sdk, office, scans) == reference


# What 1.x raises on any transport, then what 0.3.26 reports on JSON-RPC, HTTP+JSON and gRPC.
ERRORS = {
    "not found": ("TaskNotFoundError", -32001, 404, "NOT_FOUND"),
    "not cancelable": ("TaskNotCancelableError", -32002, 400, "FAILED_PRECONDITION"),
    "unsupported": ("UnsupportedOperationError", -32004, 400, "FAILED_PRECONDITION"),
    "content type": ("ContentTypeNotSupportedError", -32005, 400, "INVALID_ARGUMENT"),
    "invalid": ("InvalidParamsError", -32602, 400, "INVALID_ARGUMENT"),
    "unauthenticated": (None, 401, 401, "UNAUTHENTICATED"),
    "forbidden": (None, 403, 403, "PERMISSION_DENIED"),
}


def test_each_protocol_error_reaches_the_client_as_the_right_exception(dialect, sdk, office):
    generation, transport = dialect
    token = office("invite")
    ask = functools.partial(sdk, token=token)
    finished = ask("cancel", task_id=ask("send", data=STATUS)["id"])["id"]
    waiting = ask("send", data=STATUS)["id"]

    def raised(name):
        typed, *by_transport = ERRORS[name]
        return {"raised": (generation == "1.0" and typed) or by_transport[TRANSPORTS.index(transport)]}

    assert ask("get", task_id="unknown") == raised("not found")
    assert ask("cancel", task_id=finished) == raised("not cancelable")
    assert ask("subscribe", task_id=finished) == raised("unsupported")
    # The 0.3 client ignores the status of a refused HTTP+JSON subscription, and always reports 400.
    assert ask("subscribe", task_id="unknown") == raised("invalid" if dialect == ("0.3", "HTTP+JSON") else "not found")
    watcher = office("status_token", token=token)
    for stream in (False, True):
        send = functools.partial(ask, "send", data=STATUS, stream=stream)
        assert send(task_id="unknown") == raised("not found")
        assert send(task_id=finished) == raised("unsupported")
        assert send(accept=["audio/mpeg"]) == raised("content type")
        assert send(task_id=waiting, context_id="another") == raised("invalid")
        assert send(token="wrong") == raised("unauthenticated")
        assert send(token=watcher, data={"skill": "submit_data"}) == raised("forbidden")


def test_the_other_operations_work_and_revoking_closes_a_stream(dialect, sdk, office, demo_server):
    token = office("status_token", token=office("invite"))
    ask = functools.partial(sdk, token=token)
    task_id, url = ask("send", data=STATUS)["id"], "https://agent.example/hook"

    assert ask("skills") == ["get_requirements", "get_status"]
    assert ask("webhook", task_id=task_id, url=url) == {"id": "mine", "url": url, "token": "check"}
    if dialect[0] == "1.0":
        assert (ask("tasks"), ask("delete_webhook", task_id=task_id)) == ([task_id], [["mine"], []])
    with httpx.Client(base_url=demo_server.url) as http:
        assert Agent(token, http=http).open_task() == ask("subscribe", task_id=task_id)["id"]
    office("revoke", token=token)
    assert (ask("next_event")["state"], ask("next_event")) == ("canceled", None)
