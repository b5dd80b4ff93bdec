"""Writes Claude Code logs in the real format.

    log = SessionLog("rounding")
    log.prompt("Why is the total off by a cent?")
    log.call("Looking.", tool("Read", "def total(): ...", file_path="cart.py"))
    log.call("Asking for help.", agent("Find the rounding.", lambda helper: helper.call("It is in tax.py.")))
    log.call("The tax is rounded twice.", usage=usage(input=5, output=40, cache_read=9000))
    path = log.write(tmp_path)

Ids and times follow from the session's name, so the same script writes the same bytes. Unless it is given, usage is
worked out from the size of the context, through a prompt cache that expires. Each method returns the row that it
wrote last, and `records` is a plain list: a test damages or reshapes a log by editing those.
"""

from __future__ import annotations

import base64
import copy
import hashlib
import json
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

START = datetime(2026, 3, 2, 9, 0, tzinfo=UTC)
MODEL = "claude-sonnet-4-5-20250929"
SMALL_MODEL = "claude-haiku-4-5-20251001"
SUMMARY_OPENING = "This session is being continued from a previous conversation that ran out of context.\n\n"
TOOL_SCHEMAS = [
    {"name": name, "description": f"The {name} tool.", "input_schema": {"type": "object"}}
    for name in ("Agent", "Bash", "Edit", "Read", "Skill", "mcp__tracker__get_issue")
]
BYTES_PER_TOKEN = 3.2
IMAGE_TOKENS = 400


def usage(input=0, output=0, cache_read=0, cache_write=0, cache_write_1h=0, **more):
    """`cache_write_1h` is the part of `cache_write` that is kept for an hour."""
    return {
        "input_tokens": input,
        "cache_creation_input_tokens": cache_write,
        "cache_read_input_tokens": cache_read,
        "cache_creation": {
            "ephemeral_5m_input_tokens": cache_write - cache_write_1h,
            "ephemeral_1h_input_tokens": cache_write_1h,
        },
        "output_tokens": output,
        **more,
    }


def text(words):
    return {"type": "text", "text": words}


def image(data: bytes, media_type="image/png"):
    source = {"type": "base64", "media_type": media_type, "data": base64.b64encode(data).decode()}
    return {"type": "image", "source": source}


@dataclass
class Tool:
    """A tool call to make. Once made, it has an `id`; a dispatch also has its `child`."""

    name: str
    arguments: dict
    result: str | list | None = None
    error: bool = False
    seconds: float = 0.2
    skill_body: str | None = None
    run: Callable[[Agent], object] | None = None
    model: str = SMALL_MODEL
    outcome: dict | None = None  # What the result's row says beside the result.
    id: str | None = None
    child: Agent | None = field(default=None, repr=False)


def tool(name, result="ok", /, *, error=False, seconds=0.2, outcome=None, **arguments):
    """A `result` of None leaves the call unfinished."""
    return Tool(name, arguments, result, error, seconds, outcome=outcome)


def skill(name, body=None, **arguments):
    """With no `body`, the skill does not exist."""
    if body is None:
        return tool("Skill", f"<tool_use_error>Unknown skill: {name}</tool_use_error>", error=True, skill=name)
    return Tool("Skill", {"skill": name, **arguments}, f"Launching skill: {name}", skill_body=body)


def agent(prompt, run, *, type="general-purpose", description="Help out", background=False, model=SMALL_MODEL):
    """`run` is given the subagent, already briefed. A background one ends with `notify`."""
    arguments = {"description": description, "subagent_type": type, "prompt": prompt, "run_in_background": background}
    return Tool("Agent", arguments, run=run, model=model)


class Agent:
    """One conversation: a session's own, or a subagent's."""

    def __init__(self, session, now, model, agent_id=None):
        self.session, self.now, self.model, self.agent_id = session, now, model, agent_id
        self.records = []
        self.meta = None
        self.leaf = None
        self.answer = ""
        self.system = "You are a subagent. Do the task and report back." if agent_id else "You are a coding agent."
        self.tools = TOOL_SCHEMAS
        self.unlogged_tokens = 6_000 if agent_id else 14_000  # The system prompt and tools, unless they are captured.
        self.cache_seconds = 300
        self._wire = []  # The context as it is sent: (message, whether it needs a blob, tokens up to its end).
        self._unsent = []  # The user blocks since the last answer.
        self._hoisted = []
        self._cached = (0, now, model)
        self._request = None  # The last request's id, and how many of its messages still stand.
        self._shape = None
        self._last_usage = None
        self._last_answer = []
        self._before = {}

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def line(self, type, **fields):
        """A record that is no part of the chain."""
        self.records.append({"type": type, **fields, "sessionId": self.session.id})
        return self.records[-1]

    def row(self, type, **fields):
        """A record that hangs from the last one."""
        record = {"parentUuid": self.leaf, "isSidechain": bool(self.agent_id)}
        if self.agent_id:
            record["agentId"] = self.agent_id
        record |= {"type": type, "uuid": self.session.new_uuid(), "timestamp": self._stamp(), **fields}
        record |= {"cwd": self.session.cwd, "sessionId": self.session.id, "version": self.session.version}
        self.records.append(record | {"gitBranch": self.session.branch})
        self.leaf = record["uuid"]
        return self.records[-1]

    def user(self, content, **fields):
        self._unsent += [text(content)] if isinstance(content, str) else content
        return self.row("user", message={"role": "user", "content": content}, **fields)

    def prompt(self, words, *blocks, after=5):
        self.wait(after)
        before = len(self._wire), list(self._unsent)
        row = self.user([text(words), *blocks] if blocks else words)
        self._before[row["uuid"]] = before
        return row

    def rewind(self, prompt):
        """Go back to just before a prompt."""
        length, self._unsent = self._before[prompt["uuid"]]
        self.leaf = prompt["parentUuid"]
        self._cut(length)

    def attach(self, type, words, **fields):
        """Injected context. It is sent ahead of the prompt that it follows."""
        wording = f"<system-reminder>\n{words}\n</system-reminder>"
        self._hoisted.append(text(wording))
        rendered = {"rendered": [{"content": wording}], "renderedRole": "user"} if self.session.capture else {}
        return self.row("attachment", attachment={"type": type, **(fields or {"content": words})}, **rendered)

    def queued_prompt(self, words):
        return self.attach("queued_command", words, prompt=words, commandMode="prompt")

    def queue(self, operation, words=None):
        return self.line(
            "queue-operation", operation=operation, timestamp=self._stamp(), **({"content": words} if words else {})
        )

    def slash_skill(self, name, body, arguments=""):
        tags = f"<command-message>{name}</command-message>\n<command-name>/{name}</command-name>"
        self.prompt(f"{tags}\n<command-args>{arguments}</command-args>" if arguments else tags)
        return self._skill_body(name, body)

    def local_command(self, name, output):
        self.user("<local-command-caveat>Caveat: this was run locally.</local-command-caveat>", isMeta=True)
        self.user(f"<command-name>/{name}</command-name>\n<command-message>{name}</command-message>")
        return self.user(f"<local-command-stdout>{output}</local-command-stdout>")

    def interrupt(self):
        return self.user([text("[Request interrupted by user]")])

    def synthetic(self, words, **fields):
        """An assistant row that Claude Code writes itself."""
        message = {"id": self.session.new_uuid(), "model": "<synthetic>", "role": "assistant", "usage": usage()}
        return self.row("assistant", message=message | {"content": [text(words)]}, **fields)

    def failed_call(self, status=500, *, retries=()):
        self.send(self.model, retries)
        self.wait(0.5)
        self.answer = f"API Error: {status} The request failed."
        return self.synthetic(self.answer, isApiErrorMessage=True, apiErrorStatus=status)

    def call(self, words, *tools, thinking=None, usage=None, model=None, retries=(), seconds=None, stop=...):
        """One model call, then its tools, which run side by side. `retries` are the statuses of failed attempts."""
        model = model or self.model
        request = self.send(model, retries)
        for each in tools:
            each.id = each.id or self.session.new_id("toolu")
        blocks = [{"type": "thinking", "thinking": thinking, "signature": "made-up"}] if thinking is not None else []
        blocks += [text(words)] if words else []
        blocks += [{"type": "tool_use", "id": each.id, "name": each.name, "input": each.arguments} for each in tools]
        self._last_usage = usage or self._bill(model, _tokens(blocks))
        seconds = 1.2 + self._last_usage["output_tokens"] / 55 if seconds is None else seconds
        message = {"id": self.session.new_id("msg"), "type": "message", "role": "assistant", "model": model}
        message["stop_reason"] = ("tool_use" if tools else "end_turn") if stop is ... else stop
        fields = {"requestId": self.session.new_id("req"), **({"requestRef": request} if request else {})}
        rows = []
        for block in blocks:
            self.wait(seconds / len(blocks))
            logged = message | {"content": [block], "usage": dict(self._last_usage)}
            rows.append(self.row("assistant", message=logged, **fields))
        self._push({"role": "assistant", "content": blocks})
        self.answer, self._last_answer = words, rows
        if tools:
            self._run(list(zip(tools, rows[-len(tools) :], strict=True)))
        return rows[-1]

    def notify(self, dispatch, status="completed"):
        """Deliver a background subagent's answer."""
        child = dispatch.child
        self.now = max(self.now, child.now)
        self.wait(0.05)
        notice = (
            f"<task-notification>\n<task-id>{child.agent_id}</task-id>\n<tool-use-id>{dispatch.id}</tool-use-id>\n"
            f'<status>{status}</status>\n<summary>Agent "{dispatch.arguments["description"]}" {status}</summary>\n'
            f"<result>{child.answer}</result>\n</task-notification>"
        )
        return self.user(notice, origin={"kind": "task-notification"})

    def compact(self, summary, *, trigger="auto", keep_last_answer=False):
        """With captured requests, the summary's own call is logged too. Only an answer with no tools can be kept."""
        self._flush()
        anchor, before = self.session.new_uuid(), self.leaf
        metadata = {"trigger": trigger, "preTokens": self._prompt_tokens()}
        kept = self._wire[-1][0] if keep_last_answer else None
        if kept:
            metadata["preservedMessages"] = {"anchorUuid": anchor, "uuids": [row["uuid"] for row in self._last_answer]}
        if self.session.capture:
            self._log_compaction_call(summary)
        else:
            self.wait(2 + len(summary) / 170)
        self.leaf, self._shape = None, None
        self._cut(0)
        self._cached = (self._fixed_tokens(), self.now, self.model)
        boundary = {"subtype": "compact_boundary", "content": "Conversation compacted", "compactMetadata": metadata}
        self.row("system", logicalParentUuid=before, **boundary)
        row = self.user(SUMMARY_OPENING + summary, isCompactSummary=True, uuid=anchor)
        if kept:
            self._flush()
            self._push(kept)
        return row

    def _log_compaction_call(self, summary):
        calls = self.session.call_log
        calls.now, calls.leaf = self.now, None
        sent = {"model": self.model, "max_tokens": 32_000, "from": {"runs": [{"last": self.leaf}]}}
        calls.row("attachment", attachment={"type": "model_call", "source": "compact", "sent": sent})
        calls.user("Summarise the conversation so far.", isMeta=True)
        self.wait(2 + len(summary) / 170)
        calls.now, cached = self.now, self._cached[0]
        billed = usage(self._prompt_tokens() - cached + 12, _tokens([text(summary)]), cached)
        came = {"requestId": self.session.new_id("req"), "stop_reason": "end_turn", "usage": billed}
        calls.row("attachment", attachment={"type": "model_call", "source": "compact", "came": came})

    def _run(self, made):
        started, finished = self.now, []
        for each, row in made:
            ended, outcome = started + timedelta(seconds=each.seconds), each.outcome
            if each.run:
                ended, outcome = self._dispatch(each, started)
            if each.result is not None:
                finished.append((ended, each, row, outcome))
        for ended, each, row, outcome in sorted(finished, key=lambda entry: entry[0]):
            self.now, self.leaf = ended, row["uuid"]
            block = {"tool_use_id": each.id, "type": "tool_result", "content": each.result}
            if each.error:
                block["is_error"] = True
            self.user([block], **({"toolUseResult": outcome} if outcome else {}))
            if each.skill_body is not None:
                self._skill_body(each.arguments["skill"], each.skill_body, sourceToolUseID=each.id)

    def _dispatch(self, dispatch, started):
        asked, agent_id = dispatch.arguments, "a" + self.session.new_hex()[:16]
        child = dispatch.child = Agent(self.session, started, dispatch.model, agent_id)
        self.session.subagents.append(child)
        child.meta = {"agentType": asked["subagent_type"], "description": asked["description"]}
        child.meta |= {"toolUseId": dispatch.id} | ({"parentAgentId": self.agent_id} if self.agent_id else {})
        child.prompt(asked["prompt"], after=0.05)
        dispatch.run(child)
        if self.session.relays_subagents:
            self._relay(dispatch)
        if asked["run_in_background"]:
            dispatch.result = [text(f"Async agent launched successfully.\nagentId: {agent_id}")]
            return started + timedelta(seconds=0.05), {"isAsync": True, "status": "async_launched", "agentId": agent_id}
        dispatch.result = [text(child.answer), text(f"agentId: {agent_id} (use SendMessage to continue this agent)")]
        outcome = {"status": "completed", "agentId": agent_id, "content": [text(child.answer)]}
        return child.now + timedelta(seconds=0.05), outcome | {"usage": child._last_usage}

    def _relay(self, dispatch):
        """Repeat a subagent's rows in progress lines, without its prose."""
        for row in dispatch.child.records:
            if row["type"] == "user" or (
                row["type"] == "assistant" and row["message"]["content"][0]["type"] == "tool_use"
            ):
                repeated = {name: row[name] for name in ("type", "message", "uuid", "timestamp")}
                data = {"type": "agent_progress", "agentId": dispatch.child.agent_id, "message": repeated}
                self.row("progress", data=data, parentToolUseID=dispatch.id, timestamp=row["timestamp"])

    def _skill_body(self, name, body, **fields):
        folder = f"{self.session.cwd}/.claude/skills/{name}"
        return self.user([text(f"Base directory for this skill: {folder}\n\n{body}")], isMeta=True, **fields)

    def _stamp(self):
        return self.now.isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def _push(self, message, needs_blob=False):
        self._wire.append((message, needs_blob, _tokens(message["content"]) + (self._wire[-1][2] if self._wire else 0)))

    def _cut(self, length):
        del self._wire[length:]
        self._cached = (min(self._cached[0], self._prompt_tokens()), *self._cached[1:])
        self._request = self._request and (self._request[0], min(self._request[1], length))

    def _flush(self):
        results = [block for block in self._unsent if block["type"] == "tool_result"]
        others = [block for block in self._unsent if block["type"] != "tool_result"]
        blocks = results + self._hoisted + others
        if blocks:
            self._push({"role": "user", "content": blocks}, needs_blob=blocks != self._unsent)
        self._unsent, self._hoisted = [], []

    def _fixed_tokens(self):
        return _tokens([text(self.system), *self.tools]) if self.session.capture else self.unlogged_tokens

    def _prompt_tokens(self):
        return self._fixed_tokens() + (self._wire[-1][2] if self._wire else 0)

    def _bill(self, model, output):
        cached, cached_at, cached_for = self._cached
        warm = cached_for == model and (self.now - cached_at).total_seconds() < self.cache_seconds
        prefix = self._prompt_tokens() - 3
        read = min(cached, prefix) if warm else 0
        self._cached = (prefix, self.now, model)
        return usage(3, output, read, prefix - read, prefix - read if self.cache_seconds > 300 else 0)

    def send(self, model, retries=()):
        """Send a request. Nothing answers it, unless this is part of a call."""
        self._flush()
        for number, status in enumerate(retries, 1):
            self._log_request(model)
            self.wait(0.4)
            kind = {429: "rate_limit_error", 529: "overloaded_error"}.get(status, "api_error")
            error = {"status": status, "error": {"type": "error", "error": {"type": kind, "message": kind}}}
            delay = {"retryInMs": 600 * number, "retryAttempt": number, "maxRetries": 10}
            self.row("system", subtype="api_error", level="error", error=error, **delay)
            self.wait(0.6 * number)
        return self._log_request(model)

    def _log_request(self, model):
        if not self.session.capture:
            return None
        shape = {"system": [text(self.system)], "tools": self.tools}
        if shape != self._shape:
            self._shape = shape
            self.line("api-request-shape", shapeHash=digest(shape), timestamp=self._stamp(), shape=shape)
        base, keep = self._request or (None, 0)
        for message, needs_blob, _ in self._wire[keep:]:
            if needs_blob:
                self.line("api-request-blob", hash=digest(message), message=message)
        self._request = (self.session.new_uuid(), len(self._wire))
        self.line(
            "api-request",
            id=self._request[0],
            timestamp=self._stamp(),
            querySource="agent:builtin:general-purpose" if self.agent_id else "repl_main_thread",
            shapeHash=digest(shape),
            params={"model": model, "max_tokens": 32_000, "thinking": {"type": "adaptive"}},
            **({"base": base} if keep else {}),
            keep=keep,
            tail=[digest(message) for message, _, _ in self._wire[keep:]],
        )
        return self._request[0]


class SessionLog(Agent):
    """A session. With `capture`, it logs its exact requests, as recent versions do."""

    def __init__(self, name="session", *, cwd="/srv/shop", start=START, model=MODEL, capture=False, branch="main"):
        self.name, self.cwd, self.capture, self.branch = name, cwd, capture, branch
        self.version = "2.1.358" if capture else "2.1.150"
        self.relays_subagents = False
        self._ids = 0
        self.id = self.new_uuid()
        self.subagents = []
        super().__init__(self, start, model)
        self.call_log = Agent(self, start, model, "model-calls")

    def new_hex(self):
        self._ids += 1
        return hashlib.sha256(f"{self.name} {self._ids}".encode()).hexdigest()

    def new_uuid(self):
        return str(uuid.UUID(self.new_hex()[:32], version=4))

    def new_id(self, prefix):
        return f"{prefix}_01{self.new_hex()[:22]}"

    def title(self, words):
        return self.line("ai-title", aiTitle=words)

    def fork(self, name, *, after=60):
        """A new session that opens with a copy of this one's rows."""
        fork = SessionLog(name, cwd=self.cwd, start=self.now, model=self.model, capture=self.capture)
        fork.wait(after)
        fork.line("queue-operation", operation="enqueue", timestamp=fork._stamp())
        fork.records += [copy.deepcopy(row) | {"sessionId": fork.id} for row in self.records if "uuid" in row]
        for kept in ("branch", "leaf", "system", "tools", "cache_seconds", "_wire", "_unsent", "_hoisted", "_cached"):
            setattr(fork, kept, copy.copy(getattr(self, kept)))
        return fork

    def files(self) -> dict[str, bytes]:
        """Every file, by its path from the project's folder. The main log is first."""
        files, folder = {f"{self.id}.jsonl": lines(self.records)}, f"{self.id}/subagents"
        for child in self.subagents:
            files[f"{folder}/agent-{child.agent_id}.jsonl"] = lines(child.records)
            if child.meta:
                files[f"{folder}/agent-{child.agent_id}.meta.json"] = _compact(child.meta).encode()
        if self.call_log.records:
            files[f"{folder}/model-calls/calls.jsonl.record"] = lines(self.call_log.records)
        return files

    def write(self, projects: Path) -> Path:
        """Write the session into a projects folder. Returns the main log's path."""
        project = Path(projects, "".join(letter if letter.isalnum() else "-" for letter in self.cwd))
        for name, data in self.files().items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_bytes(data)
        return project / f"{self.id}.jsonl"


def lines(records) -> bytes:
    return "".join(_compact(record) + "\n" for record in records).encode(errors="backslashreplace")


def _compact(value, **options):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), **options)


def digest(value):
    return hashlib.sha256(_compact(value, sort_keys=True).encode(errors="backslashreplace")).hexdigest()


def _tokens(blocks):
    total = 0
    for block in blocks:
        content = block.get("text", block.get("content", block))
        if block.get("type") == "image":
            total += IMAGE_TOKENS
        elif isinstance(content, list):
            total += _tokens(content)
        else:
            said = content if isinstance(content, str) else _compact(content)
            total += 4 + round(len(said.encode(errors="replace")) / BYTES_PER_TOKEN)
    return total
