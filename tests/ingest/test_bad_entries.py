"""One bad entry in a folder costs only that entry, and a watcher that is held up says so and recovers."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.builders import kun, opencode
from tests.builders.claude_code import SessionLog, agent
from tests.support.permissions import obey_permissions
from tests.support.processes import PROGRAM, Running, environment, eventually, run
from turnlens.ingest.finding.survey import survey_paths
from turnlens.settings import Settings

NOT_UTF8 = os.fsdecode(b"caf\xe9")
needs_any_name = pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse names that are not Unicode")


def claude_log(name="session"):
    log = SessionLog(name)
    log.prompt("Go.")
    log.call("Asking.", agent("Look.", lambda child: child.call("Found.")))
    return log


def kun_thread(name="thr_main"):
    thread = kun.Thread(name)
    thread.user("Go.")
    thread.assistant("Done.")
    return thread


def write_every_source(folder):
    """Returns each session's id with a path that names it alone."""
    log, session, exported = claude_log(), opencode.Session("ses_stored"), opencode.Session("ses_exported")
    kun_thread().write(folder / "kun")
    (folder / "opencode").mkdir()
    for each in (session, exported):
        each.user("Go.")
    opencode.write_database(folder / "opencode/opencode.db", [session])
    exported.write_export(folder / "opencode")
    return {
        log.id: log.write(folder / "claude"),
        "thr_main": folder / "kun/threads/thr_main/messages.jsonl",
        "ses_stored": folder / "opencode/opencode.db",
        "ses_exported": next(folder.glob("opencode/*.json")),
    }


def spoil_every_folder(root, locked):
    (locked / "inside").mkdir(parents=True)
    locked.chmod(0)
    for folder in [root, *filter(Path.is_dir, root.rglob("*"))]:
        for name in ("0", "agent-0.jsonl", "0.json", "0.db-wal", "0.zip"):
            (folder / name).symlink_to(locked / "inside")
        (folder / "0-loop").symlink_to("0-loop")
        (folder / "0-broken.jsonl").symlink_to("nowhere")
        os.mkfifo(folder / "0-pipe.json")
        (folder / "0-listable").mkdir()
        (folder / "0-listable/metadata.jsonl").touch()
        (folder / "0-listable").chmod(0o444)


def stored_ids(settings):
    answer = run(settings, "query", "{ sessions { nodes { taskId } } }").json
    return {each["taskId"] for each in answer["data"]["sessions"]["nodes"]}


@pytest.mark.parametrize("named", ["folder", "files"])
def test_unreadable_entries_cost_no_session(tmp_path, named):
    settings, sessions = Settings(tmp_path / "data"), write_every_source(tmp_path / "logs")
    spoil_every_folder(tmp_path / "logs", tmp_path / "locked")
    paths = [tmp_path / "logs"] if named == "folder" else sessions.values()
    imported = run(settings, "import", *paths, prepare=obey_permissions)
    assert stored_ids(settings) == set(sessions), imported.err
    if named == "folder":
        assert imported.status == 1
        assert f"Cannot read {tmp_path}/logs/0-listable/metadata.jsonl: Permission denied" in imported.err


def test_a_file_removed_at_any_moment_of_a_search_costs_no_other_session(tmp_path, monkeypatch):
    sessions, real_stat = write_every_source(tmp_path / "logs"), os.stat
    for victim in [file for file in (tmp_path / "logs").rglob("*") if file.is_file()]:
        content, looks_allowed = victim.read_bytes(), 0
        safe = {name for name, main in sessions.items() if main != victim}
        while victim.exists():
            looks = iter(range(looks_allowed, -1000, -1))

            def stat_then_remove(path, *, victim=victim, looks=looks, **options):
                status = real_stat(path, **options)
                if str(path) == str(victim) and next(looks) == 0:
                    victim.unlink()
                return status

            with monkeypatch.context() as patch:
                patch.setattr(os, "stat", stat_then_remove)
                with survey_paths(Settings(tmp_path / "data"), [tmp_path / "logs"], None) as survey:
                    assert safe <= {each.task_id for each in survey.sessions} and not survey.failed, victim
            if victim.exists():  # Every moment has been tried.
                break
            victim.write_bytes(content)
            looks_allowed += 1
        assert looks_allowed > 0


@needs_any_name
async def test_names_that_are_not_utf8_are_imported(lens, tmp_path):
    folder = tmp_path / NOT_UTF8
    sessions = write_every_source(folder)
    other = claude_log("other").write(folder / "other")
    other.rename(other.with_stem(NOT_UTF8))
    kun_thread("thr_other").write(folder / "kun")
    (folder / "kun/threads/thr_other").rename(folder / f"kun/threads/thr_{NOT_UTF8}")
    receipt = await lens.import_paths(folder)
    assert receipt.errors == []
    assert set(await lens.everything()) >= {*sessions, claude_log("other").id, "thr_caf?"}


@contextmanager
def watching(settings, folder, output):
    with output.open("wb") as file:
        command = [PROGRAM, "serve", "--port", "0", "--watch", folder]
        options = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file, "preexec_fn": obey_permissions}
        with subprocess.Popen(command, env=environment(settings), **options) as process:
            try:
                yield Running(process, output)
            finally:
                process.kill()


def test_a_watcher_outlives_bad_entries_and_says_when_it_is_held_up(settings, tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    with watching(settings, folder, tmp_path / "output") as server:

        def follows(name):
            claude_log(name).write(folder)
            server.wait_for(f"imported {claude_log(name).id}")

        def problems():
            return [each["code"] for each in server.ask("{ watchProblems { code } }")["data"]["watchProblems"]]

        follows("at first")
        spoil_every_folder(folder, tmp_path / "locked")
        follows("among bad entries")
        assert problems() == []

        folder.chmod(0)
        server.wait_for("Cannot watch .*: Permission denied")
        assert problems() == ["CANNOT_WATCH"]
        folder.chmod(0o755)
        server.wait_for("Watching again")
        follows("without file events")
        assert problems() == []

        (settings.data_dir / "prices.toml").write_text("[")
        claude_log("held up").write(folder)
        eventually(lambda: problems() == ["BAD_PRICE_FILE"])
        (settings.data_dir / "prices.toml").unlink()
        server.wait_for(f"imported {claude_log('held up').id}")
        assert problems() == [] and "Traceback" not in server.output
