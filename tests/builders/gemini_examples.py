"""Write the Gemini CLI example: `python -m tests.builders.gemini_examples`."""

from pathlib import Path

from tests.builders.gemini import Chat, Tool, instructions, read, shell, skill

PROJECT = "/srv/projects/tide-table"
PARSER = """from datetime import datetime


def parse_reading(line):
    station, moment, height = line.split(",")
    return station, datetime.strptime(moment, "%Y-%m-%d %H:%M"), float(height)
"""
READINGS = "".join(
    f"harbour,2026-03-29 {hour:02}:{minute:02},{2 + hour / 10:.2f}\n"
    for hour in range(24)
    for minute in range(0, 60, 10)
)


def search_callers(child):
    child.model = "gemini-2.5-flash"
    child.answer("", shell("rg -n parse_reading", "tides/table.py:14\ntides/export.py:9"))
    child.answer("", read("tides/export.py", "def export(rows):\n    return [row[1].isoformat() for row in rows]\n"))
    child.answer("Two callers. Neither assumes a time without a zone.")


def tide_table():
    memory = instructions(f"{PROJECT}/GEMINI.md", "Store all times in UTC. Run pytest before you finish.")
    chat = Chat("tide-table", project=PROJECT, memory=memory)
    chat.user("High tide is an hour late since Sunday. See @data/march.csv", {"data/march.csv": READINGS})
    failure = shell("pytest -q", "FAILED tests/test_table.py::test_high_tide - 15:10 != 14:10", 1)
    chat.answer("I will read the parser.", read("tides/parse.py", PARSER), failure, thought="Clocks changed on Sunday.")
    callers = chat.delegate("Find every caller of parse_reading.", search_callers, "Two callers. Both are safe.")
    chat.answer("The times have no zone. I will check who depends on that.", callers)
    change = {"file_path": "tides/parse.py", "old_string": '%H:%M")', "new_string": '%H:%M").replace(tzinfo=UTC)'}
    imports = {"file_path": "tides/parse.py", "old_string": "import datetime", "new_string": "import UTC, datetime"}
    chat.answer(
        "", *(Tool("replace", each, "Successfully modified file: tides/parse.py") for each in (change, imports))
    )
    chat.answer("", shell("pytest -q", "12 passed"))
    chat.answer("The readings are in UTC, but were read as local time. They now keep their zone.")
    undone = chat.user("Convert the old files too.")
    chat.answer("That would rewrite 14 files in data/. Shall I go on?")
    chat.rewind(undone)
    chat.compress("parse_reading now returns UTC times. All 12 tests pass.")
    chat.user("Write the changelog entry.")
    chat.answer("", skill("changelog", "Write one line for each change, in the past tense."))
    entry = {"file_path": "CHANGELOG.md", "content": "- Fixed tide times after a clock change.\n"}
    chat.answer("", Tool("write_file", entry, "Successfully created CHANGELOG.md"))
    chat.answer("The entry is in CHANGELOG.md.")
    chat.log({"$set": {"summary": "High tide is an hour late"}})
    return chat


if __name__ == "__main__":
    tide_table().write(Path(__file__).parents[2] / "examples" / "gemini" / "tide-table")
