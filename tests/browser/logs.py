"""Sessions whose answers are known."""

from functools import cache

from tests.builders.claude_code import SessionLog, agent, skill, tool, usage


@cache
def profiled():
    """45 calls. The 7th is the slowest and the 12th the most expensive."""
    log = SessionLog("profiled", cwd="/srv/profiled")
    log.prompt("Audit the warehouse ledger.")

    def survey(helper):
        helper.call("Counting.", tool("Bash", "41 shelves", command="count shelves"))
        helper.call("There are forty-one shelves.")

    def reconcile(helper):
        helper.call("Pallet nine is short by two crates.", usage=usage(input=90_000, output=50))

    special = {
        2: [skill("stocktake", "Count everything twice."), skill("forklift")],
        3: [agent("Survey the shelves.", survey, type="surveyor", description="Survey")],
        4: [agent("Reconcile the pallets.", reconcile, type="accountant", description="Reconcile")],
        5: [tool("Bash", "scanner offline: no route to dock 7", error=True, command="scan dock-7")],
        6: [tool("Edit", file_path="/srv/profiled/stock.py", old_string="crates = 10", new_string="crates = 12")],
        9: [tool("Bash", "done", seconds=240, command="reindex --all", timeout=600_000)],
        20: [tool("Read", "filler\n" * 400 + "库存不足 near the zeppelin hangar", file_path="notes.txt")],
        21: [tool("Write", file_path="plan.txt", content="filler\n" * 400 + "order more quokkas")],
    }
    for number in range(1, 45):
        if number == 30:
            log.prompt("Now the annex.", after=3600)
        tools = special.get(number, [tool("Read", f"Contents of bin {number}.", file_path=f"bin{number}.txt")])
        billed = usage(input=150_000, output=4000) if number == 12 else None
        log.call(f"Answer number {number}.", *tools, seconds=95 if number == 7 else 2, usage=billed)
    log.call("The audit is complete.", seconds=2)
    return log


@cache
def long():
    log = SessionLog("long", cwd="/srv/long")
    for number in range(1, 301):
        if number % 50 == 1:
            log.prompt(f"Batch {number // 50 + 1}.")
        log.call(f"Step {number}.", tool("Read", f"Page {number}.", file_path=f"page{number}.txt"))
    log.call("All read.")
    return log


@cache
def captured():
    log = SessionLog("captured", cwd="/srv/captured", capture=True)
    log.prompt("Check the invoice.")
    log.call("Reading.", tool("Read", "Total: 12", file_path="invoice.txt"), retries=[529])
    log.system = "You are a careful coding agent."
    log.call("It is twelve.")
    return log


@cache
def with_gaps():
    """A session with a missing trace, an unpriced model and an unfinished tool call, and a fork of it."""
    log = SessionLog("gaps", cwd="/srv/gaps")
    log.prompt("Look for gaps.")
    log.call("Delegating.", agent("Look in the cellar.", lambda helper: helper.call("Nothing there.")))
    log.subagents.clear()
    log.call("From a model of our own.", model="homegrown-7b")
    fork = log.fork("gaps fork")
    fork.prompt("And the attic?")
    fork.call("Climbing.", tool("Bash", None, command="climb"))
    return log, fork
