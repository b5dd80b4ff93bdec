"""Write ATIF trajectories. `python -m tests.builders.atif` writes the one in examples/ again."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

START = datetime(2026, 3, 9, 10, 0, tzinfo=UTC)


def tool(name, result="Done.", *, refs=(), error=False, **arguments):
    """A tool call with its result. `refs` are subagents: each a `Trajectory` or the path of a file."""
    return {"name": name, "arguments": arguments, "result": result, "refs": refs, "error": error}


class Trajectory:
    def __init__(self, session_id="run-1", agent="some-agent", model="anthropic/claude-sonnet-4-5", **fields):
        self.id, self.seconds = session_id, 0
        self.json = {
            "schema_version": "ATIF-v1.7",
            "session_id": session_id,
            "agent": {"name": agent, "version": "1.0.0", "model_name": model},
            "steps": [],
        } | fields

    def step(self, source, message, **fields):
        self.seconds += 4
        steps = self.json["steps"]
        time = (START + timedelta(seconds=self.seconds)).isoformat()
        steps.append({"step_id": len(steps) + 1, "timestamp": time, "source": source, "message": message} | fields)
        return self

    def system(self, message, **fields):
        return self.step("system", message, **fields)

    def user(self, message="Go.", **fields):
        return self.step("user", message, **fields)

    def agent(self, message="Done.", *tools, prompt=1000, completion=50, cached=0, details=None, **fields):
        metrics = {"prompt_tokens": prompt, "completion_tokens": completion, "cached_tokens": cached}
        step = {"metrics": metrics | ({"extra": details} if details else {})}
        for number, each in enumerate(tools):
            call_id = f"call_{len(self.json['steps'])}_{number}"
            call = {"tool_call_id": call_id, "function_name": each["name"], "arguments": each["arguments"]}
            result = {"source_call_id": call_id, "content": each["result"]}
            if each["refs"]:
                result["subagent_trajectory_ref"] = [self._reference(ref) for ref in each["refs"]]
            if each["error"]:
                result["extra"] = {"is_error": True}
            step.setdefault("tool_calls", []).append(call)
            step.setdefault("observation", {"results": []})["results"].append(result)
        return self.step("agent", message, **step | fields)

    def compact(self, summary):
        extra = {"context_management": {"type": "compaction", "boundary": "replace"}}
        return self.system("Context compacted.", observation={"results": [{"content": summary}]}, extra=extra)

    def _reference(self, subagent):
        if isinstance(subagent, str):
            return {"trajectory_path": subagent}
        children = self.json.setdefault("subagent_trajectories", [])
        subagent.json["trajectory_id"] = f"{subagent.id}-child-{len(children)}"
        children.append(subagent.json)
        return {"trajectory_id": subagent.json["trajectory_id"]}

    def write(self, folder, name="trajectory.json"):
        file = Path(folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(self.json, indent=2) + "\n", "utf-8")
        return file


def example():
    code = "def sync(client):\n    while True:\n        try:\n            return client.push()\n"
    code += "        except SyncError:\n            time.sleep(1)\n"
    scout = Trajectory("stock-sync-trial", "scout", "anthropic/claude-haiku-4-5")
    scout.seconds = 16
    scout.user("Find who calls sync().")
    search = tool("execute_bash", "jobs/nightly.py:14:    sync(client)", command="grep -rn 'sync(' jobs")
    scout.agent("Searching.", search, prompt=900, completion=40)
    scout.agent("Only jobs/nightly.py calls it.", prompt=975, completion=12)

    run = Trajectory("stock-sync-trial", "openhands")
    run.json["agent"]["extra"] = {"cwd": "/srv/projects/stockroom"}
    run.system("You are a careful software engineer. Change as little as you can, and run the tests.")
    run.user("Stop the stock sync from retrying forever")
    view = tool("str_replace_editor", code, command="view", path="stock/sync.py")
    run.agent("I will read the loop first.", view, prompt=2400, completion=45)
    ask = tool("delegate", "Only jobs/nightly.py calls it.", refs=[scout], description="Find the callers")
    run.agent("It has no limit. Who relies on that?", ask, prompt=2510, cached=2400, completion=40)
    run.seconds += 12
    change = {"old_str": "while True:", "new_str": "for _ in range(5):"}
    edit = tool("str_replace_editor", "Edited.", command="str_replace", path="stock/sync.py", **change)
    run.agent("Five tries are enough for a nightly job.", edit, prompt=2580, cached=2510, completion=70)
    run.compact("sync() in stock/sync.py now stops after five tries. The tests have not been run.")
    run.agent("Now the tests.", tool("execute_bash", "8 passed", command="pytest -q"), prompt=2420, cached=2380)
    run.agent("The sync now stops after five tries, and the tests pass.", prompt=2490, cached=2420, completion=18)
    return run


if __name__ == "__main__":
    example().write(Path(__file__).parents[2] / "examples" / "atif")
