import hashlib
import json

import pytest

from tests.builders.claude_code import SessionLog, image

QUERY = {"query": "{ __typename }"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8765", "origin": "http://localhost:8765"}, 200),
        ({"host": "[::1]:8765"}, 200),
        ({"host": "127.0.0.1"}, 200),
        ({"host": "rebound.example", "origin": "http://rebound.example"}, 400),
        ({"host": "localhost.rebound.example"}, 400),
        ({"host": "[::1"}, 400),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://localhost:3000"}, 403),
        ({"origin": "null"}, 403),
    ],
)
async def test_only_this_servers_own_pages_may_call_it(lens, headers, status):
    assert (await lens.http.post("/graphql", json=QUERY, headers=headers)).status_code == status


async def test_what_a_page_can_send_without_asking_changes_nothing(lens):
    mutation = 'mutation { deleteSession(taskId: "x") }'
    responses = [
        await lens.http.get("/graphql", params={"query": mutation}),
        await lens.http.post("/graphql", files={"0": b"x"}),
        await lens.http.post("/graphql", content=b"{}", headers={"content-type": "text/plain; application/json"}),
    ]
    assert [each.status_code for each in responses] == [400, 403, 415]


@pytest.mark.parametrize("header", ["GraphQL-Preflight", "Apollo-Require-Preflight", "X-Apollo-Operation-Name"])
async def test_a_multipart_request_may_carry_any_usual_preflight_header(lens, header):
    parts = {"operations": (None, json.dumps(QUERY)), "map": (None, "{}")}
    own = await lens.http.post("/graphql", files=parts, headers={header: "true"})
    foreign = await lens.http.post("/graphql", files=parts, headers={header: "true", "origin": "http://other.example"})
    assert own.json()["data"] == {"__typename": "Query"}
    assert foreign.status_code == 403


async def test_every_answer_carries_the_security_headers(lens):
    for response in (
        await lens.http.get("/"),
        await lens.http.get("/images/none"),
        await lens.http.get("/", headers={"host": "other.example"}),
        await lens.http.post("/graphql", json=QUERY),
    ):
        policy = response.headers["content-security-policy"]
        assert "script-src 'self';" in policy and "frame-ancestors 'none'" in policy
        assert response.headers["x-content-type-options"] == "nosniff"
        assert "access-control-allow-origin" not in response.headers
    assert response.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    ("claimed", "served"),
    [
        ("image/png", "image/png"),
        ("image/svg+xml", "application/octet-stream"),
        ("text/html\r\nset-cookie: a=b", "application/octet-stream"),
    ],
)
async def test_an_image_is_never_served_as_something_that_runs(lens, claimed, served):
    log, data = SessionLog(), b"<svg onload='alert(1)'/>"
    log.prompt("Look.", image(data, claimed))
    await lens.add(log)
    response = await lens.http.get(f"/images/{hashlib.sha256(data).hexdigest()}")
    assert (response.content, response.headers["content-type"]) == (data, served)
    assert (await lens.http.get("/images/%00")).status_code == 404


async def test_assets_are_served_from_their_folder_alone(lens):
    assert (await lens.http.get("/assets/%2e%2e/%2e%2e/settings.py")).status_code == 404
