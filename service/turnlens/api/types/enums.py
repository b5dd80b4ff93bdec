"""The enums of the inner layers, as the schema describes them."""

from turnlens import transcript
from turnlens.analysis import graph
from turnlens.analysis.certainty import PriceSource
from turnlens.api.fields import describe_enum
from turnlens.ingest.importing.receipt import Outcome
from turnlens.store.read.calendar import Interval
from turnlens.store.read.usage import Grouping
from turnlens.subjects import Access, SubjectKind

describe_enum(
    transcript.Source,
    "The agent that wrote a log.",
    **{source.name: f"On the command line, `{source}`." for source in transcript.Source},
)
describe_enum(
    graph.Status,
    "How a session or an execution stands at the end of its log.",
    "RunStatus",
    RUNNING="In the middle of an exchange, and active in the last ten minutes.",
    COMPLETED="The model gave its answer. The person may yet go on.",
    FAILED="The last model call failed, or the subagent's dispatch did.",
    INTERRUPTED="The person stopped it.",
    UNFINISHED="The log ends in the middle of an exchange, and has been quiet since.",
)
describe_enum(
    transcript.TurnRole,
    "Who a turn comes from.",
    USER="What the agent was asked: a typed or queued prompt, a slash command that reaches the model, or a brief.",
    ASSISTANT="One model call, or one that finally failed.",
    SYSTEM="The rest: see `kind`.",
)
describe_enum(
    transcript.TurnKind,
    "What a turn is, more finely than its role.",
    PROMPT="A USER turn.",
    MODEL_CALL="An ASSISTANT turn.",
    CONTEXT="Text that the agent injected, such as a reminder or a skill's body.",
    NOTIFICATION="A background job started a model call.",
    COMPACTION="The history was replaced by a summary.",
    LOCAL_COMMAND="A command that the agent ran without calling the model.",
    INTERRUPTION="The person stopped the agent.",
    NOTICE="Anything else that the agent noted.",
    TOOL_RUN="The agent's own code called tools, with no model call.",
    ANSWER="A model's words that are no call of their own, such as a review's result. Its message's role is ASSISTANT.",
)
describe_enum(
    transcript.CallPurpose,
    "Why the model was called.",
    CONVERSATION="To do the work.",
    COMPACTION="To summarise the history.",
    HOUSEKEEPING="For the agent's own needs, such as a title or a warm-up.",
    REMAINDER="What the agent's exact total holds beyond the listed calls: their uncounted output, and unlisted calls.",
)
describe_enum(
    transcript.Provenance,
    "How a call's input is known.",
    "ContextProvenance",
    CAPTURED="The log holds the request itself.",
    RECONSTRUCTED="Rebuilt from the history by the agent's known rules. It is not exact.",
    PARTIAL="Rebuilt, and some of the history is missing.",
)
describe_enum(
    transcript.MessageRole,
    "The role in which a message was sent.",
    SYSTEM="A system prompt or instruction.",
    USER="A prompt, or context injected as one.",
    ASSISTANT="An earlier answer.",
    TOOL_RESULT="One tool's output.",
)
describe_enum(
    transcript.Category,
    "What tokens and money are attributed to.",
    SYSTEM="The system prompt, where it is logged.",
    TOOL_SCHEMAS="The definitions of the tools, where they are logged.",
    USER="Prompts and briefs.",
    ASSISTANT="Earlier answers and their tool arguments, sent again as input.",
    TOOL_RESULT="Tool output.",
    SKILL="The bodies of skills.",
    INJECTED="Reminders, attachments and other text that the agent added.",
    SUMMARY="What a compaction left in place of the history.",
    REASONING="Earlier reasoning, sent again as input.",
    UNLOGGED="The reported prompt less everything in the log, so the system prompt, tools and any missing history. "
    "It is negative where the estimates run over.",
    OUTPUT="Generating the answers. Only in costs.",
    FEES="Charges for each request, such as web searches. Only in costs.",
)
describe_enum(
    transcript.ContentState,
    "Whether a text can be read.",
    AVAILABLE="It is whole.",
    TRUNCATED="Only part of it was kept, by the agent or by the limit on a message's size.",
    REDACTED="The agent blanked it before logging it.",
    ENCRYPTED="Only the provider can read it, or part of it.",
    NOT_CAPTURED="It was never logged, or the session was imported as metadata only.",
    EVICTED="It was removed to save space. If turnlens removed it, importing the log again restores it.",
)
describe_enum(
    transcript.PartKind,
    "What a part of a message is.",
    "MessagePartKind",
    TEXT="Prose or tool output.",
    REASONING="The model's reasoning. It is empty where the log kept only a signature.",
    TOOL_USE="A tool call: `name` is the tool, `text` its arguments as JSON.",
    TOOL_SCHEMA="A tool's definition: `name` is the tool, `text` JSON.",
    IMAGE="An image: `name` is its media type.",
    ENCRYPTED="Text that only the provider can read: `name` is the length of its ciphertext.",
)
describe_enum(
    transcript.AttemptStatus,
    "How one attempt at a call ended.",
    SUCCEEDED="It was answered.",
    FAILED="It was refused, or broke off.",
    CANCELLED="The person or the agent stopped it.",
    INTERRUPTED="It was sent, and the log never says how it ended.",
)
describe_enum(
    transcript.ToolCallState,
    "What the model was told of a tool call. `ToolOutcome` says what happened.",
    OK="It returned a result.",
    ERROR="The model was told that it failed.",
    UNFINISHED="The log has no result for it.",
)
describe_enum(
    graph.ToolOutcome,
    "How a tool call ended, by one rule for every source. A script takes on the failure or refusal of a tool it ran.",
    SUCCEEDED="It did its work.",
    FAILED="The model was told of an error, its command's exit code is not 0, or its subagent failed.",
    REFUSED="The person said no, or stopped it. That is no failure.",
    UNFINISHED="The log has no result for it.",
)
describe_enum(
    transcript.ToolErrorKind,
    "Why a tool call failed: as logged, or else read from the wording of its message.",
    TIMEOUT="It ran out of time.",
    PERMISSION="The person, a rule or the system refused it.",
    FORMAT="Its arguments or its name were invalid.",
    SERVER="A server behind it failed.",
    OTHER="Anything else, such as a command's non-zero exit.",
)
describe_enum(
    transcript.SkillEventType,
    "What happened to a skill.",
    INVOKE="The model or the person asked for it.",
    LOAD="Its body entered the context.",
    UNLOAD="Its body left the context.",
)
describe_enum(
    transcript.SkillTrigger,
    "Who asked for a skill.",
    MODEL="The model, by a tool call.",
    USER="The person, by a command.",
    AGENT="The agent's own code, by itself.",
    COMPACTION="A compaction. On a LOAD, the agent sent an earlier body again, which is no new use.",
)
describe_enum(
    transcript.BridgeStatus,
    "How a dispatch stands.",
    DISPATCHED="Neither a trace nor an answer is in the log.",
    RUNNING="There is a trace, and no answer yet.",
    COMPLETED="The subagent answered.",
    FAILED="It was refused, or ended in an error.",
    CANCELLED="It was stopped.",
    TIMEOUT="It ran out of time.",
)
describe_enum(
    PriceSource,
    "Where a call's price came from.",
    PRICE_FILE="The user's price file.",
    LOG="The agent's own figure.",
    LIST="The provider's list price on the day of the call.",
    ASSUMED="A list price, with a region or a service tier that the log or the list leaves open.",
    ESTIMATE="No list has the model, so its rates were estimated from the agent's own total for the session.",
)
describe_enum(
    graph.RebuildCause,
    "The likely reason that a cached prefix was paid for again.",
    "CacheRebuildCause",
    IDLE="More than the cache's lifetime passed since the previous call.",
    MODEL_SWITCH="Each model has a cache of its own.",
    SYSTEM_CHANGED="The system prompt changed.",
    TOOLS_CHANGED="The tools changed.",
    HISTORY_EDITED="Earlier messages were dropped or altered.",
    UNKNOWN="The log shows no reason.",
    INSTRUCTIONS_CHANGED="The instructions that open the conversation, such as CLAUDE.md, changed.",
    SETTINGS_CHANGED="The speed or the effort changed, or thinking was turned on or off.",
    REASONING_DROPPED="The model drops earlier reasoning at each prompt, so what followed it moved.",
    TOO_MUCH_ADDED="One step added more blocks than the provider looks back over for a cached prefix.",
)
describe_enum(
    graph.RebuildPlace,
    "Where the part of a prompt that was read from the cache ended.",
    "CacheRebuildPlace",
    TOOLS="In the tools, which come first. Where they are not logged, this means that nothing was read.",
    STARTUP="In the rest of start-up. Where start-up is not logged, this can include the tools.",
    EARLIER_HISTORY="In what a partial log lacks: earlier history, and perhaps start-up.",
    MESSAGE="At a message of the conversation.",
)
describe_enum(
    Grouping,
    "What totals can be grouped by.",
    "BreakdownBy",
    MODEL="The model of each call. A prompt or a system event counts with the call that follows it.",
    PROJECT="The folder that the agent worked in.",
    DAY="The day of each turn, as YYYY-MM-DD.",
    USER="The name given at import.",
    SOURCE="The agent, as a `Source`.",
    SUBAGENT_TYPE="The type of the subagent. The null key is the main agents.",
    WEEK="The week of each turn, as its Monday in YYYY-MM-DD.",
    MONTH="The month of each turn, as its first day in YYYY-MM-DD.",
    HOUR="The hour of each turn, as its start with the zone's offset: 2026-03-01T14:00+01:00.",
    REPOSITORY="The session's `repository`, so checkouts and worktrees count together.",
    BRANCH="The branch of each turn. Branches of one name count together, in any repository.",
    PULL_REQUEST="The URL of the pull request that was linked from a turn's branch, in any session of its repository.",
    PROMPT_SIZE="The size of each call's prompt, in bands such as `50k-100k`. A band includes its upper end.",
)
describe_enum(
    Outcome,
    "What an import did with a session or a file.",
    "ImportOutcome",
    FAILED="It could not be imported. What was stored is untouched.",
    IMPORTED="It was new to the store.",
    UPDATED="It replaced the stored copy.",
    UNCHANGED="The store already had it.",
    IGNORED="It holds no session, or none that was chosen.",
)
describe_enum(
    SubjectKind,
    "What a part of a bill can belong to.",
    FILE="The arguments and results of tools that read, write or edit it, and attached copies of it.",
    COMMAND="The arguments and results of shell calls, by program and subcommand.",
    WEB="Fetches by host, and searches.",
    MCP_SERVER="Its schemas and listings, and its calls' arguments and results.",
    TOOL="Any other tool's arguments and results.",
    SUBAGENT="Briefs and answers, as the parent carries them. The subagent's own calls have their own subjects.",
    SKILL="Every copy of its body.",
    INSTRUCTIONS="CLAUDE.md, AGENTS.md, GEMINI.md, rules and memory files.",
    STARTUP="The rest of what an agent is sent before its first prompt.",
    CONVERSATION="Prompts, answers, reasoning, summaries and reminders.",
    EARLIER_HISTORY="History that the log lacks.",
    OUTPUT="Generating the answers.",
    FEES="Web searches that the provider ran.",
    UNEXPLAINED="What is left. It can be negative.",
    HOOK="A hook, by its event and command. It takes time, and is on no bill.",
)
describe_enum(
    graph.Timing,
    "How a tool call's running is told from its waiting for a person.",
    LOGGED="The log says when it began to run.",
    INFERRED="It was too brief for a person to answer, or nobody could be asked, or it cannot have run for longer.",
    UNCLEAR="Some of it was running or waiting.",
)
describe_enum(
    Access,
    "What a tool call does with its subjects.",
    READ="It reads a file.",
    WRITE="It writes a whole file.",
    EDIT="It changes a part of a file.",
    RUN="It runs a command.",
)
describe_enum(Interval, "A length of time in a calendar.", DAY="A day.", WEEK="A week from Monday.", MONTH="A month.")
