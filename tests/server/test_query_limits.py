import json
from contextlib import aclosing, closing

import pytest
from graphql import get_introspection_query

from tests.builders.claude_code import SessionLog, image, tool
from turnlens.analysis.graph import RECORDS
from turnlens.api.context import RequestContext
from turnlens.api.schema import schema
from turnlens.limits import MAX_QUERY_BYTES
from turnlens.store.read import lookups
from turnlens.store.tables.rows import load_graph
from turnlens.store.write.author import Author

on_both_databases = pytest.mark.parametrize("server_or_none", ["sqlite", "postgres"], indirect=True)

JSON = {"content-type": "application/json"}


def fragments(count, body):
    chain = "".join(f"fragment F{n} on Query {{ {body.replace('NEXT', f'...F{n + 1}')} }}" for n in range(count))
    return f"{{ ...F0 }} {chain} fragment F{count} on Query {{ __typename }}"


def around(levels, page=500):
    return (
        "{ sessions { nodes { "
        + f"turns(first: {page}) {{ nodes {{ session {{ " * levels
        + "id"
        + " } } }" * (levels + 1)
    )


def aliased(count, field):
    return " ".join(f"a{n}: {field}" for n in range(count))


TOO_MUCH = {
    "limit is 15": around(5, 1),
    "100 aliases": "{" + " ".join(f"a{n}: __typename" for n in range(101)) + "}",
    "2,000 fields": fragments(40, "NEXT NEXT"),
    "fragments nest past the limit of 64": fragments(1200, "NEXT"),
    "brackets nest past the limit of 64": "{a" * 3000 + "}" * 3000,
    "64 levels": "{ session(taskId: " + "[" * 3000 + "]" * 3000 + ") { id } }",
    "10,000 tokens": "{" + " a" * 10_000 + "}",
    "100,000 characters": "\n" * 100_000 + "{ __typename }",
    "page is 500": "{ sessions(first: 501) { totalCount } }",
    "filter is 500": f"{{ sessions(filter: {{taskIds: {json.dumps(['a'] * 501)}}}) {{ totalCount }} }}",
    "search is 500": f'{{ search(text: "{"a" * 501}") {{ nodes {{ snippet }} }} }}',
}


@pytest.mark.parametrize("limit", TOO_MUCH)
async def test_a_query_past_a_limit_is_refused_by_its_name(lens, limit):
    [error] = (await lens.http.post("/graphql", json={"query": TOO_MUCH[limit]})).json()["errors"]
    assert limit in error["message"] and error["extensions"]["code"] == "LIMIT_EXCEEDED"


async def test_the_standard_introspection_query_is_within_every_limit(lens):
    query = get_introspection_query(True, True, True, True, True, True)
    assert (await lens.query(query))["__schema"]["queryType"]["name"] == "Query"


async def test_introspection_cannot_be_multiplied_without_end(lens, monkeypatch):
    monkeypatch.setattr("turnlens.api.executor.MAX_INTROSPECTION_VALUES", 1000)
    assert await lens.error_code(get_introspection_query()) == "LIMIT_EXCEEDED"


async def test_a_query_too_intricate_to_validate_is_refused_as_past_a_limit(lens, monkeypatch):
    monkeypatch.setattr("graphql.validation.rules.overlapping_fields_can_be_merged.MAX_COMPLEXITY_BUDGET", 100)
    query = "{" + " ".join(f'session(taskId: "{n}") {{ id }}' for n in range(50)) + "}"
    assert [await lens.error_code(query) for _ in range(2)] == ["LIMIT_EXCEEDED"] * 2


async def test_going_round_the_graphs_cycles_runs_out_of_budget(lens):
    log = SessionLog()
    for _ in range(60):
        log.prompt("Again.")
    await lens.add(log)
    response = await lens.ask(around(4))
    [error] = response["errors"]
    assert (response["data"], error["extensions"]["code"]) == (None, "LIMIT_EXCEEDED")
    assert "the limit of 50,000 rows" in error["message"]


async def test_asking_for_one_text_many_times_runs_out_of_budget(lens):
    log = SessionLog()
    log.call("", tool("Read", "word " * 300_000))
    await lens.add(log)
    results = " ".join(f"a{n}: result" for n in range(100))
    response = await lens.ask(f"{{ sessions {{ nodes {{ turns {{ nodes {{ toolCalls {{ {results} }} }} }} }} }} }}")
    [error] = response["errors"]
    assert response["data"] is None and "128 MiB of text" in error["message"]


@pytest.fixture
async def worked(lens):
    """A store of one session, `work`, with about 150 rows and 100 KB of text."""
    log = SessionLog("work")
    log.prompt("购物车 " * 400, image(b"pixels"))
    for number in range(20):
        log.call("", tool("Read", "word " * 1000, file_path=f"/{number}.py"))
    await lens.add(log)
    return lens, log.id


def forbid(monkeypatch, name):
    def fail(*_, **__):
        raise AssertionError(f"{name} was called")

    monkeypatch.setattr(f"turnlens.{name}", fail)


async def refusal(lens, query):
    response = await lens.ask(query)
    [error] = response["errors"]
    assert (response["data"], error["extensions"]["code"]) == (None, "LIMIT_EXCEEDED")
    return error["message"]


WHOLE_SESSIONS = {
    'session(taskId: "ID") { atif }': "api.types.atif.stored_copy",
    'compareSessions(a: "ID", b: "ID") { sharedStepCount }': "api.types.compare_sessions.load_graph",
    'trajectory(taskId: "ID") { summary { recordCount } }': "api.types.trajectory.outline",
    'session(taskId: "ID") { files { totalCount } }': "api.loaders.records_of_sessions",
    'session(taskId: "ID") { heirs { callCount } }': "store.write.ownership.find_heirs",
}


@on_both_databases
@pytest.mark.parametrize("field", WHOLE_SESSIONS)
async def test_a_whole_session_is_charged_each_time_and_before_it_is_read(worked, monkeypatch, field):
    lens, task_id = worked
    monkeypatch.setattr("turnlens.api.budget.MAX_REQUEST_SESSION_ROWS", 500)
    asked = field.replace("ID", task_id)
    await lens.query(f"{{ {asked} }}")
    assert "rows of whole sessions" in await refusal(lens, f"{{ {aliased(100, asked)} }}")
    monkeypatch.setattr("turnlens.api.budget.MAX_REQUEST_SESSION_ROWS", 10)
    forbid(monkeypatch, WHOLE_SESSIONS[field])
    assert "rows of whole sessions" in await refusal(lens, f"{{ {asked} }}")


async def test_an_executions_messages_are_charged_before_they_are_sized(worked, monkeypatch):
    monkeypatch.setattr("turnlens.api.budget.MAX_REQUEST_SESSION_ROWS", 10)
    forbid(monkeypatch, "api.loaders.records_in")
    assert "whole sessions" in await refusal(
        worked[0], "{ sessions { nodes { rootExecution { contextSeries { costs } } } } }"
    )


@on_both_databases
async def test_the_charge_is_the_true_number_of_rows(worked):
    async with worked[0].store.read() as db:
        session = await lookups.session_named(db, worked[1])
        graph = await load_graph(db, session)
        assert await lookups.row_counts(db, [session.id]) == [
            {name: len(getattr(graph, name)) for name in RECORDS.values()}
        ]


@on_both_databases
async def test_atif_is_charged_for_its_text_each_time_and_loads_no_image(worked, monkeypatch):
    lens, task_id = worked
    monkeypatch.setattr("turnlens.api.budget.MAX_REQUEST_TEXT_BYTES", 1_000_000)
    forbid(monkeypatch, "store.encode.session.base64")
    await lens.session(task_id, "atif")
    forbid(monkeypatch, "api.types.atif.stored_copy")
    assert "of text" in await refusal(lens, f"{{ sessions {{ nodes {{ {aliased(20, 'atif')} }} }} }}")


@pytest.mark.parametrize(
    "query",
    [
        f"{{ sessions {{ nodes {{ {aliased(10, 'query')} }} }} }}",
        f"{{ sessions {{ nodes {{ turns {{ nodes {{ {'x' * 2000}: turnIndex }} }} }} }} }}",
        f'{{ trajectory(taskId: "ID") {{ series {{ {aliased(50, "ids")} }} }} }}',
        f"{{ sessions {{ nodes {{ rootExecution {{ contextSeries {{ {aliased(50, 'costs')} }} }} }} }} }}",
        "{ sessions { nodes { atif } } }",
    ],
    ids=["a column", "a long alias", "a series", "a list of numbers", "a document"],
)
async def test_whatever_is_shown_is_charged_by_its_size(worked, monkeypatch, query):
    monkeypatch.setattr("turnlens.api.budget.MAX_ANSWER_BYTES", 25_000)
    assert "in its answer" in await refusal(worked[0], query.replace("ID", worked[1]))


async def test_mutations_share_a_budget_and_each_event_has_its_own(worked, monkeypatch):
    lens, _ = worked
    monkeypatch.setattr("turnlens.api.budget.MAX_ANSWER_BYTES", 1000)
    name = "x" * 600
    assert "in its answer" in await refusal(lens, f"mutation {{ a{name}: removeTraces b{name}: removeTraces }}")
    context = RequestContext(lens.service, Author())
    with closing(context):
        query = f"subscription {{ storeEvents {{ {name}: kind }} }}"
        async with aclosing(await schema.subscribe(query, context_value=context)) as events:
            assert not (await anext(events)).errors
            later = SessionLog("later")
            later.prompt("Hello.")
            await lens.add(later)
            assert [(await anext(events)).errors for _ in range(2)] == [None, None]


@pytest.mark.parametrize("declared", [True, False])
async def test_a_large_json_body_is_refused_before_it_ends(lens, declared):
    sent = 0

    async def endless():
        nonlocal sent
        while True:
            sent += 2**16
            yield b" " * 2**16

    headers = JSON | ({"content-length": str(MAX_QUERY_BYTES + 1)} if declared else {})
    response = await lens.http.post("/graphql", content=endless(), headers=headers)
    assert (response.status_code, sent) == (413, 0 if declared else MAX_QUERY_BYTES + 2**16)
    assert "limit of 1 MiB" in response.text


async def test_deeply_nested_variables_are_refused(lens):
    for depth in (64, 100_000):
        body = '{"query": "{ __typename }", "variables": {"a": ' + "[" * depth + "]" * depth + "}}"
        response = await lens.http.post("/graphql", content=body, headers=JSON)
        assert response.status_code == 400 and "limit of 64 levels" in response.text
    response = await lens.http.get("/graphql", params={"query": "{ __typename }", "variables": "[" * 5000})
    assert "limit of 64 levels" in response.text


async def test_a_malformed_request_is_told_what_is_wrong(lens, caplog):
    members = [
        {},
        {"query": ""},
        {"query": 7},
        {"query": "{"},
        {"query": "{ a\ud800 }"},
        {"query": "{ ...A } fragment A on Query { ...A }"},
        {"query": "type A { a: Int }"},
        {"query": "{ __typename }", "variables": []},
        {"query": "{ __typename }", "operationName": ["a"]},
        {"query": "{ __typename }", "operationName": "\ud800"},
        {"query": "query($f: SessionFilter) { stats(filter: $f) { cost } }", "variables": {"f": {"\ud800": 1}}},
        {"query": "subscription { storeEvents { kind } }"},
    ]
    for body in [
        b"",
        b"\xff{",
        b"null",
        b"7",
        b'[{"query": "{ __typename }"}]',
        b"9" * 9000,
        *map(json.dumps, members),
    ]:
        response = await lens.http.post("/graphql", content=body, headers=JSON)
        assert response.json()["errors"][0]["extensions"]["code"] == "BAD_REQUEST", body
    assert not caplog.records


async def test_a_subscription_is_under_the_same_limits(lens):
    query = "subscription {" + " storeEvents { kind }" * 1001 + "}"
    response = await lens.http.post("/graphql", json={"query": query}, headers={"accept": "text/event-stream"})
    assert "LIMIT_EXCEEDED" in response.text
