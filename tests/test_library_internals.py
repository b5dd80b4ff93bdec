"""The private parts of libraries that turnlens relies on.

A failure here means that an upgrade changed one of them. Each test's name says which module of ours to adapt.
"""

import inspect
from enum import Enum

import asyncpg
import pytest
import strawberry
from graphql import build_schema, parse, validate
from starlette.requests import Request
from strawberry.asgi import GraphQL
from tortoise import fields, models
from tortoise.backends.asyncpg.client import AsyncpgDBClient, TransactionWrapper
from tortoise.backends.base import executor
from tortoise.backends.sqlite.client import SqliteClient
from tortoise.context import TortoiseContext
from tortoise.exceptions import IntegrityError

from turnlens.analysis.pricing.price_list import parse_price_list
from turnlens.api import strawberry_internals
from turnlens.api.executor import Executor
from turnlens.api.schema import schema
from turnlens.store.db import tortoise_internals
from turnlens.store.db.models import SessionRow
from turnlens.store.db.postgres_client import PostgresClient


def parameters(function):
    return list(inspect.signature(function).parameters)[1:]


def test_strawberry_internals_overrides_methods_that_exist():
    assert parameters(strawberry.Schema._prepare_operation_async) == ["context", "extensions_runner"]
    assert parameters(strawberry.Schema._execute_operation)[0] == "execution_context"


def test_strawberry_internals_reads_fields_and_fragments():
    @strawberry.type
    class Query:
        plain_value: int

        @strawberry.field
        def seen(self, info: strawberry.Info) -> list[str]:
            raw = strawberry_internals.resolve_info(info)
            declared = raw.parent_type.fields.values()
            return [*raw.fragments, *(str(strawberry_internals.plain_attribute(field)) for field in declared)]

    result = strawberry.Schema(Query).execute_sync("{ ...Part } fragment Part on Query { seen }")
    assert (result.errors, result.data) == (None, {"seen": ["Part", "plain_value", "None"]})


def test_strawberry_internals_describes_enum_values():
    colour = strawberry.enum(Enum("Colour", ["RED"]))
    strawberry_internals.describe_enum_values(colour, {"RED": "Like a tomato."})
    query = strawberry.type(type("Query", (), {"__annotations__": {"colour": colour}}))
    assert "Like a tomato." in strawberry.Schema(query).as_str()


def test_strawberry_internals_reads_a_request():
    view = GraphQL(schema, subscription_protocols=["graphql-sse"])
    scope = {"type": "http", "headers": []}
    assert strawberry_internals.asgi_scope(view.request_adapter_class(Request(scope))) is scope
    assert strawberry_internals.response_protocol(view, {"accept": "application/json"}) == "http"
    assert strawberry_internals.response_protocol(view, {"accept": "text/event-stream"}) != "http"


@pytest.mark.parametrize("method", ["execute_field", "handle_field_error", "build_response"])
def test_executor_overrides_methods_that_graphql_core_has(method):
    theirs = getattr(strawberry_internals.BaseExecutor, method)
    assert len(parameters(getattr(Executor, method))) == len(parameters(theirs))


def test_executor_sees_every_leaf_value():
    assert "self.complete_leaf_value(return_type, result)" in inspect.getsource(Executor.complete_value)


def test_schema_does_not_take_many_errors_for_an_intricate_query():
    unknown_fields = " ".join(f"missing{number}" for number in range(150))
    errors = validate(build_schema("type Query { a: Int }"), parse(f"{{ {unknown_fields} }}"))
    schema.process_errors(errors)
    assert [error.extensions["code"] for error in errors] == ["BAD_REQUEST"] * 101


def test_schema_knows_when_graphql_core_runs_out_of_work(monkeypatch):
    monkeypatch.setattr("graphql.validation.validation_context.MAX_FRAGMENT_WORK", 0)
    query = parse("query A { ...F } query B { ...F } fragment F on Query { ...G } fragment G on Query { a }")
    errors = validate(build_schema("type Query { a: Int }"), query)
    schema.process_errors(errors)
    assert [error.extensions["code"] for error in errors] == ["LIMIT_EXCEEDED"]


def test_tortoise_internals_skips_the_search_for_comments(monkeypatch):
    searched = []
    monkeypatch.setattr(models, "_get_comments", lambda model: searched.append(model.__name__) or {})

    class Usual(models.Model):
        pass

    class Quick(models.Model, metaclass=tortoise_internals.WithoutComments):
        pass

    assert searched == ["Usual"]


def test_tortoise_internals_reads_a_model():
    assert tortoise_internals.table_name(SessionRow) == "sessions"
    assert isinstance(tortoise_internals.declared_fields(SessionRow)["totals"], fields.JSONField)


def test_tortoise_internals_can_reset_and_start_tortoise():
    assert "EXECUTOR_CACHE" in inspect.getsource(executor.BaseExecutor.__init__)
    assert "_enable_global_fallback" in parameters(TortoiseContext.init)


async def test_tortoise_internals_frees_sqlite_after_a_failed_begin(tmp_path):
    assert parameters(SqliteClient._in_transaction) == []
    client = tortoise_internals.RecoveringSqliteClient(str(tmp_path / "missing" / "a.db"), connection_name="test")
    with pytest.raises(Exception, match="unable to open"):
        await client._in_transaction().__aenter__()
    assert not client._lock.locked()


async def test_tortoise_internals_runs_statements_on_the_drivers_thread(tmp_path):
    client = tortoise_internals.RecoveringSqliteClient(str(tmp_path / "a.db"), connection_name="test")
    await client.execute_script("CREATE TABLE t (n UNIQUE)")
    try:
        await tortoise_internals.execute_together(client, [("INSERT INTO t VALUES (?)", iter([[1], [2]]))])
        assert len(await client.execute_query_dict("SELECT n FROM t")) == 2
        with pytest.raises(IntegrityError):
            await tortoise_internals.execute_together(client, [("INSERT INTO t VALUES (?)", [[1]])])
    finally:
        await client.close()


def test_tortoise_internals_finds_the_parts_of_a_pooled_transaction():
    assert parameters(AsyncpgDBClient._in_transaction) == []
    client = PostgresClient(url="postgres://", writing=False, connection_name="test")
    wrapper = client._in_transaction().client
    assert isinstance(wrapper, TransactionWrapper)
    assert wrapper._parent is client
    assert (client._pool, tortoise_internals.driver_connection(wrapper)) == (None, None)


def test_postgres_client_can_reach_the_transport_of_asyncpg():
    assert "_transport" in asyncpg.Connection.__slots__


def test_price_list_can_parse_what_genai_prices_publishes():
    model = {"id": "small", "match": {"equals": "small"}, "prices": {"input_mtok": 2, "output_mtok": 8}}
    published = [{"id": "shop", "name": "Shop", "api_pattern": "shop", "models": [model]}]
    prices = parse_price_list(published, fetched_at=0).find("small", "shop").prices(at=0)
    assert (prices.input, prices.output) == (2, 8)
