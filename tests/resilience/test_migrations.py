import shutil
import sqlite3
from contextlib import closing

import asyncpg
import pytest
from tortoise.context import TortoiseContext
from tortoise.utils import get_schema_sql

from tests.resilience.logs import working_session
from tests.support.lens import open_lens
from tests.support.processes import run
from turnlens.settings import Settings
from turnlens.store.db.location import WRITER, Location

NEWER = "INSERT INTO aerich (version, app, content) VALUES ('99_later.py', 'models', '{}')"
CATALOGUES = {
    "sqlite": """
        SELECT t.name, c.name, c.type || ' ' || c."notnull" || c.pk || COALESCE(c.dflt_value, '')
        FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'
        UNION ALL SELECT t.name, i.name || i."unique", c.seqno || c.name
        FROM sqlite_master t, pragma_index_list(t.name) i, pragma_index_info(i.name) c WHERE t.type = 'table'""",
    "postgres": """
        SELECT table_name, column_name, concat_ws(' ', data_type, character_maximum_length, is_nullable, column_default)
        FROM information_schema.columns WHERE table_schema = 'public'
        UNION ALL SELECT tablename, indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'""",
}


async def sql(settings, statement):
    if settings.database_url:
        connection = await asyncpg.connect(settings.database_url)
        try:
            return [tuple(row) for row in await connection.fetch(statement)]
        finally:
            await connection.close()
    with closing(sqlite3.connect(settings.data_dir / "turnlens.db")) as connection, connection:
        return connection.execute(statement).fetchall()


async def catalogue(settings):
    """The search index is written by hand, and has no model."""
    rows = await sql(settings, CATALOGUES[Location.of(settings).dialect])
    return {row for row in rows if not row[0].startswith("search_index")}


async def test_the_migrations_make_the_tables_that_the_models_describe(new_settings):
    migrated, modelled = await new_settings(), await new_settings()
    async with open_lens(migrated):
        pass
    async with TortoiseContext() as context:
        await context.init(config=Location.of(modelled).tortoise_config(migrating=True))
        client = context.connections.get(WRITER)
        await client.execute_script(get_schema_sql(client, safe=False))
    expected = await catalogue(modelled)
    assert await catalogue(migrated) == expected
    assert {"sessions", "turns"} <= {table for table, *_ in expected}


async def snapshot(settings):
    if settings.database_url:
        tables = sorted({table for table, *_ in await catalogue(settings)})
        return [await sql(settings, f"SELECT xmin::text, * FROM {table}") for table in tables]
    return {file.name: file.read_bytes() for file in settings.data_dir.iterdir()}


async def test_a_store_from_a_newer_release_is_refused_untouched(settings, tmp_path):
    async with open_lens(settings, tmp_path) as lens:
        await lens.add(working_session("stored"))
    await sql(settings, NEWER)
    before = await snapshot(settings)
    for command in (["import", working_session("new").write(tmp_path)], ["serve", "--port", "0"]):
        refused = run(settings, *command)
        assert refused.status == 1 and "newer release" in refused.err
    assert await snapshot(settings) == before


async def test_a_newer_store_that_crashed_keeps_its_write_ahead_log(tmp_path):
    live, crashed = Settings(tmp_path / "live"), Settings(tmp_path / "crashed")
    async with open_lens(live) as lens:
        await lens.store.write(lambda db: db.fetch(NEWER))
        shutil.copytree(live.data_dir, crashed.data_dir)
    before = await snapshot(crashed)
    assert "newer release" in run(crashed, "status").err
    after = await snapshot(crashed)
    assert all(after.get(name) == before[name] for name in ("turnlens.db", "turnlens.db-wal"))


async def test_another_programs_database_is_refused_untouched(settings):
    await sql(settings, "CREATE TABLE sessions (id INTEGER)")
    before = await snapshot(settings)
    assert "another program's tables" in run(settings, "status").err
    assert await snapshot(settings) == before


@pytest.mark.parametrize(
    "url",
    [
        "mysql://db/x",
        "postgres://a:hunter2@[db/x",
        "postgres://a:hunter2@127.0.0.1:port/x",
        "postgres://a:hunter2/x@127.0.0.1/x",
    ],
)
def test_a_malformed_database_url_is_explained_without_its_password(tmp_path, url):
    refused = run(Settings(tmp_path, url), "status")
    assert refused.status == 1 and "TURNLENS_DATABASE_URL" in refused.err
    assert "hunter2" not in refused.err and "Traceback" not in refused.err
