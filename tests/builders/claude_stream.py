"""What `claude -p --output-format stream-json` would print for a session."""

import json

from tests.builders.claude_code import SessionLog, agent, lines, skill, tool

_TOTALS = {
    "inputTokens": "input_tokens",
    "outputTokens": "output_tokens",
    "cacheReadInputTokens": "cache_read_input_tokens",
    "cacheCreationInputTokens": "cache_creation_input_tokens",
}


def job(name="job", *, with_subagent=True):
    def look(helper):
        helper.call("Reading.", tool("Read", "DAYS = 14", file_path="/srv/shop/refunds.py"))
        helper.call("Refunds take 14 days.")

    log = SessionLog(name)
    log.prompt("Check the refunds.")
    log.call("Loading.", skill("audit", "Look at every price."))
    if with_subagent:
        log.call("Asking.", agent("Look at refunds.", look))
    log.call("All is well, and nothing needs to change.")
    return log


def printed(log):
    """The lines, with `result` last. As in the real thing, output counts are 1 and a subagent's text is left out."""
    files = log.files()
    common = {"session_id": log.id}
    out = [{"type": "system", "subtype": "init", "cwd": "/srv/shop", "uuid": log.new_uuid(), **common}]
    answers = {}
    for name, content in files.items():
        if not name.endswith(".jsonl"):
            continue
        meta = files.get(name.replace(".jsonl", ".meta.json"))
        parent = json.loads(meta)["toolUseId"] if meta else None
        for record in map(json.loads, content.splitlines()):
            if record["type"] not in ("user", "assistant") or not (parent or record["parentUuid"]):
                continue
            message = record["message"]
            if record["type"] == "assistant":
                answers[message["id"]] = message
                if parent and message["content"][0]["type"] == "text":
                    continue
                message = message | {"stop_reason": None, "usage": message["usage"] | {"output_tokens": 1}}
            line = {key: record[key] for key in ("type", "uuid", "timestamp")} | {"message": message}
            out.append(line | common | {"parent_tool_use_id": parent, "isSynthetic": record.get("isMeta", False)})
    totals = {}
    for message in answers.values():
        total = totals.setdefault(message["model"], dict.fromkeys(_TOTALS, 0) | {"costUSD": 0.01})
        for name, logged in _TOTALS.items():
            total[name] += message["usage"][logged]
    return [*out, {"type": "result", "subtype": "success", "uuid": log.new_uuid(), "modelUsage": totals, **common}]


def write(records, file):
    file.write_bytes(lines(records))
    return file
