import sqlite3
from dataclasses import dataclass

import pytest

from turnlens.analysis.graph import Choice, Rates, Status
from turnlens.store.db import ids
from turnlens.store.db.database import open_store
from turnlens.store.encode.codecs import codecs_of


def test_a_field_is_stored_by_its_type_however_that_is_spelled():
    @dataclass
    class Record:
        counts: None | dict[str, int]  # noqa: RUF036
        rates: Rates | None
        status: Choice

    counts, rates, status = codecs_of(Record)
    assert list(counts.encode_column([{"a": 1}, None])) == ['{"a":1}', None]
    assert rates.decode(*rates.encode_column([Rates(1, 2, 3, 4)])).output == 4
    assert [type(value) for value in status.encode_column([Status.FAILED])] == [str]


def test_a_field_that_cannot_be_stored_is_refused_by_name():
    @dataclass
    class Record:
        names: set[str]

    with pytest.raises(TypeError, match=r"Record\.names"):
        codecs_of(Record)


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
