"""Check that each typed message and each answer in some real logs is read, under the right role.

usage: python -m scripts.check_conversation FOLDER...
"""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from scripts.raw_logs import ANSWER, SAID_IN, TYPED, Said

from turnlens.sources import registry
from turnlens.sources.adapter import SessionRef
from turnlens.transcript import PartKind, Source, Transcript, TurnKind

_ROLES = {TurnKind.PROMPT: TYPED, TurnKind.MODEL_CALL: ANSWER, TurnKind.ANSWER: ANSWER}


def check_folder(folder: Path, checked: Counter[str]) -> Iterator[str]:
    """Yields what is missing, and counts in `checked` what was looked for."""
    found = registry.discover(folder)
    yield from (problem.message for problem in found.failed.values())
    by_main_file: defaultdict[Path, list[SessionRef]] = defaultdict(list)  # A database holds many sessions.
    for session in found.sessions:
        by_main_file[session.files[0]].append(session)
    for main_file, sessions in by_main_file.items():
        source = sessions[0].source
        transcripts = [registry.adapter_for(source).read(session) for session in sessions]
        logged = {said for file in _own_files(sessions[0], transcripts[0]) for said in SAID_IN[source](file)}
        read = _read_texts(transcripts)
        for (role, text), times in Counter(said[:2] for said in map(_trimmed, logged) if said.text).items():
            checked[f"{source.display_name} {role}s"] += times
            if read[role, text] < times:
                yield f"{main_file.relative_to(folder)}: lacks the {role} {text[:60]!r}"


def _own_files(session: SessionRef, transcript: Transcript) -> list[Path]:
    """A Codex fork is read with the rollouts that it refers to, and has only the start of those."""
    if session.source is not Source.CODEX:
        return list(session.files)
    thread_ids = [execution.key for execution in transcript.root.walk()]
    return [session.files[0], *(file for file in session.files if any(each in file.name for each in thread_ids))]


def _trimmed(said: Said) -> Said:
    return said._replace(text=said.text.strip())


def _read_texts(transcripts: list[Transcript]) -> Counter[tuple[str, str]]:
    texts = Counter[tuple[str, str]]()
    turns = (turn for each in transcripts for execution in each.root.walk() for turn in execution.turns)
    for turn in (each for each in turns if each.kind in _ROLES):
        parts = [part.text for part in turn.message.parts if part.kind is PartKind.TEXT]
        forms = {"".join(parts), turn.typed or ""}.difference(parts)  # An event may quote a message in either.
        texts.update((_ROLES[turn.kind], text.strip()) for text in (*parts, *forms))
    return texts


def main(folders: list[Path]) -> int:
    checked, faults = Counter[str](), []
    for folder in folders:
        with tempfile.TemporaryDirectory() as scratch:  # Opening a database can write beside it.
            copy = Path(shutil.copytree(folder, Path(scratch, "logs"), copy_function=shutil.copyfile))
            for each in (copy, *copy.rglob("*")):
                each.chmod(0o700)
            faults += check_folder(copy, checked)
    for line in [*(f"{count:,} {name}" for name, count in sorted(checked.items())), *faults]:
        print(line)
    print(f"{len(faults)} missing")
    return int(bool(faults) or not checked)


if __name__ == "__main__":
    sys.exit(main([Path(each) for each in sys.argv[1:]]) if sys.argv[1:] else __doc__)
