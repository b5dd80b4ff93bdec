"""An ATIF export is valid, gives the same figures when imported, and is never charged beside its original."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.builders.atif import Trajectory
from tests.support.lens import EXAMPLES, open_lens, rounded
from tests.support.needs import missing
from tests.support.processes import run
from turnlens.settings import Settings
from turnlens.sources.atif.codec import InvalidExtra, decode, encode
from turnlens.transcript import ModelCall

HARBOR = Path(__file__).parents[3] / ".tools" / "harbor"
VALIDATE = """
import pathlib, sys
from harbor.models.trajectories import Trajectory
for file in sys.argv[1:]:
    Trajectory.model_validate_json(pathlib.Path(file).read_bytes())
"""
FIGURES = """subagentCount inheritedTurnCount warnings { code } totals { usage { input output reasoning cacheRead
  cacheWrite } cost llmCallCount turnCount toolCallCount toolErrorCount skillUseCount }
  turns(first: 500) { nodes { kind inherited undone cost priceSource inputMessagesCount } }"""
TEXT = """query costBreakdown { category cost } bridges { status dispatchContent responseContent }
  turns(first: 500) { nodes { content { text reasoning } contextProvenance toolCalls { state args result } } }"""
STORE = "{ stats { usage { total } cost toolCallCount } }"


async def export_all(lens, folder):
    folder.mkdir()
    for number, session in enumerate((await lens.everything("atif")).values()):
        (folder / f"{number}.json").write_text(session["atif"], "utf-8")
    return folder


def as_exports(sessions):
    return {f"export-{task_id}": session for task_id, session in sessions.items()}


@pytest.mark.parametrize("metadata_only", [False, True])
async def test_a_new_store_gives_the_same_figures(new_settings, tmp_path, metadata_only):
    fields = FIGURES if metadata_only else FIGURES + TEXT
    async with open_lens(await new_settings()) as lens:
        await lens.import_paths(EXAMPLES, metadata_only=metadata_only)
        originals, folder = await lens.everything(fields), await export_all(lens, tmp_path / "exports")
    assert any(session["inheritedTurnCount"] for session in originals.values())
    async with open_lens(await new_settings()) as lens:
        assert (await lens.import_paths(folder)).errors == []
        assert await lens.everything(fields) == as_exports(originals)


@pytest.mark.parametrize("exports_first", [False, True])
async def test_beside_its_original_it_replaces_nothing_and_pays_nothing(new_settings, tmp_path, exports_first):
    async with open_lens(await new_settings()) as lens:
        await lens.import_paths(EXAMPLES)
        originals, totals = await lens.everything(FIGURES), rounded(await lens.query(STORE))
        folder = await export_all(lens, tmp_path / "exports")
    async with open_lens(await new_settings()) as lens:
        for path in (folder, EXAMPLES) if exports_first else (EXAMPLES, folder):
            assert (await lens.import_paths(path)).errors == []
        both = await lens.everything(FIGURES)
        assert both.keys() == originals.keys() | as_exports(originals).keys()
        assert {task_id: both[task_id] for task_id in originals} == originals
        assert rounded(await lens.query(STORE)) == totals


def test_a_new_fact_is_exported_and_checked_with_no_change_to_the_codec():
    class LaterCall(ModelCall):
        retries: int = 0

    assert decode(LaterCall, encode(LaterCall(retries=3))).retries == 3
    with pytest.raises(InvalidExtra):
        decode(LaterCall, {"retries": -1})


async def edited_export(tmp_path, change):
    """A log of one call that costs $0.003, and its export after `change` has edited that call."""
    log = Trajectory().user().agent(completion=0).write(tmp_path / "original")
    async with open_lens(Settings(tmp_path / "first-store")) as lens:
        await lens.import_paths(log)
        document = json.loads((await lens.session("run-1", "atif"))["atif"])
    change(document["steps"][-1]["extra"]["turnlens"]["call"])
    (tmp_path / "edited.json").write_text(json.dumps(document))
    return log, tmp_path / "edited.json"


async def test_an_export_keeps_its_own_price_and_cannot_change_its_originals(settings, tmp_path):
    log, export = await edited_export(tmp_path, lambda call: call["price"].update(cost=0.009, rates=[1, 1, 9, 45]))
    async with open_lens(settings) as lens:
        await lens.import_paths(export)
        assert (await lens.query(STORE))["stats"]["cost"] == pytest.approx(0.009)
        await lens.import_paths(log)
        assert (await lens.query(STORE))["stats"]["cost"] == pytest.approx(0.003)


@pytest.mark.parametrize(
    "damage",
    [
        {"usage": {"input": -1}},
        {"usage": {"input": 2**40}},
        {"logged_cost": 1e300},
        {"attempts": [{"status": "failed", "ended_at": 2**60}]},
        {"model": ["x"]},
        {"request": {"messages": [], "provenance": "captured", "system": {"role": "user"}}},
        {"request": {"messages": [[0, 10**9]], "provenance": "captured"}},
        {"request": {"messages": [], "provenance": "partial", "notes": [{"template": "context.blanks"}]}},
    ],
)
async def test_a_damaged_export_is_read_as_plain_atif_and_still_counts_once(tmp_path, damage):
    log, export = await edited_export(tmp_path, lambda call: call.update(damage))
    async with open_lens(Settings(tmp_path / "store")) as lens:
        await lens.import_paths(export, log)
        assert await lens.session("export-run-1", "warnings { code }") == {"warnings": [{"code": "DAMAGED_FILE"}]}
        assert (await lens.query(STORE))["stats"]["usage"]["total"] == 1000


@pytest.mark.parametrize("metadata_only", [False, True])
async def test_harbor_accepts_every_export(tmp_path, metadata_only):
    if not HARBOR.is_dir():
        missing("Harbor is not installed: run scripts/install-test-tools")
    async with open_lens(Settings(tmp_path / "store")) as lens:
        await lens.import_paths(EXAMPLES, metadata_only=metadata_only)
        exports = sorted((await export_all(lens, tmp_path / "exports")).iterdir())
    assert len(exports) >= 6
    subprocess.run([sys.executable, "-c", VALIDATE, *exports], env=os.environ | {"PYTHONPATH": str(HARBOR)}, check=True)


async def test_the_standard_fields_alone_give_the_same_tokens(tmp_path):
    def without_ours(value):
        return {key: each for key, each in value.items() if key != "turnlens"}

    fields = "subagentCount totals { usage { input output cacheRead cacheWrite } }"
    async with open_lens(Settings(tmp_path / "first")) as lens:
        await lens.import_paths(EXAMPLES)
        originals, folder = await lens.everything(fields), await export_all(lens, tmp_path / "exports")
    for file in folder.iterdir():
        file.write_text(json.dumps(json.loads(file.read_bytes(), object_hook=without_ours)))
    async with open_lens(Settings(tmp_path / "second")) as lens:
        await lens.import_paths(folder)
        plain = await lens.everything(fields)
    for task_id, original in originals.items():
        assert plain[task_id]["totals"]["usage"] == original["totals"]["usage"]
        assert plain[task_id]["subagentCount"] == original["subagentCount"]


def test_the_command_writes_a_file_that_imports_again(tmp_path):
    first, second, output = Settings(tmp_path / "first"), Settings(tmp_path / "second"), tmp_path / "out.json"
    assert run(first, "import", Trajectory().user().agent().write(tmp_path / "logs")).status == 0
    assert run(first, "export", "run-1", "--format", "atif", "-o", output).status == 0
    assert json.loads(output.read_bytes())["schema_version"] == "ATIF-v1.7"
    assert run(second, "import", output).status == 0
