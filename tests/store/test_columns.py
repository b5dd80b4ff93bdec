import sqlite3

import pytest

from turnlens.store.db import ids, models
from turnlens.store.db.database import open_store
from turnlens.store.db.tortoise_internals import declared_fields
from turnlens.store.encode.rows import COLUMNS


@pytest.mark.parametrize("table", COLUMNS)
def test_a_table_has_the_columns_that_are_written_to_it(table):
    [model] = [each for each in vars(models).values() if getattr(getattr(each, "Meta", None), "table", None) == table]
    assert set(declared_fields(model)) == {"id", *COLUMNS[table]}


async def test_python_and_sql_agree_on_ids(settings):
    first, last = ids.id_range(300)
    assert (first, last) == (300 * 2**24, 301 * 2**24 - 1)
    in_sql = [ids.session_id_sql("id"), ids.number_sql("id"), ids.sibling_id_sql("id", "7")]
    in_sql.append(ids.first_row_id_sql(ids.session_id_sql("id")))
    async with open_store(settings) as store, store.read() as db:
        [row] = await db.fetch(f"SELECT {', '.join(in_sql)} FROM (SELECT {last} AS id) AS one")
    in_python = (ids.session_id_of(last), ids.number_of(last), ids.sibling_id(last, 7), ids.first_row_id(300))
    assert tuple(row) == in_python == (300, 2**24 - 1, first + 7, first)


async def test_none_and_booleans_are_inserted_with_no_process_wide_adapter(settings):
    async def insert(db):
        await db.fetch("CREATE TEMP TABLE sample (a TEXT, b REAL, c BIGINT, yes BOOLEAN, no BOOLEAN)")
        await db.insert("sample", ["a", "b", "c", "yes", "no"], [(None, None, None, True, False)])
        return await db.fetch("SELECT * FROM sample WHERE a IS NULL AND b IS NULL AND c IS NULL")

    async with open_store(settings) as store:
        assert [tuple(row) for row in await store.write(insert)] == [(None, None, None, True, False)]
    assert not {bool, type(None)} & {adapted for adapted, _ in sqlite3.adapters}
