"""Import a folder's files one at a time."""

import shutil

BILL = """{ sessions(first: 500, orderBy: COST) { nodes { taskId subagentCount
  totals { cost llmCallCount turnCount toolCallCount missingTraceCount usage { total } certainty { cost } } } } }"""


def files_under(folder):
    return sorted(file for file in folder.rglob("*") if file.is_file())


async def arrive(lens, whole, chance, *, alone=False):
    """Copy the files to the lens's folder in a random order, and import it after each. `alone` empties it first."""
    files = files_under(whole)
    chance.shuffle(files)
    for file in files:
        if alone:
            shutil.rmtree(lens.logs, ignore_errors=True)
        target = lens.logs / file.relative_to(whole)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
        receipt = await lens.import_paths(lens.logs)
        assert {error.code for error in receipt.errors} <= {"NOTHING_FOUND"}, receipt.errors
