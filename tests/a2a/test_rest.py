"""What is peculiar to HTTP+JSON: routes and the query string."""

import pytest

from tests.a2a.agents import V1

pytestmark = pytest.mark.any_database


def test_a_wrong_method_is_told_the_methods_of_that_address(agent):
    response = agent.request("PUT", "/a2a/rest/tasks/1/pushNotificationConfigs", headers=V1)

    assert (response.status_code, response["Allow"]) == (405, "GET, POST")


@pytest.mark.parametrize(("path", "headers"), [("/a2a/rest/tasks", V1), ("/v1/tasks", {})])
def test_an_endless_query_is_a_bad_request(agent, path, headers):
    response = agent.request("GET", f"{path}?{'a=1&' * 2000}", headers=headers)

    assert (response.status_code, "too many parameters" in response.text) == (400, True)


def test_it_is_no_server_error_over_json_rpc_either(agent):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tasks/get", "params": {"id": "x"}}

    assert "too many parameters" in agent.request("POST", f"/a2a?{'a=1&' * 2000}", call).json()["error"]["message"]
