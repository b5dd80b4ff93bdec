"""Read one thread, record by record. No record is held once it is read, since a rollout can take gigabytes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from msgspec import Struct
from msgspec.json import Decoder

from turnlens.sources.codex.calls import ANSWER_TYPES, Calls
from turnlens.sources.codex.compaction import compact
from turnlens.sources.codex.content import Content
from turnlens.sources.codex.delegation import Delegation, Run, as_agent_message, ciphertext_of
from turnlens.sources.codex.identity import RecordIds, digest_of_event, digest_of_item, time_of
from turnlens.sources.codex.inputs import SUMMARY_TYPES, Inputs, make_prompt
from turnlens.sources.codex.nested import FINISHED_TOOLS, note_finished_tool
from turnlens.sources.codex.plan import PlanReader
from turnlens.sources.codex.rollouts import Base, Rollout, RolloutLines
from turnlens.sources.codex.timeline import Checkpoint, Timeline
from turnlens.sources.codex.tools import Tools
from turnlens.sources.common.fields import Json, count, mapping, struct_of, text, timestamp
from turnlens.transcript import (
    AttemptStatus,
    BridgeStatus,
    Category,
    Execution,
    Message,
    MessageRole,
    Problem,
    Turn,
    TurnKind,
)
from turnlens.wording import Note

_INPUT_TYPES = ("message", "agent_message", "additional_tools", *SUMMARY_TYPES)
_UNSENT_TYPES = ("ghost_snapshot", "compaction_trigger")

_IMPORTED_EXCHANGE = "external-import-turn-"  # Another agent's conversation, which Codex copied in.
_RECORD_TYPES = frozenset(
    {
        *("session_meta", "turn_context", "event_msg", "token_usage_record", "compacted"),
        *("inter_agent_communication", "inter_agent_communication_metadata", "world_state"),
    }
)

_SPEEDS: dict[str | None, str | None] = {"priority": "fast", "default": None, "auto": None, "standard": None}


class _Record(Struct, gc=False):
    timestamp: object = None
    ordinal: object = None
    type: str = ""
    payload: Json = {}
    metadata: object = None


_decode_record = Decoder(_Record).decode


class Thread:
    def __init__(self, rollouts: list[Rollout], content: Content) -> None:
        self.head = rollouts[0]
        self.meta: Json = {}
        self.title: str | None = None
        self.timeline = Timeline(Execution(self.head.thread_id), is_subagent=self.head.subagent_kind is not None)
        self.tools = Tools(self.timeline, content)
        self.calls = Calls(self.timeline, content, self.tools)
        self.plan = PlanReader(self.timeline)
        self.inputs = Inputs(self.timeline, content)
        self.delegation = Delegation()
        self.record_ids: dict[str, list[str]] = {}
        self.warnings: list[Problem] = []
        self.skipped_lines = 0
        self.unlogged_compactions = 0
        self.unknown_items: Counter[str] = Counter()
        self.exchange_ids: set[str] = set()
        self._exchanges_of_parent: Collection[str] = ()
        self._rollouts, self._content = rollouts, content
        self._ids = RecordIds(self.head.thread_id)
        self._checkpoints: dict[Base, Checkpoint] = {}
        self._logged_time: object = None
        self._is_in_referred_file = False
        self._is_reviewing = False

    def read(self, history: list[tuple[Rollout, int]], parent: Thread | None) -> None:
        """`history` holds the rollouts that this thread refers to, each with the ordinal at which it leaves it."""
        self._exchanges_of_parent = parent.exchange_ids if parent else ()
        if (history[0][0] if history else self.head).base:
            self._note_missing_history()
        self._is_in_referred_file = self.timeline.is_copying = True
        for rollout, end in history:
            self._read_file(rollout, end)
        self._is_in_referred_file = False
        self.timeline.is_copying = self.head.forked_from is not None and self.head.base is None
        self.calls.expects_old_totals = bool(self.head.forked_from or self.head.base)
        for rollout in self._rollouts:
            if rollout is not self.head:
                self._undo_to(rollout.base)
            self._read_file(rollout)
        self.calls.close(AttemptStatus.INTERRUPTED)
        self.timeline.finish()

    def _read_file(self, rollout: Rollout, end: int | None = None) -> None:
        lines, record_ids = RolloutLines(rollout.path), self.record_ids.setdefault(rollout.rollout_id, [])
        bases = {each.base for each in self._rollouts[1:] if each.base and each.base.rollout_id == rollout.rollout_id}
        awaited = sorted(bases, key=lambda base: -base.end)
        for line in lines.decoded(_decode_record):
            record = line if isinstance(line, _Record) else struct_of(_Record, line)
            ordinal = (count(record.ordinal) or 0) if awaited or end is not None else 0
            while awaited and awaited[-1].end <= ordinal:
                self._checkpoints[awaited.pop()] = self.timeline.checkpoint()
            if end is not None and ordinal >= end:
                break
            self._read_record(record)
            record_ids.append(self.timeline.record_id)
            if lines.skipped and not self.calls.notes:
                self.calls.notes = (Note("context.records_unreadable"),)
        self._checkpoints |= dict.fromkeys(awaited, self.timeline.checkpoint())
        self.skipped_lines += len(lines.skipped)
        self.warnings += lines.warnings()

    def _undo_to(self, base: Base | None) -> None:
        """An undo starts a new rollout, which continues from a point in an earlier one."""
        self.calls.close()
        self.timeline.is_copying = False
        if base and base not in self._checkpoints:
            self._note_missing_history()
        else:
            self.timeline.return_to(self._checkpoints[base] if base else Checkpoint((), []))

    def _note_missing_history(self) -> None:
        self.calls.notes = (Note("context.history_missing"),)
        self.warnings.append(Problem.of("MISSING_PARENT.history", count=1))

    def _read_record(self, record: _Record) -> None:
        timeline, payload = self.timeline, record.payload
        record_type, kind = record.type, text(payload.get("type")) or ""
        if record.timestamp != self._logged_time:  # Records come in bursts.
            self._logged_time, timeline.now = record.timestamp, timestamp(record.timestamp) or timeline.now
        self._content.count()
        if record_type == "response_item":
            digest = digest_of_item(payload)
            timeline.record_id = self._ids.next(digest)
            self._read_item(kind, payload, digest, record.metadata)
            return

        if record_type not in _RECORD_TYPES:
            self.unknown_items[record_type[:40] or "no type"] += 1
        kind = kind if record_type == "event_msg" else record_type
        if kind == "session_meta":
            self._read_header(payload)
        elif kind in ("task_started", "turn_context") and not self._is_reviewing:
            self._enter_exchange(text(payload.get("turn_id")))
        timeline.record_id = self._ids.next(digest_of_event(kind, payload))
        if kind == "item_completed":
            self._read_report(mapping(payload.get("item")), payload)
        else:
            self._read_event(kind, payload)

    def _read_header(self, meta: Json) -> None:
        thread_id = text(meta.get("id")) or self.head.thread_id
        self._ids.enter_thread(thread_id)
        if self._is_in_referred_file or (thread_id == self.head.thread_id and not self.meta):
            self.meta = {} if self._is_in_referred_file else meta
            self.calls.provider = text(meta.get("model_provider"))
            said = text(mapping(meta.get("base_instructions")).get("text"))
            if (
                said
                and not self.inputs.has_system_prompt
                and not (self.calls.system and self.calls.system.text == said)
            ):
                self.calls.system = Message.of(MessageRole.SYSTEM, Category.SYSTEM, said)

    def _enter_exchange(self, turn_id: str | None) -> None:
        """Codex calls an exchange a turn. A fork's copies end at the first exchange that is younger than the fork."""
        self.calls.close()
        if turn_id and turn_id != self.tools.exchange_id:
            self._ids.enter_exchange(turn_id)
            self.exchange_ids.add(turn_id)
            self.tools.exchange_id, self.inputs.awaits_prompt = turn_id, True
            self.timeline.last_input_at = self.timeline.now
        if self.timeline.is_copying and not self._is_in_referred_file:
            began, forked = time_of(turn_id or ""), time_of(self.head.thread_id)
            if began and forked:
                self.timeline.is_copying = began < forked
            elif turn_id and self.head.subagent_kind:  # The id has no time in it.
                self.timeline.is_copying = turn_id in self._exchanges_of_parent or turn_id.startswith(
                    _IMPORTED_EXCHANGE
                )
            elif self.tools.exchange_id is None:  # The log does not show where they end. Their keys still match.
                self.timeline.is_copying = False

    def _read_event(self, kind: str, event: Json) -> None:
        calls = self.calls
        match kind:
            case "token_count":
                calls.add_token_count(event)
                self.plan.add_limits(event)
            case "token_usage_record":
                calls.add_usage_record(event)
            case "turn_context":
                self._read_turn_context(event)
            case "thread_settings_applied":
                settings = mapping(event.get("thread_settings"))
                tier = text(settings.get("service_tier"))
                calls.speed = _SPEEDS.get(tier, tier)
                calls.provider = text(settings.get("model_provider_id")) or calls.provider
            case "task_complete":
                self._complete_exchange(event)
            case "turn_aborted":
                self._abort_exchange()
            case "compacted":
                calls.close()
                is_logged = compact(self.timeline, self.inputs, event)
                self.unlogged_compactions += not is_logged and not self.timeline.is_copying
                self._drop_repeated_system_prompt()
            case "thread_rolled_back":
                calls.close()
                self.timeline.undo_prompts(count(event.get("num_turns")) or 0)
            case "thread_name_updated" if not self.timeline.is_copying:
                self.title = text(event.get("thread_name"))
            case "raw_response_completed" if event.get("guardian") and not self.timeline.is_copying:
                self.delegation.guardian_response_ids.add(text(event.get("response_id")) or "")
            case "inter_agent_communication":
                item = as_agent_message(event)
                self._read_item("agent_message", item, digest_of_item(item), None)
            case "error":
                self._add_notice(TurnKind.NOTICE, text(event.get("message")) or "Error")
                self.plan.add_error(event)
            case _:
                self._read_report(event, event)

    def _read_report(self, report: Json, event: Json) -> None:
        """Paginated logs put these in `item_completed` events, and legacy logs give each an event of its own."""
        kind = text(report.get("type"))
        if kind in ("ExitedReviewMode", "exited_review_mode"):
            self._is_reviewing = False
        elif self._is_reviewing:
            return  # The events of a review are repeats of those in its own thread.
        elif kind in ("EnteredReviewMode", "entered_review_mode"):
            self._is_reviewing = True
            self.delegation.review_count += not self.timeline.is_copying
        elif kind in ("UserMessage", "user_message"):
            self.calls.close()
            if prompt := self.inputs.confirm_prompt():
                self._begin_run(prompt, prompt.message.text)
        elif kind in ("SubAgentActivity", "sub_agent_activity"):
            self.delegation.note_activity(report)
        elif kind in FINISHED_TOOLS and not self.timeline.is_inheriting:
            note_finished_tool(self.tools, self._content, report, event, self.timeline.now)

    def _read_turn_context(self, context: Json) -> None:
        calls = self.calls
        mode = mapping(mapping(context.get("collaboration_mode")).get("settings"))
        calls.model = text(context.get("model")) or calls.model
        calls.effort = text(context.get("effort")) or text(mode.get("reasoning_effort"))
        calls.usage_may_lead = context.get("turn_id") is None
        self.tools.never_asks = context.get("approval_policy") == "never"
        self.tools.set_truncation(mapping(context.get("truncation_policy")))
        self.timeline.last_input_at = self.timeline.now
        self._is_reviewing = False

    def _complete_exchange(self, event: Json) -> None:
        error = text(mapping(event.get("error")).get("message")) or text(event.get("error"))
        if error:
            self.calls.fail(error)
            self.plan.add_error(mapping(event.get("error")))
        self.calls.close()
        answer = text(event.get("last_agent_message"))
        status = BridgeStatus.COMPLETED if answer and not error else BridgeStatus.FAILED
        self.delegation.end_runs(status, error or answer, self.timeline.now)
        self._is_reviewing = False

    def _abort_exchange(self) -> None:
        self.calls.close(AttemptStatus.CANCELLED)
        self.delegation.end_runs(BridgeStatus.CANCELLED, None, self.timeline.now)
        self._is_reviewing = False
        if not (self.timeline.last and self.timeline.last.kind is TurnKind.INTERRUPTION):
            self._add_notice(TurnKind.INTERRUPTION, "Interrupted.")

    def _add_notice(self, kind: TurnKind, said: str) -> None:
        self.timeline.add(kind, Message.of(MessageRole.SYSTEM, Category.INJECTED, said))

    def _read_item(self, kind: str, item: Json, digest: str, metadata: object) -> None:
        last = self.timeline.last
        repeats_a_review = last is not None and last.message.label == "user_action"
        is_prose = kind == "message" and item.get("role") == "assistant"
        if is_prose and (self.tools.exchange_id or "").startswith(_IMPORTED_EXCHANGE):
            self.inputs.settle_prompt()
            for turn in self.inputs.add(item, digest):
                turn.key = self.timeline.key_of_call  # Stores know it by that.
        elif kind in ANSWER_TYPES or (is_prose and not repeats_a_review):
            self.inputs.settle_prompt()
            self.calls.add_item(kind, item)
        elif kind.endswith("_output"):
            if use := self.tools.add_output(item, metadata):
                self.inputs.note_skill_file(use)
        elif kind in _INPUT_TYPES:
            for turn in self.inputs.add(item, digest):
                self._note_delegation(turn, item)
            self._drop_repeated_system_prompt()
        elif kind == "configuration_update":
            self.calls.effort = text(mapping(item.get("reasoning")).get("effort")) or self.calls.effort
        elif kind not in _UNSENT_TYPES:
            self.unknown_items[kind or "no type"] += 1

    def _drop_repeated_system_prompt(self) -> None:
        if self.inputs.has_system_prompt:
            self.calls.system = None

    def _note_delegation(self, turn: Turn, item: Json) -> None:
        if turn.message.label == "subagent_notification":
            self.delegation.note_notification(turn)
        elif turn.message.label == "agent_message":
            heading = turn.message.text.partition("\n")[0]
            if "FINAL_ANSWER" in heading:
                self.delegation.note_final_answer(turn, item)
            elif "NEW_TASK" in heading or (item.get("trigger_turn") is True and self.head.subagent_kind):
                make_prompt(turn)
                self.inputs.settle_prompt()
        if turn.kind is TurnKind.PROMPT:
            self._begin_run(turn, ciphertext_of(item) or turn.message.text)

    def _begin_run(self, prompt: Turn, brief: str) -> None:
        runs = self.delegation.runs
        if self.head.subagent_kind and not self.timeline.is_copying and not (runs and runs[-1].first_turn is prompt):
            runs.append(Run(prompt, brief))
