"""The schema as a promise."""

from pathlib import Path

import graphql
import pytest

from turnlens.api.schema import schema
from turnlens.store.read import usage

FOLDER = Path(__file__).parents[2] / "graphql"
CURRENT = graphql.build_schema(str(schema))


def test_the_exported_schema_is_current():
    assert (FOLDER / "schema.graphql").read_text("utf-8") == f"{schema}\n", "Run `make schema`."


def test_every_type_field_argument_and_value_is_described():
    bare = []
    for name, kind in CURRENT.type_map.items():
        members = getattr(kind, "fields", None) or getattr(kind, "values", {})
        parts = {name: kind} | {f"{name}.{member}": each for member, each in members.items()}
        for path, part in parts.items():
            arguments = {f"{path}({argument})": each for argument, each in getattr(part, "args", {}).items()}
            bare += [where for where, each in ({path: part} | arguments).items() if not each.description]
    assert [where for where in bare if not where.startswith("__")] == []


@pytest.mark.parametrize("file", sorted(FOLDER.glob("operations/*.graphql")), ids=lambda file: file.stem)
def test_every_operation_fits_the_schema(file):
    apart = (graphql.KnownFragmentNamesRule, graphql.NoUnusedFragmentsRule)  # Fragments may be in another file.
    rules = [rule for rule in graphql.specified_rules if rule not in apart]
    assert graphql.validate(CURRENT, graphql.parse(file.read_text("utf-8")), rules) == []


def test_the_graphql_folder_cannot_shadow_the_library():
    assert list(FOLDER.rglob("*.py")) == []


async def test_an_unexpected_error_is_logged_and_kept_from_the_client(lens, monkeypatch, caplog):
    async def fail(*_):
        raise RuntimeError("a private detail")

    monkeypatch.setattr(usage, "total", fail)
    response = await lens.ask("{ stats { cost } }")
    assert response["errors"][0]["extensions"] == {"code": "INTERNAL"}
    assert "a private detail" not in str(response)
    assert "a private detail" in caplog.text
