"""Two web processes, two workers and a gRPC server, which share a PostgreSQL database, a bucket and nothing else."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
import httpx
import pytest
from a2a.types import a2a_pb2 as pb
from a2a.types.a2a_pb2_grpc import A2AServiceStub

from fixtures.people import MEI
from tests import cases
from tests.a2a.agents import Agent, events_in
from tests.machines.services import shared_keys, wait_until
from tests.office import office_of

pytestmark = pytest.mark.real_clock

OPTIONAL = {
    "name_parallel": "Mei Wang",
    "name_rare_char": "美字下方是火",
    "native_place": "臺南市",
    "phone": "0220000123",
    "email": "mei@example.org",
}


@pytest.fixture(scope="module")
def fleet(machines, postgres, s3, smtp):
    """They all find an empty database, so they all set out to migrate it."""
    settings = postgres.empty_database() | s3.empty_bucket() | shared_keys()
    settings |= {"BAODAO_MAIL_URL": f"smtp://127.0.0.1:{smtp.port}", "BAODAO_REQUIRE_MFA": "off"}
    with machines("web", "web", "worker", "worker", "grpc", BAODAO_RATE_LIMITS="off", **settings) as servers:
        yield servers


@pytest.fixture(scope="module")
def office(fleet):
    return office_of(fleet[0])


@pytest.fixture
def webs(fleet):
    """A client for each web process. Like a browser behind a load balancer, they have one set of cookies."""
    cookies, english = httpx.Cookies().jar, {"Accept-Language": "en"}
    with ExitStack() as stack:
        yield [
            stack.enter_context(
                httpx.Client(base_url=web.url, cookies=cookies, headers=english, timeout=120, trust_env=False)
            )
            for web in fleet[:2]
        ]


def at_once(function, count):
    start = threading.Barrier(count)

    def run(number):
        start.wait()
        return function(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def post(web, path, **data):
    web.get("/admin/login/")
    return web.post(path, data=data, headers={"X-CSRFToken": web.cookies["csrftoken"]})


def test_no_machine_keeps_a_key_or_a_file_and_each_reads_the_others_uploads(fleet, office, webs):
    token = office("invite")

    assert Agent(token, http=webs[0]).upload("id_front", cases.picture())["ok"]

    password = office("manager", name="reader")
    post(webs[1], "/admin/login/", username="reader", password=password)
    case = office("report", token=token)
    picture = webs[1].get(f"/admin/onboarding/case/{case['id']}/files/{case['answers']['id_front']}/0.jpg")
    assert picture.headers["Content-Type"] == "image/jpeg"
    assert [path for server in fleet for path in server.data_dir.iterdir()] == []


def test_hr_approves_on_one_and_streams_on_the_others_report_it(fleet, office, webs):
    token = office("filled")
    agent = Agent(token, http=webs[1])
    task_id = agent.open_task()
    assert agent.submit(final=True)["state"] == "submitted"
    post(webs[1], "/admin/login/", username="boss", password=office("manager", name="boss"))
    subscribe = {"jsonrpc": "2.0", "id": 1, "method": "tasks/resubscribe", "params": {"id": task_id}}
    metadata = [("a2a-version", "1.0"), ("authorization", f"Bearer {token}")]
    with (
        webs[1].stream("POST", "/a2a", json=subscribe, headers=agent.headers) as stream,
        grpc.insecure_channel(f"127.0.0.1:{fleet[-1].grpc_port}") as channel,
    ):
        over_grpc = A2AServiceStub(channel).SubscribeToTask(pb.SubscribeToTaskRequest(id=task_id), metadata=metadata)
        next(over_grpc)
        case = office("report", token=token)
        resolutions = {f"flag-{flag['id']}": "checked" for flag in case["flags"]}

        post(webs[0], f"/admin/onboarding/case/{case['id']}/approve/", revision=case["revision"], **resolutions)

        assert "approved" in office("report", token=token)["events"]
        assert events_in(stream.read().decode())[-1]["result"]["status"]["state"] == "completed"
        assert list(over_grpc)[-1].status_update.status.state == pb.TASK_STATE_COMPLETED


def test_32_writers_on_one_case_lose_no_field(office, webs):
    token, answers = office("invite"), MEI.answers | OPTIONAL
    keys = list(answers)

    results = at_once(lambda n: Agent(token, http=webs[n % 2]).submit(**{keys[n]: answers[keys[n]]}), 32)

    assert [result["saved"] for result in results] == [[key] for key in keys]
    assert office("report", token=token)["answers"].items() >= answers.items()


@pytest.mark.parametrize("number", ["A100000010", "Y200000011", "M100000010"])
def test_two_cases_saving_one_id_number_at_the_same_moment_are_both_flagged(office, webs, number):
    tokens = [office("invite"), office("invite")]

    at_once(lambda n: Agent(tokens[n], http=webs[n]).submit(id_type="national_id", id_number=number), 2)

    pair = [office("report", token=token) for token in tokens]
    twins = [[flag["other_case"] for flag in case["flags"] if flag["code"] == "duplicate_id"] for case in pair]
    assert twins == [[pair[1]["id"]], [pair[0]["id"]]]


def test_simultaneous_submissions_make_one(office, webs):
    token = office("filled")

    results = at_once(lambda n: Agent(token, http=webs[n]).submit(final=True), 2)

    assert [result["state"] for result in results] == ["submitted"] * 2
    assert office("report", token=token)["events"].count("submitted") == 1


def test_wrong_passwords_on_either_count_on_both(office, webs):
    password = office("manager", name="amy")
    for attempt in range(5):
        assert "password is wrong" in post(webs[attempt % 2], "/admin/login/", username="amy", password="no").text

    for web in webs:
        assert "Too many attempts" in post(web, "/admin/login/", username="amy", password=password).text


def test_a_worker_mails_what_another_machine_queued(fleet, smtp):
    fleet[1].invite(email="queued.elsewhere@example.com")

    wait_until(lambda: "queued.elsewhere@example.com" in smtp.recipients)
