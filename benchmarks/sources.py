"""Compare the CPU that importing takes for each megabyte, by source: `python -m benchmarks.sources FOLDER...`."""

from __future__ import annotations

import argparse
from pathlib import Path
from statistics import median

from benchmarks.product import MB, Product, scratch
from turnlens.sources.registry import discover
from turnlens.transcript import Source

EXAMPLES = Path(__file__).parents[1] / "examples"


def import_cpu_s(folders: list[Path], source: Source, runs: int) -> float:
    """The median CPU time of importing one source's logs into an empty store."""
    times = []
    for _ in range(runs):
        with scratch() as home:
            times.append(Product(home).run("import", "--all", "--source", source.value, *folders).cpu_s)
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="logs of any sources; give at least 20 MB of each")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    # Starting and making a store cost the same for any amount, so a very small import is taken off.
    fixed_s = import_cpu_s([EXAMPLES / "opencode"], Source.OPENCODE_DB, options.runs)
    found = {folder: discover(folder).sessions for folder in options.folders}
    print(f"Less {fixed_s:.2f} s for starting.\n")
    print("| Source | Sessions | Size | CPU | For each MB | Against Claude Code |\n|---|---|---|---|---|---|")
    claude_code_ms = None
    for source in Source:
        sessions = [session for each in found.values() for session in each if session.source is source]
        if not sessions:
            continue
        folders = [folder for folder, each in found.items() if any(session.source is source for session in each)]
        size_mb = sum(session.size for session in sessions) / MB
        cpu_s = import_cpu_s(folders, source, options.runs) - fixed_s
        each_ms = 1000 * cpu_s / size_mb
        if source is Source.CLAUDE_JSONL:
            claude_code_ms = each_ms
        ratio = f"{each_ms / claude_code_ms:.2f}" if claude_code_ms else ""
        figures = f"{len(sessions)} | {size_mb:.0f} MB | {cpu_s:.1f} s | {each_ms:.0f} ms | {ratio}"
        print(f"| {source.display_name} | {figures} |")


if __name__ == "__main__":
    main()
