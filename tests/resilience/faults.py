"""Faults to arrange in a command's process, before it starts."""

import os
import resource
import signal
import sqlite3

import asyncpg


def at_each_statement(action):
    """SQLite reports each statement of a script or a batch, and each commit. PostgreSQL's are seen as they are sent."""
    connect = sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda _: action())
        return connection

    def around(method):
        async def wrapped(*arguments, **options):
            action()
            result = await method(*arguments, **options)
            action()
            return result

        return wrapped

    sqlite3.connect = traced
    for name in ("execute", "executemany", "fetch", "fetchrow", "copy_records_to_table"):
        setattr(asyncpg.Connection, name, around(getattr(asyncpg.Connection, name)))


def count_statements(file):
    """The file grows by a byte for each."""
    counter = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    at_each_statement(lambda: os.write(counter, b"."))


def die_at_statement(number):
    left = iter(range(number))
    at_each_statement(lambda: next(left, None) is None and os.kill(os.getpid(), signal.SIGKILL))


def limit_file_size(byte_count):
    resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, byte_count))
