"""Writes opencode's real formats.

    session = Session("ses_cart")  # or SessionV2
    session.user("Why is the total wrong?")
    session.assistant("Reading.", tools=[Tool("read", {"filePath": "cart.py"}, "def total(): ...")])
    session.assistant("Tax is missing.", usage=tokens(input=40, output=6, read=9000))
    write_database(folder / "opencode.db", [session])  # or session.write_export(folder)

Messages are plain dictionaries, which a test may edit before writing. Where no usage is given, it follows from the
text, as it would with a provider that caches every prompt. `write_database` takes a generator, for large files.
"""

import copy
import hashlib
import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field

START = 1_780_000_000_000
BASE_PROMPT_TOKENS = 8000

_SESSION = """(id TEXT PRIMARY KEY, project_id TEXT, parent_id TEXT, directory TEXT, title TEXT, version TEXT,
    revert TEXT, time_created INTEGER, time_updated INTEGER)"""
_COMMON = """
CREATE TABLE IF NOT EXISTS credential (id TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS session_message (id TEXT PRIMARY KEY, session_id TEXT, type TEXT, seq INTEGER,
    time_created INTEGER, time_updated INTEGER, data TEXT);
CREATE UNIQUE INDEX IF NOT EXISTS session_message_session_seq_idx ON session_message (session_id, seq);
"""
_V1 = f"""
CREATE TABLE IF NOT EXISTS session {_SESSION};
CREATE TABLE IF NOT EXISTS message (id TEXT PRIMARY KEY, session_id TEXT, time_created INTEGER, time_updated INTEGER,
    data TEXT);
CREATE TABLE IF NOT EXISTS part (id TEXT PRIMARY KEY, message_id TEXT, session_id TEXT, time_created INTEGER,
    time_updated INTEGER, data TEXT);
CREATE INDEX IF NOT EXISTS session_parent_idx ON session (parent_id);
CREATE INDEX IF NOT EXISTS message_session_time_created_id_idx ON message (session_id, time_created, id);
CREATE INDEX IF NOT EXISTS part_message_id_id_idx ON part (message_id, id);
CREATE INDEX IF NOT EXISTS part_session_idx ON part (session_id);
"""
_V2 = f"""
CREATE TABLE IF NOT EXISTS session_v2 {_SESSION};
CREATE TABLE IF NOT EXISTS session_part (message_id TEXT, session_id TEXT, ordinal INTEGER, type TEXT,
    time_updated INTEGER, data TEXT, PRIMARY KEY (message_id, ordinal));
CREATE INDEX IF NOT EXISTS session_v2_parent_idx ON session_v2 (parent_id);
CREATE INDEX IF NOT EXISTS session_part_session_message_idx ON session_part (session_id, message_id, ordinal);
"""


def tokens(input=0, output=0, reasoning=0, read=0, write=0, **extra):
    return {"input": input, "output": output, "reasoning": reasoning, "cache": {"read": read, "write": write}, **extra}


@dataclass
class Tool:
    name: str
    input: dict = field(default_factory=dict)
    output: str = ""
    status: str = "completed"
    metadata: dict = field(default_factory=dict)
    ms: int = 100
    run: object = None  # Called when the tool starts; returns its output.


class Session:
    """A session of opencode 1.x. Unless `start` is given, each id has a start time of its own."""

    schema, table, version = _V1, "session", "1.19.5"

    def __init__(self, id="ses_main", *, title="A session", start=None, model="claude-sonnet-4-5", **settings):
        self.id, self.title, self.model = id, title, model
        self.provider = settings.pop("provider", "anthropic")
        self.directory = settings.pop("directory", "/srv/shop")
        self.version = settings.pop("version", self.version)
        self.parent_id = settings.pop("parent_id", None)
        self.agent = settings.pop("agent", "build")
        assert not settings, settings
        self.created = self.now = start or START + int(_digest(id)[:7], 16)
        self.messages, self.children, self.revert = [], [], None
        self._cached, self._fresh, self._serial = 0, BASE_PROMPT_TOKENS, 0

    def wait(self, ms):
        self.now += ms
        return self.now

    def user(self, text, *parts):
        """`parts` are further raw parts. With `text=None` there are only those."""
        self._fresh += _size(text or "")
        info = {"role": "user", "time": {"created": self.wait(1000)}, "agent": self.agent, "summary": {"diffs": []}}
        return self._add(info, [{"type": "text", "text": text}] * (text is not None) + list(parts))

    def assistant(self, text="", *, reasoning=None, tools=(), usage=None, error=None, cost=0, ms=1000, **fields):
        """One model call. `error` is a message, or "aborted"."""
        created, first, streamed = self.wait(10), self.wait(ms // 4), self.wait(ms - ms // 4)
        parts = [{"type": "step-start"}]
        for kind, content in (("reasoning", reasoning), ("text", text)):
            if content:
                parts.append({"type": kind, "text": content, "time": {"start": first, "end": streamed}})
        usage = usage or (tokens() if error else self._usage(text, reasoning, tools))
        for tool in tools:
            call_id, start, output = self._run(tool)
            state = {"status": tool.status, "input": tool.input, "metadata": tool.metadata, "time": {"start": start}}
            if tool.status in ("completed", "error"):
                state["output" if tool.status == "completed" else "error"] = output
                state["time"]["end"] = self.now
            parts.append({"type": "tool", "tool": tool.name, "callID": call_id, "state": state})
        info = {"role": "assistant", "agent": self.agent, "modelID": self.model, "providerID": self.provider}
        info |= {"time": {"created": created, "completed": self.now}, "cost": cost, "tokens": usage}
        if error:
            name = "MessageAbortedError" if error == "aborted" else "APIError"
            info["error"] = {"name": name, "data": {"message": error}}
        else:
            info["finish"] = "tool-calls" if tools else "stop"
            parts.append({"type": "step-finish", "reason": info["finish"], "cost": cost, "tokens": usage})
        return self._add(info | fields, parts)

    def compact(self, summary, *, keep_from=None, **fields):
        part = {"type": "compaction", "auto": True, **fields}
        self.user(None, part | ({"tail_start_id": keep_from["info"]["id"]} if keep_from else {}))
        message = self.assistant(summary, summary=True)
        self._cached, self._fresh = BASE_PROMPT_TOKENS, _size(summary)
        return message

    def child(self, id, agent="general", **settings):
        settings = {"model": self.model, "provider": self.provider, "directory": self.directory} | settings
        self.children.append(type(self)(id, parent_id=self.id, agent=agent, start=self.now, **settings))
        return self.children[-1]

    def delegate(self, child, prompt, answer, *, description="Look into it", work=None):
        """A tool that runs `child`: its prompt, whatever `work(child)` adds, then its answer."""

        def run():
            child.now = self.now
            child.created = child.created if child.messages else self.now
            child.user(prompt)
            if work:
                work(child)
            child.assistant(answer)
            self.now = child.now
            return self._frame(child, answer)

        return self._dispatch(child, {"description": description, "prompt": prompt}, run)

    def fork(self, id):
        """A copy as opencode makes it: new ids, the same times, and no subagent sessions."""
        fork = copy.copy(self)
        fork.id, fork.title, fork.children = id, f"{self.title} (fork #1)", []
        fork.created = fork.wait(1500)
        fork.messages = copy.deepcopy(self.messages)
        for message in fork.messages:
            for record in (message["info"], *message["parts"]) if "info" in message else (message,):
                record["id"] = fork._id(record["id"][:3])
        return fork

    def family(self):
        return [self, *(member for child in self.children for member in child.family())]

    def export(self):
        info = {"id": self.id, "title": self.title, **self._whereabouts()}
        info["time"] = {"created": self.created, "updated": self.now}
        info |= {name: value for name, value in (("parentID", self.parent_id), ("revert", self.revert)) if value}
        return {"info": info, "messages": self.messages}

    def write_export(self, folder):
        """One file for this session and one for each below it. Returns this session's."""
        folder.mkdir(parents=True, exist_ok=True)
        for session in self.family():
            document = json.dumps(session.export(), indent=2, ensure_ascii=False)
            (folder / f"{session.id}.json").write_text(document + "\n", encoding="utf-8")
        return folder / f"{self.id}.json"

    def insert(self, connection):
        """Write this session alone, replacing what the database holds of it."""
        revert = json.dumps(self.revert) if self.revert else None
        connection.execute(
            f"INSERT OR REPLACE INTO {self.table} VALUES (?, 'project', ?, ?, ?, ?, ?, ?, ?)",
            (self.id, self.parent_id, self.directory, self.title, self.version, revert, self.created, self.now),
        )
        self._insert_messages(connection)

    def _insert_messages(self, connection):
        for table in ("message", "part"):
            connection.execute(f"DELETE FROM {table} WHERE session_id = ?", (self.id,))
        for message in self.messages:
            info = message["info"]
            times = _times(info)
            connection.execute("INSERT INTO message VALUES (?, ?, ?, ?, ?)", (info["id"], self.id, *times, _data(info)))
            rows = [(part["id"], info["id"], self.id, *times, _data(part)) for part in message["parts"]]
            connection.executemany("INSERT INTO part VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _whereabouts(self):
        return {"directory": self.directory, "version": self.version}

    def _frame(self, child, answer):
        return f'<task id="{child.id}" state="completed">\n<task_result>\n{answer}\n</task_result>\n</task>'

    def _dispatch(self, child, arguments, run):
        return Tool("task", arguments | {"subagent_type": child.agent}, metadata={"sessionId": child.id}, run=run)

    def _id(self, prefix):
        self._serial += 1
        return f"{prefix}_{self._serial:012x}{_digest(self.id + self.table)[:14]}"

    def _add(self, info, parts):
        message = {"info": {"id": self._id("msg")} | info, "parts": [{"id": self._id("prt")} | part for part in parts]}
        self.messages.append(message)
        return message

    def _usage(self, text, reasoning, tools):
        output = _size(text + (reasoning or "") + "".join(tool.name + json.dumps(tool.input) for tool in tools))
        usage = tokens(input=3, output=output, read=self._cached, write=self._fresh)
        self._cached, self._fresh = self._cached + self._fresh, output
        return usage

    def _run(self, tool):
        start = self.now
        output = tool.run() if tool.run else tool.output
        self.wait(tool.ms)
        self._fresh += _size(output)
        return self._id("call"), start, output


class SessionV2(Session):
    """A session of opencode 2.x."""

    schema, table, version = _V2, "session_v2", "2.2.5"

    def row(self, type, **fields):
        message = {"id": self._id("msg"), "type": type, "time": {"created": self.wait(10)}, **fields}
        self.messages.append(message)
        return message

    def user(self, text, **fields):
        self._fresh += _size(text)
        self.wait(1000)
        return self.row("user", text=text, **fields)

    def assistant(self, text="", *, reasoning=None, tools=(), usage=None, error=None, cost=0, ms=1000, **fields):
        message = self.row("assistant", agent=self.agent, model={"id": self.model, "providerID": self.provider})
        first, streamed = self.wait(ms // 4), self.wait(ms - ms // 4)
        content = [{"type": "reasoning", "text": reasoning, "time": {"created": first}}] if reasoning else []
        content += [{"type": "text", "text": text}] if text else []
        if usage or not error:
            message |= {"tokens": usage or self._usage(text, reasoning, tools), "cost": cost}
        for tool in tools:
            call_id, start, output = self._run(tool)
            state = {"status": tool.status, "input": tool.input, "metadata": tool.metadata}
            time = {"created": streamed, "ran": start}
            if tool.status == "completed":
                state["content"], time["completed"] = [{"type": "text", "text": output}], self.now
            elif tool.status == "error":
                state["error"], time["completed"] = {"type": "tool.execution", "message": output}, self.now
            content.append({"type": "tool", "id": call_id, "name": tool.name, "state": state, "time": time})
        message["time"] |= {"streamed": streamed, "completed": self.now}
        message |= {"content": content, "finish": "error" if error else "tool-calls" if tools else "stop"}
        if error:
            message["error"] = {"type": "aborted" if error == "aborted" else "provider.internal", "message": error}
        message |= fields
        return message

    def compact(self, summary, *, keep_from=None, **fields):
        call = {"model": {"id": self.model, "providerID": self.provider}, "tokens": self._usage(summary, None, ())}
        self._cached, self._fresh = BASE_PROMPT_TOKENS, _size(summary)
        metadata = {"keepID": keep_from["id"]} if keep_from else {}
        done = {"status": "completed", "reason": "auto", "summary": summary, "metadata": metadata}
        return self.row("compaction", **call | done | fields)

    def _insert_messages(self, connection):
        connection.execute("DELETE FROM session_message WHERE session_id = ?", (self.id,))
        rows = [
            (message["id"], self.id, message["type"], seq, *_times(message), _data(message, "type"))
            for seq, message in enumerate(self.messages)
        ]
        connection.executemany("INSERT INTO session_message VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def _whereabouts(self):
        return {"location": {"directory": self.directory}}

    def _frame(self, child, answer):
        return f'<subagent sessionID="{child.id}" state="completed">\n{answer}\n</subagent>'

    def _dispatch(self, child, arguments, run):
        return Tool("subagent", arguments | {"agent": child.agent}, metadata={"sessionID": child.id}, run=run)


def open_database(path):
    """A connection like opencode's own. While it stays open, what `save` writes is only in the -wal file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path)
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;" + _COMMON)
    return connection


def save(connection, sessions):
    """Write or replace sessions, with their subagents."""
    schemas = set()
    for session in sessions:
        if session.schema not in schemas:
            schemas.add(session.schema)
            connection.executescript(session.schema)
        with connection:
            for member in session.family():
                member.insert(connection)


def write_database(path, sessions):
    """Create or update a database, and close it cleanly."""
    with closing(open_database(path)) as connection:
        save(connection, sessions)
    return path


def _digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def _size(text):
    return len(text.encode(errors="replace")) * 2 // 7 + 4


def _times(record):
    return record["time"]["created"], record["time"].get("completed", record["time"]["created"])


def _data(record, *columns):
    return json.dumps({name: value for name, value in record.items() if name not in ("id", *columns)})
