"""Writes Kun's real formats.

    thread = Thread("thr_cart", capture=True)
    thread.user("Why is the total wrong?")
    thread.assistant("Reading.", tools=[Tool("read", {"path": "cart.py"}, {"content": "..."})], retries=[503])
    thread.assistant("Tax is missing.", usage=spend(1500, 20, cached=1152))
    thread.write(folder)  # The data folder. Threads may share one.

`layout` is "trajectory", or "legacy" for the older one, which has request records only when capture is on.
Items, events and records are plain dictionaries, which a test may edit before writing. Where no usage is given, it
follows from the text, as it would with a provider that caches every prompt.
"""

import base64
import copy
import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

import brotli

START = 1_780_000_000_000
TRAJECTORY = "observability/trajectory"
INJECTED = ("model_context", "goal_context", "interruption_note")


def iso(ms):
    return datetime.fromtimestamp(ms / 1000, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def encoded(name):
    return base64.urlsafe_b64encode(name.encode()).decode().rstrip("=")


def spend(prompt, completion, cached=0, **extra):
    return {"promptTokens": prompt, "completionTokens": completion, "cacheHitTokens": cached, "turns": 1, **extra}


def schema(name, description="A tool.", *parameters):
    shape = {"type": "object", "properties": {each: {"type": "string"} for each in parameters}}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": shape}}


def load_skill(name, instruction="Follow these steps."):
    return Tool("load_skill", {"skill_id": name}, {"skillId": name, "name": name, "instruction": instruction})


@dataclass
class Tool:
    name: str
    arguments: dict = field(default_factory=dict)
    output: object = "ok"  # None: it has not returned.
    is_error: bool = False
    ms: int = 100
    run: object = None  # Called when the tool starts; returns its output.


class Thread:
    def __init__(self, id="thr_main", *, capture=False, layout="trajectory", start=START, **info):
        self.id, self.capture, self.layout, self.now = id, capture, layout, start
        self.info = {"id": id, "title": "A thread", "workspace": "/srv/shop", "model": "deepseek-chat"}
        self.info |= {"providerId": "deepseek", "relation": "primary", "createdAt": iso(start), "turns": [], **info}
        self.system, self.tools = "You are a coding agent.", [schema("read")]
        self.items, self.children, self.run = [], [], None
        self._start_logs()

    def _start_logs(self):
        self.events, self.records = [], []
        self.bodies = {}  # The captured request of each attempt, by its id.
        self._total, self._serial, self._cached = Counter(), 0, 0

    @property
    def exchange(self):
        return self.info["turns"][-1]

    def wait(self, ms):
        self.now += ms
        return iso(self.now)

    def item(self, kind, role="system", **fields):
        item = {"id": self._id("item"), "turnId": self.exchange["id"], "threadId": self.id, "role": role}
        item |= {"status": "completed", "createdAt": self.wait(5), "kind": kind, **fields}
        self.items.append(item)
        if kind not in (*INJECTED, "compaction"):
            self.event("item_created", item=item)
        return item

    def event(self, kind, **fields):
        event = {"seq": len(self.events) + 1, "timestamp": self.wait(1), "threadId": self.id}
        self.events.append(event | {"turnId": self.exchange["id"], "kind": kind, **fields})

    def user(self, text, **fields):
        """Start an exchange."""
        turn = {"id": self._id("turn"), "status": "running", "startedAt": self.wait(1000), "activeSkillIds": []}
        self.info["turns"].append(turn)
        return self.item("user_message", "user", text=text, **fields)

    def context(self, text, *, kind="runtime-context", state="active"):
        key = f"{kind}:runtime:0"
        update = f'<kun_context_update key="{key}" kind="{kind}" state="{state}">\n{text}\n</kun_context_update>'
        return self.item("model_context", text=update, blocks=[{"key": key, "kind": kind, "state": state}])

    def skill_block(self, name, instruction="Follow these steps."):
        """Kun's own notice that a skill is in force, or with `None`, that none is any longer."""
        if name is None:
            return self.context("", kind="skill-instruction", state="inactive")
        self.exchange["activeSkillIds"].append(name)
        return self.context(f"Active Skill: {name} ({name})\n\n{instruction}", kind="skill-instruction")

    def assistant(self, text="", *, reasoning=None, tools=(), usage=None, retries=(), ending="completed", ms=1000):
        """One round; returns its last record. `ending` may be "aborted", "pending" or an HTTP status."""
        body, round_id = self.request_body(), self._id("round")
        self.event("context_snapshot", model=self.info["model"], contextWindowTokens=128_000)
        self.event("pipeline_stage", stage="pre_send")
        for number, status in enumerate(retries, 1):
            self._finish(self._attempt(body, round_id, number), status)
            self.event("model_request_retry", status=status, attempt=number, failureSummary="The server is busy.")
            self.wait(500)
        record = self._attempt(body, round_id, len(retries) + 1)
        if isinstance(ending, int):
            self.exchange.update(status="failed", error=f"Request failed with status {ending}")
            return self._finish(record, ending)
        first_token = self.wait(ms // 4)
        if self.layout == "trajectory":
            record["firstTokenAt"] = first_token
        for kind, content in (("assistant_reasoning", reasoning), ("assistant_text", text)):
            if content:
                self.item(kind, "assistant", text=content)
        self.wait(ms - ms // 4)
        if ending == "pending":
            return record
        if ending == "aborted":
            self.exchange["status"] = "aborted"
            return self._finish(record, 200, status="capture_error", decoded={"error": "request was aborted"})
        usage = usage or self._usage(body, text + (reasoning or "") + "".join(_json(each.arguments) for each in tools))
        self._finish(record, 200, decoded={"usage": usage, "stopReason": "tool_calls" if tools else "stop"})
        calls = [
            self.item("tool_call", "tool", toolName=tool.name, callId=self._id("call"), arguments=tool.arguments)
            for tool in tools
        ]
        self._total.update({name: value for name, value in usage.items() if not isinstance(value, str)})
        self.event("usage", model=self.info["model"], usage=dict(self._total))
        for tool, call in zip(tools, calls, strict=True):
            output = tool.run() if tool.run else tool.output
            self.wait(tool.ms)
            if output is not None:
                fields = {"toolName": tool.name, "callId": call["callId"], "output": output, "isError": tool.is_error}
                self.item("tool_result", "tool", **fields)
        self.exchange["status"] = "running" if tools else "completed"
        return record

    def side_call(self, suffix, usage):
        """A call that Kun makes for itself, such as for the thread's "title"."""
        record = self._attempt({"messages": [{"role": "user", "content": "Name it."}]}, self._id("round"), 1)
        return self._finish(record, 200, turnId=f"{self.exchange['id']}_{suffix}", decoded={"usage": usage})

    def compact(self, summary, *, keep=0):
        """Replace all but the last `keep` items, reordering the file and deleting the last summary as Kun does."""
        injected = [item for item in self.items if item["kind"] in INJECTED]
        rest = [item for item in self.items if item["kind"] not in (*INJECTED, "compaction")]
        replaced, kept = rest[: len(rest) - keep], rest[len(rest) - keep :]
        fields = {"summary": summary, "replacedTokens": 900, "sourceItemIds": [item["id"] for item in replaced]}
        item = self.item("compaction", **fields)
        self.event("compaction_completed", itemId=item["id"], **fields)
        self.items, self._cached = [*replaced, item, *injected, *kept], 0
        return item

    def rewind(self):
        """Take back the last exchange."""
        gone = self.info["turns"].pop()["id"]
        self.items = [item for item in self.items if item["turnId"] != gone]
        self.wait(1000)

    def child(self, id, **settings):
        settings = {"layout": self.layout, "workspace": self.info["workspace"], "model": self.info["model"]} | settings
        self.children.append(Thread(id, start=self.now, relation="side", parentThreadId=self.id, **settings))
        return self.children[-1]

    def delegate(self, child, prompt, answer, *, label="Look into it", profile="explorer", work=None, detach=False):
        """A tool that runs `child`: its prompt, whatever `work(child)` adds, then its answer."""
        arguments = {"label": label, "prompt": prompt} | ({"detach": True} if detach else {})
        arguments |= {"resumeChildId": child.id} if child.items else {}

        def run():
            child.now = self.now
            child.run = {"id": child.id, "parentThreadId": self.id, "parentTurnId": self.exchange["id"]}
            child.run |= {"label": label, "prompt": prompt, "profile": profile, "startedAt": child.wait(5)}
            child.user(prompt)
            if work:
                work(child)
            child.assistant(answer)
            report = {"status": "completed", "summary": answer, "usage": dict(child._total)}
            child.run |= report | {"launcher": "delegate_task", "updatedAt": child.wait(5)}
            if detach:
                return {"childId": child.id, "status": "running", "detached": True}
            self.now = child.now
            return {"childId": child.id, "profile": profile, **report}

        return Tool("delegate_task", arguments, run=run)

    def fork(self, id):
        """A copy as Kun makes it: the same item ids, and no events, records or subagents."""
        fork = copy.copy(self)
        fork.id, fork.children, fork.capture = id, [], False
        fork.items = [item | {"threadId": id} for item in self.items]
        fork.info = copy.deepcopy(self.info) | {"id": id, "relation": "fork", "createdAt": fork.wait(1500)}
        fork.info |= {"parentThreadId": self.id, "forkedFromThreadId": self.id}
        fork.info["forkedFromTurnCount"] = len(self.info["turns"])
        fork._start_logs()
        return fork

    def request_body(self):
        """The chat-completions request for the items so far, as Kun would capture it."""
        cuts = [index for index, item in enumerate(self.items) if item["kind"] == "compaction"]
        messages = [{"role": "system", "content": self.system}]
        for item in self.items[max(cuts, default=0) :]:
            kind = item["kind"]
            if kind in ("assistant_text", "tool_call") and messages[-1]["role"] != "assistant":
                messages.append({"role": "assistant", "content": ""})
            if kind == "user_message":
                messages.append({"role": "user", "content": item["text"]})
            elif kind in INJECTED:
                messages.append({"role": "system", "content": "[REDACTED]"})
            elif kind == "compaction":
                messages.append({"role": "system", "content": f"Summary of earlier turns:\n{item['summary']}"})
            elif kind == "assistant_text":
                messages[-1]["content"] += item["text"]
            elif kind == "tool_call":
                function = {"name": item["toolName"], "arguments": _json(item["arguments"])}
                call = {"id": item["callId"], "type": "function", "function": function}
                messages[-1].setdefault("tool_calls", []).append(call)
            elif kind == "tool_result":
                messages.append({"role": "tool", "content": _text(item["output"]), "tool_call_id": item["callId"]})
        return {"model": self.info["model"], "max_tokens": 8192, "messages": messages, "tools": self.tools}

    def write(self, folder):
        own = folder / "threads" / self.id
        info = self.info | {"updatedAt": iso(self.now)}
        _write_lines(own / "metadata.jsonl", [{"kind": "thread_metadata", "version": 1, "thread": info}])
        _write_lines(own / "messages.jsonl", self.items)
        _write_lines(own / "events.jsonl", self.events)
        if self.run:
            _write_lines(folder / "child-runs" / f"{self.id}.json", [self.run])
        if self.layout == "trajectory":
            self._write_trajectory(folder)
        elif self.bodies:
            bodies = {key: {"body": {"text": _json(body), "truncated": False}} for key, body in self.bodies.items()}
            lines = [{"request": bodies[record["id"]]} | record for record in self.records]
            _write_lines(folder / "observability" / "model-http" / f"{encoded(self.id)}.jsonl", lines)
        for child in self.children:
            child.write(folder)
        return folder

    def _write_trajectory(self, folder):
        lines = []
        for record in self.records:
            later = ("response", "decoded", "finishedAt", "firstTokenAt", "manifestId")
            lines += [{name: record[name] for name in record if name not in later} | {"status": "pending"}, record]
        _write_lines(folder / TRAJECTORY / "records" / f"{encoded(self.id)}.jsonl", lines)
        for key, body in self.bodies.items():
            rest = dict(body)
            values = [(kind, rest.pop(kind)) for kind in ("system", "tools") if kind in rest]
            values += [("message", message) for message in rest.pop("messages", None) or rest.pop("input")]
            blobs = [_write_blob(folder, kind, value) for kind, value in (*values, ("config", rest))]
            manifest = {"schemaVersion": 1, "manifestId": key, "threadId": self.id, "blobs": blobs}
            _write_lines(folder / TRAJECTORY / "manifests" / encoded(self.id) / f"{encoded(key)}.json", [manifest])

    def _id(self, prefix):
        self._serial += 1
        return f"{prefix}_{hashlib.sha256(f'{self.id}:{self._serial}'.encode()).hexdigest()[:12]}"

    def _attempt(self, body, round_id, number):
        record = {"schemaVersion": 1, "id": self._id("req"), "threadId": self.id, "turnId": self.exchange["id"]}
        record |= {"model": self.info["model"], "attempt": number, "status": "pending", "startedAt": self.wait(5)}
        record["attemptReason"] = "initial" if number == 1 else "transport_retry"
        if self.layout == "trajectory":
            record |= {"roundId": round_id, "purpose": "assistant"}
            record |= {"manifestId": record["id"]} if self.capture else {}
        if self.capture:
            self.bodies[record["id"]] = body
        self.records.append(record)
        return record

    def _finish(self, record, http_status, **fields):
        record |= {"status": "completed", "response": {"status": http_status}, "finishedAt": self.wait(20), **fields}
        return record

    def _usage(self, body, answer):
        injected = "".join(item["text"] for item in self.items if item["kind"] in INJECTED)
        prompt = _size(_json(body) + injected)
        usage = spend(prompt, _size(answer), min(self._cached, prompt) // 64 * 64)
        self._cached = prompt
        return usage


def _size(text):
    return len(text.encode(errors="replace")) * 2 // 7 + 4


def _json(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _text(value):
    return value if isinstance(value, str) else _json(value)


def _write_lines(path, lines):
    if lines:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes("".join(_json(line) + "\n" for line in lines).encode(errors="backslashreplace"))


def _write_blob(folder, kind, value):
    data = _text(value).encode(errors="backslashreplace")
    blob_id, truncated = hashlib.sha256(data).hexdigest(), len(data) > 8 * 2**20
    path = folder / TRAJECTORY / "blobs" / f"{blob_id}.br"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        kept = data[: 2**19] + b"\n...\n" + data[-(2**16) :] if truncated else data
        path.write_bytes(brotli.compress(kept, quality=5))
    return {"blobId": blob_id, "kind": kind, "codec": "br", "rawSize": len(data), "truncated": truncated}
