"""Write Gemini CLI chats as releases 0.36 (one document), 0.61 (whole lists) and 0.72 (patches) do."""

import copy
import json
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from hashlib import sha256

CONTEXT_ID = "0123456789abcdef0123456789abcdef"  # The same in every session.
SUMMARY_ACCEPTED = "Got it. Thanks for the additional context!"


@dataclass
class Tool:
    name: str
    args: dict = field(default_factory=dict)
    output: str = "ok"
    status: str = "success"
    extra: dict = field(default_factory=dict)
    child: "Chat | None" = None
    work: object = None  # Fills the child's chat.


def read(path, output="text"):
    return Tool("read_file", {"file_path": path}, output)


def shell(command, output="", exit_code=0):
    ending = f"\nExit Code: {exit_code}" if exit_code else ""
    return Tool("run_shell_command", {"command": command}, f"Output: {output}{ending}\nProcess Group PGID: 7")


def skill(name, body="Be brief."):
    return Tool("activate_skill", {"name": name}, f'<activated_skill name="{name}">\n{body}\n</activated_skill>')


def instructions(path, text):
    return f"--- Context from: {path} ---\n{text}\n--- End of Context from: {path} ---"


def spend(prompt, output=10, cached=0, thoughts=0, tool=0):
    return {"input": prompt, "output": output, "cached": cached, "thoughts": thoughts, "tool": tool}


class Chat:
    def __init__(self, name="main", release="0.72", *, project="/srv/shop", memory="", start=None, kind="main"):
        self.name, self.release, self.project, self.kind = name, release, project, kind
        self.now = self.start = start or datetime(2026, 5, 4, 9, tzinfo=UTC)
        self.model, self.count = "gemini-2.5-pro", 0
        self.id = self.new_id()
        self.records, self.children = [], []
        self.live = {}  # The agent's own list of messages, by id.
        self.sent = {}  # The parts that it sends for each.
        if kind == "main" and release != "0.36":
            folders = f"- **Workspace Directories:**\n  - {project}"
            self.add("user", [{"text": f"<session_context>\n{folders}\n{memory}\n</session_context>"}], id=CONTEXT_ID)

    def new_id(self):
        self.count += 1
        return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{self.name}/{self.count}"))

    def tick(self, seconds=1):
        self.now += timedelta(seconds=seconds)
        return self.now.isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def add(self, kind, content, *, seconds=1, write=True, **fields):
        message = {"id": self.new_id(), "timestamp": self.tick(seconds), "type": kind, "content": content} | fields
        self.live[message["id"]] = message
        if kind in ("user", "gemini"):
            self.sent[message["id"]] = content if isinstance(content, list) else [{"text": content}]
        if write:
            self.log(message)
        return message

    def log(self, record):
        self.records.append(copy.deepcopy(record))

    def user(self, text, files=None):
        if not files:
            return self.add("user", [{"text": text}], seconds=20)
        attached = [each for name, body in files.items() for each in (f"\nContent from @{name}:\n", body)]
        parts = [text, "\n--- Content from referenced files ---", *attached, "\n--- End of content ---"]
        return self.add("user", [{"text": each} for each in parts], seconds=20, displayContent=[{"text": text}])

    def answer(self, text="", *tools, thought=None, tokens=None):
        live = [self.sent.get(each, "") for each in self.live]
        prompt, output = 9000 + len(json.dumps(live)) // 4, 5 + len(text + str([each.args for each in tools])) // 4
        cached = prompt // 4096 * 4096 if any("tokens" in each for each in self.live.values()) else 0
        tokens = tokens or spend(prompt, output, cached, 120 if thought else 0)
        thoughts = [{"subject": "Planning", "description": thought}] if thought else []
        message = self.add("gemini", text, seconds=3, thoughts=thoughts, tokens=tokens, model=self.model)
        if tools:
            self.run(message, tools)
        return message

    def run(self, message, tools):
        asked = [{"id": f"{each.name}__{self.new_id()[:8]}", "name": each.name, "args": each.args} for each in tools]
        self.sent[message["id"]] += [{"functionCall": each} for each in asked]
        if self.release == "0.72":
            self.log(message | {"toolCalls": [each | {"status": "scheduled"} for each in asked]})
        for tool in tools:
            if tool.child:
                tool.child.now = tool.child.start = self.now + timedelta(seconds=1)
                tool.work(tool.child)
                self.now = tool.child.now
        results = [response(call, tool) for call, tool in zip(asked, tools, strict=True)]
        ended = self.tick()
        message["toolCalls"] = [
            call | {"result": [result], "status": tool.status, "timestamp": ended} | tool.extra
            for call, tool, result in zip(asked, tools, results, strict=True)
        ]
        self.log(message)
        if self.release != "0.36":
            self.add("user", results, seconds=0)

    def delegate(self, prompt, work, answer="Done.", *, ending="GOAL", status="success", agent="generalist"):
        child = Chat(f"{self.name}/{len(self.children)}", self.release, project=self.project, kind="subagent")
        self.children.append(child)

        def run(chat):
            chat.user(prompt)
            work(chat)

        report = f"Subagent '{agent}' finished.\nTermination Reason: {ending}\nResult:\n{answer}"
        if self.release == "0.36":
            child.id = self.id
            return Tool(agent, {"request": prompt}, report, child=child, work=run)
        if status == "cancelled":
            return Tool("invoke_agent", {"agent_name": agent, "prompt": prompt}, "Cancelled", status, {}, child, run)
        arguments = {"agent_name": agent, "prompt": prompt}
        return Tool("invoke_agent", arguments, report, status, {"agentId": child.id}, child, run)

    def type_skill(self, name):
        """`/name`, which is filed under the answer before."""
        tool, call = skill(name), {"name": "activate_skill", "args": {"name": name}}
        listed = call | {"id": f"activate_skill-1-{self.new_id()[:8]}"}
        last = next(each for each in reversed(self.live.values()) if each["type"] == "gemini")
        result = response(listed, tool)
        last["toolCalls"] = [listed | {"result": [result], "status": "success", "timestamp": self.tick()}]
        self.log(last)
        self.add("gemini", [{"functionCall": call}], tokens=None)
        self.add("user", [result])

    def change(self, updates=None, removed=()):
        """Give some messages new parts, and remove others."""
        for message_id, parts in (updates or {}).items():
            self.live[message_id]["content"] = self.sent[message_id] = parts
        for message_id in removed:
            del self.live[message_id]
        if self.release == "0.61":
            self.log({"$set": {"messages": list(self.live.values())}})
        else:
            listed = [{"id": key, "content": parts} for key, parts in (updates or {}).items()]
            self.log({"$patch": {"updates": listed, "removeIds": list(removed)}})

    def compress(self, summary, keep=0):
        old = [each for each in self.live if each != CONTEXT_ID]
        if self.release != "0.36":
            kept = [(self.live[each]["type"], self.sent[each]) for each in old[len(old) - keep :]]
            snapshot = [{"text": f"<state_snapshot>{summary}</state_snapshot>"}]
            for kind, parts in [("user", snapshot), ("gemini", [{"text": SUMMARY_ACCEPTED}]), *kept]:
                self.add(kind, parts, seconds=0, write=self.release == "0.72")
            self.change(removed=old)
        self.add("info", "")

    def rewind(self, message):
        ids = list(self.live)
        for each in ids[ids.index(message["id"]) :]:
            del self.live[each]
        self.log({"$rewindTo": message["id"]})
        self.tick()

    def file_name(self):
        return f"session-{self.start:%Y-%m-%dT%H-%M}-{self.id[:8]}.{'json' if self.release == '0.36' else 'jsonl'}"

    def data(self):
        header = {"sessionId": self.id, "projectHash": sha256(self.project.encode()).hexdigest()}
        header |= {"startTime": self.start.isoformat(), "lastUpdated": self.start.isoformat()}
        if self.release == "0.36":
            rest = {"lastUpdated": self.tick(0), "messages": list(self.live.values()), "kind": self.kind}
            return json.dumps(header | rest, indent=2).encode()
        return "".join(json.dumps(each) + "\n" for each in [header | {"kind": self.kind}, *self.records]).encode()

    def files(self):
        """Each file's bytes, by its path below the project's folder."""
        files = {f"chats/{self.file_name()}": self.data(), ".project_root": self.project.encode()}
        for child in self.children:
            name = child.file_name() if self.release == "0.36" else f"{self.id}/{child.id}.jsonl"
            files[f"chats/{name}"] = child.data()
        return files

    def write(self, folder):
        """Returns the main file."""
        for name, data in self.files().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder / "chats" / self.file_name()


def response(call, tool):
    body = {"output" if tool.status == "success" else "error": tool.output}
    return {"functionResponse": {"id": call["id"], "name": call["name"], "response": body}}


def busy(release="0.72"):
    """A chat with most of what the release can log."""
    chat = Chat(release=release, memory=instructions("/srv/shop/GEMINI.md", "Use cents."))
    chat.user("Fix the cart.", {"notes.txt": "Refunds."})
    chat.answer("Reading.", read("cart.py"), shell("pytest", "1 failed", 1), skill("notes"), thought="Hm.")
    chat.tick(60)
    chat.answer("Asking.", chat.delegate("Look.", lambda child: child.answer("Found.", read("tax.py"))))
    chat.answer("Fixed.")
    if release != "0.36":
        chat.type_skill("release")
        undone = chat.user("Try this.")
        chat.answer("Tried.")
        chat.rewind(undone)
    chat.user("And the invoice?")
    chat.answer("Reading it.", read("invoice.py"))
    chat.answer("It is fine.")
    chat.compress("Cart fixed.", keep=4)
    chat.user("Thanks.")
    chat.answer("Welcome.", tokens=spend(9050))
    return chat
