"""Writes Codex rollouts. `python -m tests.builders.codex` writes the made-up example again."""

import copy
import itertools
import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import zstandard

EXAMPLE_FOLDER = Path(__file__).parents[2] / "examples" / "codex"
START_MS = 1_796_031_000_000
CIPHERTEXT = "gAAAAA" + "madeUp" * 40


def spend(prompt, output=20, cached=0, reasoning=0):
    counts = {"input_tokens": prompt, "cached_input_tokens": cached, "output_tokens": output}
    return counts | {"reasoning_output_tokens": reasoning, "total_tokens": prompt + output}


class Clock:
    """Shared by the threads of one home folder, since their ids sort by time."""

    def __init__(self):
        self.now, self._serial = START_MS, itertools.count(1)

    def tick(self, milliseconds=400):
        self.now += milliseconds
        return datetime.fromtimestamp(self.now / 1000, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def new_id(self):
        self.tick(1)
        digits = f"{self.now:012x}"
        return f"{digits[:8]}-{digits[8:]}-7000-8000-{next(self._serial):012x}"


class Rollout:
    """`style` is "paginated" (usage records), "legacy" (token counts only) or "early" (usage before its items)."""

    def __init__(self, style="paginated", model="gpt-5.6-sol", clock=None, first_ordinal=0, thread_id=None, **meta):
        self.style, self.model, self.clock = style, model, clock or Clock()
        self.rollout_id = self.clock.new_id()
        self.id = self.task_id = thread_id or self.rollout_id
        self.records, self.ordinal, self.turn_id, self.info = [], first_ordinal, None, None
        header = {"id": self.id, "timestamp": self.clock.tick(), "cwd": "/srv/projects/library", "source": "cli"}
        header |= {"model_provider": "openai", "base_instructions": {"text": "You are a careful coding agent."}}
        self.add("session_meta", header | {"git": {"branch": "main"}} | meta)

    def add(self, kind, payload):
        ordinal = {"ordinal": self.ordinal} if self.style == "paginated" else {}
        self.records.append({"timestamp": self.clock.tick(), **ordinal, "type": kind, "payload": payload})
        self.ordinal += 1

    def event(self, kind, **fields):
        self.add("event_msg", {"type": kind, **fields})

    def item(self, kind, **fields):
        self.add("response_item", {"type": kind, **fields})

    def say(self, role, *blocks):
        content = [block if isinstance(block, dict) else {"type": "input_text", "text": block} for block in blocks]
        self.item("message", role=role, content=content)

    def finished(self, kind, **fields):
        times = {"started_at_ms": self.clock.now, "completed_at_ms": self.clock.now + 300}
        self.event("item_completed", turn_id=self.turn_id, item={"type": kind, **fields}, **times)

    def begin(self):
        if self.style != "early":
            self.turn_id = self.clock.new_id()
            self.event("task_started", turn_id=self.turn_id)
            self.add("turn_context", {"turn_id": self.turn_id, "model": self.model, "effort": "medium"})

    def prompt(self, *blocks):
        self.begin()
        self.say("user", *blocks)
        if self.style == "paginated":
            self.finished("UserMessage", id=self.clock.new_id())
        else:
            self.event("user_message", message=blocks[0])

    def count(self, usage):
        total = (self.info["total_token_usage"] if self.info else {}) or dict.fromkeys(usage, 0)
        self.info = {
            "total_token_usage": {name: total[name] + usage[name] for name in usage},
            "last_token_usage": usage,
        }
        self.event("token_count", info=self.info)

    def answer(self, said, usage, tool=None, arguments=None, output="Done.", while_running=lambda call_id: None):
        """One model call, with at most one tool. Text as `arguments` makes it a custom tool."""
        if self.style == "early":
            self.add("turn_context", {"model": self.model})
        if self.style != "paginated":
            self.event("token_count", info=self.info)
        if self.style == "early":
            self.count(usage)
        call_id = f"call_{self.clock.new_id()}"
        if usage["reasoning_output_tokens"]:
            self.item("reasoning", summary=[], encrypted_content=CIPHERTEXT)
        self.say("assistant", said)
        kind = "custom_tool_call" if isinstance(arguments, str) else "function_call"
        if tool:
            written = {"input": arguments} if isinstance(arguments, str) else {"arguments": json.dumps(arguments or {})}
            self.item(kind, name=tool, call_id=call_id, **written)
        if self.style == "paginated":
            self.add("token_usage_record", {"response_id": f"resp_{call_id[5:]}", "model": self.model, "usage": usage})
        if tool:
            while_running(call_id)
            self.item(f"{kind}_output", call_id=call_id, output=output)
        if self.style != "early":
            self.count(usage)
            if not tool:
                self.event("task_complete", turn_id=self.turn_id, last_agent_message=said)

    def script(self, said, usage, outputs, ending="completed"):
        """A call in code mode. `outputs` maps each command that the script runs to what it prints."""

        def run(_):
            for command, printed in outputs.items():
                ran = {"command": ["bash", "-lc", command], "aggregated_output": printed, "exit_code": 0}
                self.finished("CommandExecution", id=f"exec-{self.clock.new_id()}", **ran)

        source = "\n".join(f"text(await tools.exec_command({json.dumps({'cmd': each})}));" for each in outputs)
        self.answer(said, usage, "exec", source, f"Script {ending}\nOutput:\n" + "\n".join(outputs.values()), run)

    def compact(self, usage=None):
        """By OpenAI's server. It keeps the prompts, images included."""
        response_id = usage and f"resp_{self.clock.new_id()}"
        if usage:
            self.add("token_usage_record", {"response_id": response_id, "usage": usage})
        kept = [record["payload"] for record in self.records if record["payload"].get("role") == "user"]
        history = [*kept, {"type": "compaction", "encrypted_content": CIPHERTEXT + str(self.ordinal)}]
        self.add("compacted", {"message": "", "replacement_history": history, "compaction_response_id": response_id})

    def _related(self, **meta):
        return Rollout(self.style, self.model, self.clock, **meta)

    def _base(self, end):
        base = {"thread_id": self.rollout_id, "end_ordinal_exclusive": end}
        return {"history_base": base, "first_ordinal": end}

    def fork(self, by_copy=False, **meta):
        if self.style == "paginated" and not by_copy:
            fork = self._related(forked_from_id=self.id, **self._base(self.ordinal))
        else:
            fork = self._related(forked_from_id=self.id, **meta)
            for record in copy.deepcopy(self.records):
                fork.add(record["type"], record["payload"])
        fork.info = self.info
        return fork

    def undo_to(self, ordinal):
        return self._related(thread_id=self.id, **self._base(ordinal))

    def spawn(self, name, usage, inherit=False):
        """Start a subagent, and return its rollout."""
        source = {"subagent": {"thread_spawn": {"parent_thread_id": self.id, "agent_role": "explorer"}}}
        child = self.fork(by_copy=True, source=source) if inherit else self._related(source=source)
        if self.style != "paginated":
            self.answer("Delegating.", usage, "spawn_agent", {"message": name}, json.dumps({"agent_id": child.id}))
            child.prompt(name)
            return child

        def start(call_id):
            self.finished("SubAgentActivity", id=call_id, agent_thread_id=child.id, agent_path=f"/root/{name}")

        arguments = {"task_name": name, "message": CIPHERTEXT}
        self.answer("Delegating.", usage, "spawn_agent", arguments, json.dumps({"task_name": name}), start)
        child.begin()
        heading = {"type": "input_text", "text": "Message Type: NEW_TASK\nPayload:\n"}
        child.item("agent_message", content=[heading, {"type": "encrypted_content", "encrypted_content": CIPHERTEXT}])
        return child

    def receive(self, name, said):
        content = [{"type": "input_text", "text": f"Message Type: FINAL_ANSWER\nPayload:\n{said}"}]
        self.item("agent_message", author=f"/root/{name}", content=content)

    def write(self, home, folder="sessions/2026/11/30", compressed=False):
        ids = self.id if self.id == self.rollout_id else f"{self.id}_{self.rollout_id}"
        path = Path(home, folder, f"rollout-2026-11-30T09-30-00-{ids}.jsonl" + (".zst" if compressed else ""))
        path.parent.mkdir(parents=True, exist_ok=True)
        data = "".join(json.dumps(record) + "\n" for record in self.records).encode()
        path.write_bytes(zstandard.compress(data) if compressed else data)
        return path


def write_title(home, rollout, title):
    with Path(home, "session_index.jsonl").open("a", encoding="utf-8", newline="\n") as index:
        index.write(json.dumps({"id": rollout.id, "thread_name": title}) + "\n")


def example():
    main = Rollout()
    skills = "### Available skills\n- changelog: Write a changelog entry (file: .agents/skills/changelog/SKILL.md)\n"
    main.say("developer", f"<skills_instructions>\n## Skills\n{skills}</skills_instructions>")
    main.say("user", "# AGENTS.md instructions for /srv/projects/library\n\nRun pytest before you finish.")
    main.prompt("Loans that are returned on the due date get a late fee. Find out why, and fix it.")
    fees = "def late_fee(loan):\n    days = (loan.returned - loan.due).days + 1\n    return max(days, 0) * DAILY_FEE\n"
    failure = "FAILED tests/test_fees.py::test_on_the_due_date - assert 25 == 0\n1 failed, 41 passed"
    main.script(
        "I will read the fee code and run its tests.",
        spend(5200, 190, 0, 128),
        {"cat fees.py": fees, "pytest -q": failure},
    )
    scout = main.spawn("callers", spend(5480, 90, 5120))
    scout.script("Searching.", spend(5150, 30), {"rg late_fee": "notices.py:14: fee = late_fee(loan)"})
    scout.answer("Only notices.py calls it, and it does not rely on the extra day.", spend(5215, 18, 5120))
    main.answer("Waiting for the search.", spend(5590, 20, 5376), "wait_agent", {"timeout_ms": 20000})
    main.receive("callers", "Only notices.py calls it, and it does not rely on the extra day.")
    old, new = "    days = (loan.returned - loan.due).days + 1", "    days = (loan.returned - loan.due).days"
    patch = f"*** Begin Patch\n*** Update File: fees.py\n@@\n-{old}\n+{new}\n*** End Patch"
    main.answer("The due date is counted as a late day.", spend(5655, 70, 5504), "apply_patch", patch, "Success.")
    main.script("Running the tests again.", spend(5735, 30, 5632), {"pytest -q": "42 passed"})
    main.answer("Fixed: the due date was counted as the first late day. All 42 tests pass.", spend(5785, 22, 5632))
    return main, scout


def write_example(folder):
    main, scout = example()
    main.write(folder), scout.write(folder)
    write_title(folder, main, "Late fee on the due date")


if __name__ == "__main__":
    shutil.rmtree(EXAMPLE_FOLDER, ignore_errors=True)
    write_example(EXAMPLE_FOLDER)
