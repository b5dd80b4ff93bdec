"""Claude Code sessions that are written a line at a time, and a follower to hold against whole readings."""

from tests.builders.claude_code import SessionLog, agent, image, lines, skill, tool
from turnlens.ingest.pricing.prices import PriceInputs
from turnlens.ingest.workers.follow_job import FollowJob
from turnlens.ingest.workers.job import Job
from turnlens.ingest.workers.retention import Retention
from turnlens.sources import registry
from turnlens.store.encode.session import Growth
from turnlens.transcript import Problem, Source

WORDS = ["apple", "pear", "plum", "quince", "medlar"]


def a_read(chance):
    result = " ".join(chance.choices(WORDS, k=2)) + chance.randbytes(chance.randrange(600)).hex()
    return tool("Read", result, file_path=f"src/{chance.randrange(40)}.py", seconds=chance.uniform(0.1, 2))


def work(log, chance, calls):
    for _ in range(calls):
        log.call(chance.choice(WORDS), a_read(chance))


def eventful(chance, *, capture=False, opening_calls=3):
    """Plain work, and between it each thing that can change the meaning of earlier lines, in any order."""
    log = SessionLog(capture=capture)

    def helper(child):
        work(child, chance, chance.randrange(1, 6))
        child.call("Done.")

    def in_background():
        log.call("Later.", later := agent("Count the plums.", helper, background=True))
        work(log, chance, 3)
        log.notify(later)

    def rewind():
        undone = log.prompt(chance.choice(WORDS))
        work(log, chance, chance.randrange(3))
        log.rewind(undone)
        log.prompt("Go on.")

    def type_meanwhile():
        log.queue("enqueue", words := chance.choice(WORDS))
        work(log, chance, 1)
        log.queue("remove")
        work(log, chance, chance.randrange(4))
        if chance.random() < 0.5:
            log.queued_prompt(words)

    log.relays_subagents = chance.random() < 0.5
    events = [
        in_background,
        type_meanwhile,
        rewind,
        lambda: log.call("Delegating.", agent(f"Look for a {chance.choice(WORDS)}.", helper)),
        lambda: (log.call("So far."), log.compact("A summary of plum.", keep_last_answer=True), log.prompt("Go on.")),
        lambda: log.call("Both.", a_read(chance), a_read(chance), thinking="Hm."),
        lambda: log.call("", tool("Bash", f"KEY=sk-ant-{chance.randbytes(16).hex()}", command="env")),
        lambda: (log.prompt("Look.", image(chance.randbytes(50))), log.attach("skill_listing", "- audit")),
        lambda: log.call("", skill("audit", "Check it.")),
        lambda: (log.call("Yes."), log.slash_skill("audit", "Check it.", "all")),
        lambda: log.call("At last.", a_read(chance), retries=(529,)),
        lambda: (log.failed_call(retries=(500,)), log.prompt("Again.")),
        lambda: (log.title(chance.choice(WORDS)), log.line("novelty"), log.row("system", subtype="note", content="Hi")),
        lambda: (log.wait(4000), log.call("", a_read(chance), model="claude-haiku-4-5")),
    ]
    log.prompt("Begin.")
    work(log, chance, opening_calls)
    for event in chance.sample(events, 7):
        event()
        work(log, chance, chance.randrange(1, 4))
    return log


def lines_in_order(log):
    """Each line with the name of its file, in the order of time."""
    written = []
    for file_no, (name, data) in enumerate(log.files().items()):
        owner = next((each for each in (*log.subagents, log.call_log) if each.agent_id in name), log)
        moment = next((record["timestamp"] for record in owner.records if "timestamp" in record), "") if file_no else ""
        if not name.endswith((".jsonl", ".record")):
            written.append((moment, file_no, name, data))
            continue
        for record in owner.records:
            moment = max(moment, str(record.get("timestamp", "")))
            written.append((moment, file_no, name, lines([record])))
    return [(name, line) for _, _, name, line in sorted(written, key=lambda each: each[:2])]


def append(folder, name, data):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    with (folder / name).open("ab") as file:
        file.write(data)


class Follower:
    """Runs the worker's job in this process."""

    def __init__(self, folder):
        self.folder, self.prepared = folder, None

    def catch_up(self):
        """Asserts that the result is that of a whole reading. Returns whether it was made from the new lines alone."""
        sessions = registry.discover(self.folder, Source.CLAUDE_JSONL).sessions
        if len(sessions) != 1:
            return False
        job = Job(sessions[0], Retention(), PriceInputs(), is_followed=True)
        result = FollowJob(job, frozenset(), self.prepared and self.prepared.columns["digest"]).run()
        if not isinstance(result, Growth):
            assert not isinstance(result, Problem) or result == job.run()
            self.prepared = None if isinstance(result, Problem) else result
            return False
        self.prepared, whole = result.applied_to(self.prepared), job.run().session
        assert self.prepared.rows == whole.rows
        assert self.prepared.columns == whole.columns
        assert self.prepared.blobs == whole.blobs
        return True
