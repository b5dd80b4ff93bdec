"""Record what this release promises, for tests to hold later releases to: `python -m scripts.record_release`."""

from __future__ import annotations

import asyncio
import json
import lzma
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tests.support.lens import EXAMPLES, WHOLE_SESSION, open_lens
from tests.support.postgres import PostgresServer, find_programs
from tests.support.promises import SEARCHES, names
from turnlens.api.schema import schema
from turnlens.settings import Settings

ROOT = Path(__file__).parents[1]
FIELDS = f"""{WHOLE_SESSION} title user project gitBranch agentVersion models maskedSecretCount importedAt
  calls: turns(first: 500) {{ nodes {{
    logId createdAt completedAt latencyMs timeToFirstTokenMs model provider finishReason error priceSource options
    rates {{ input output cacheRead cacheWrite }} attempts {{ status reason durationMs }} cacheRebuild {{ cause }}
    systemPrompt {{ text }} toolSchemas {{ name definition }} inputMessages(first: 500) {{ nodes {{ id }} }}
    toolCalls {{ startedAt durationMs errorKind }} content {{ parts {{ kind imageUrl }} }} }} }}"""


async def fill(settings: Settings) -> dict[str, Any]:
    """Import the examples, and return what the store then says."""
    async with open_lens(settings) as lens:
        await lens.import_paths(EXAMPLES, user="examples")
        searches = {text: await lens.search(text) for text in SEARCHES}
        return {"fields": FIELDS, "sessions": await lens.everything(FIELDS), "searches": searches}


async def record(folder: Path) -> None:
    def save(name: str, data: bytes) -> None:
        (folder / f"{name}.xz").write_bytes(lzma.compress(data))

    with tempfile.TemporaryDirectory() as data:
        save("sqlite.json", json.dumps(await fill(Settings(Path(data)))).encode())
        save("sqlite.db", Path(data, "turnlens.db").read_bytes())
        server = PostgresServer(find_programs())
        try:
            url = await server.new_database()
            save("postgres.json", json.dumps(await fill(Settings(Path(data), url))).encode())
            save("postgres.sql", subprocess.check_output([server.programs / "pg_dump", "--no-owner", url]))
        finally:
            server.remove()
    with tempfile.TemporaryDirectory() as data:
        (folder / "names.txt").write_text("\n".join(sorted(names(Path(data)))) + "\n")


if __name__ == "__main__":
    release = ROOT / "tests/released" / version("turnlens")
    release.mkdir(parents=True)  # A release is recorded once.
    asyncio.run(record(release))
    (ROOT / "graphql/released").mkdir(exist_ok=True)
    (ROOT / "graphql/released" / f"{release.name}.graphql").write_text(f"{schema}\n", "utf-8")
