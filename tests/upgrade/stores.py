"""The stores that releases made."""

import lzma
import subprocess
from pathlib import Path

from tests.builders import claude_stream
from tests.builders.claude_code import SessionLog, lines, tool

RELEASED = Path(__file__).parents[1] / "released"
RELEASES = sorted(folder.name for folder in RELEASED.iterdir())


def saved(release, name):
    return lzma.decompress((RELEASED / release / f"{name}.xz").read_bytes())


def restore(release, settings, server=None, name="sqlite.db"):
    if server:
        command = [server.programs / "psql", "--quiet", "--set=ON_ERROR_STOP=1", settings.database_url]
        subprocess.run(command, input=saved(release, "postgres.sql"), stdout=subprocess.DEVNULL, check=True)
    else:
        (settings.data_dir / "turnlens.db").write_bytes(saved(release, name))
    return settings


def answered(name, *prompts, **options):
    log = SessionLog(name, **options)
    for prompt in prompts or ["Go."]:
        log.prompt(prompt)
        log.call("Done.")
    return log


def write_faulty_logs(folder):
    """`faults.db` is what release 0.1.0 made of these files, imported one at a time and in order."""
    whole, original = answered("doubled", "One.", "Two."), answered("original")
    fork = original.fork("fork")
    fork.prompt("More.")
    fork.call("Done.")
    logged, printed_only = (
        claude_stream.job("logged", with_subagent=False),
        claude_stream.job("printed", with_subagent=False),
    )
    testing = SessionLog("testing")
    testing.prompt("Run it.")
    testing.call("Running.", tool("Bash", "42 tests passed", command="pytest"))
    files = {
        "with-result.jsonl": testing.records,
        "before-result.jsonl": testing.records[:-1],
        "early-copy.jsonl": whole.records[:2],
        f"{whole.id}.jsonl": whole.records,
        "original.jsonl": original.records,
        f"{fork.id}.jsonl": fork.records,
        f"{logged.id}.jsonl": logged.records,
        "logged-output.jsonl": claude_stream.printed(logged),
        "only-output.jsonl": claude_stream.printed(printed_only),
        "unwanted.jsonl": answered("unwanted").records,
        "secret.jsonl": answered("secret", "DB_PASSWORD=Summer2024!x").records,
    }
    for name, model in (
        ("free", "claude-sonnet-4-5-free"),
        ("local", "ollama/deepseek-r1:14b"),
        ("paid", "claude-sonnet-4-5"),
    ):
        files[f"{name}.jsonl"] = answered(name, model=model).records
    folder.mkdir(exist_ok=True)
    for name, records in files.items():
        (folder / name).write_bytes(lines(records))
    return [folder / name for name in files]
