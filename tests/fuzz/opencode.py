"""Fuzz the opencode reader: `python -m tests.fuzz.opencode [CASES]`.

Whatever is done to a database or an export, reading gives a well-formed transcript or a TurnlensError.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from tests.builders.opencode import Session, SessionV2, Tool, write_database
from tests.fuzz.mutation import CHANCE, JUNK, check, mutate, run, tear

TABLES = ("session", "message", "part", "session_v2", "session_message")


def busy(session):
    child = session.child(f"{session.id}_child")
    first = session.user("Go.\n\nBase directory for this skill: /skills/notes\n\nnow")
    tools = [
        Tool("skill", {"name": "notes"}, "Body."),
        Tool("read", {}, "No.", "error"),
        Tool("bash", status="running"),
    ]
    session.assistant("Reading.", reasoning="Hm.", tools=tools)
    for prompt in ("Look.", "Again."):
        session.assistant(tools=[session.delegate(child, prompt, "Found.")])
    session.compact("Summary.", keep_from=first, overflow=True)
    session.assistant("Half.", reasoning="Hm.", error="aborted", retry={"attempt": 2})
    notice = f'<task id="{child.id}" state="completed">\n<task_result>Done.</task_result>'
    if isinstance(session, SessionV2):
        files = [{"mime": "text/plain", "data": "aGk="}, {"mime": "image/png", "data": "AAAA"}]
        last = session.user("More.", files=files, skills=[{"name": "notes", "text": "Body."}])
        session.row("synthetic", text=notice, metadata={"childID": child.id})
        for kind in ("shell", "skill", "system", "idle", "location-switched"):
            session.row(kind, text="Text.", command="ls", output={"output": "a"}, outcome="interrupted")
    else:
        session.messages[1]["parts"][3]["state"]["time"]["compacted"] = session.now
        image = {"type": "file", "mime": "image/png", "url": "data:image/png;base64,AAAA"}
        last = session.user(None, image, {"type": "subtask"}, {"type": "text", "text": notice, "synthetic": True})[
            "info"
        ]
        session.assistant("Twice.")["parts"].append({"id": "prt_z", "type": "retry", "error": {"name": "APIError"}})
    session.assistant("Done.")
    session.revert = {"messageID": last["id"]}
    return session


SESSIONS = [busy(Session("ses_old", version="1.3.4")), busy(SessionV2("ses_new")), busy(SessionV2("ses_old"))]
EXPORTS = json.dumps([member.export() for session in SESSIONS[:2] for member in session.family()])


def damage_database(path, chance, junk):
    with closing(sqlite3.connect(write_database(path, SESSIONS))) as database, database:
        tables = {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in TABLES}
        tables = {name: [list(map(parsed, row)) for row in rows] for name, rows in tables.items()}
        mutate(tables, chance, junk)
        for name, rows in tables.items():
            width = len(database.execute(f"SELECT * FROM {name}").description)
            kept = [list(map(stored, row + [None] * width))[:width] for row in rows if isinstance(row, list)]
            database.execute(f"DELETE FROM {name}")
            database.executemany(f"INSERT OR IGNORE INTO {name} VALUES ({', '.join('?' * width)})", kept)


def parsed(value):
    return json.loads(value) if str(value).startswith("{") else value


def stored(value):
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="surrogatepass")
    is_plain = value is None or (isinstance(value, int | float) and abs(value) < 2**63)
    return value if is_plain else json.dumps(value)


@given(CHANCE, JUNK, st.binary())
def fuzz(chance, junk, noise):
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "logs")).mkdir()
        if chance.random() < 0.5:
            damage_database(folder / "opencode.db", chance, junk)
        else:
            mutate(documents := json.loads(EXPORTS), chance, junk)
            for number, document in enumerate(documents):
                (folder / f"{number}.json").write_text(json.dumps(document))
        for _ in range(chance.choice([0, 0, 0, 1, 8])):
            tear(chance.choice(sorted(folder.iterdir())), chance, noise)
        check(folder)


if __name__ == "__main__":
    run(fuzz)
