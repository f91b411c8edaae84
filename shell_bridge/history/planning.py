"""Which events make up the session that takes the place of an edited one. Pure functions of the log."""

from collections import defaultdict

from shell_bridge.base.errors import BridgeError
from shell_bridge.history.inbox import queued_ids, rewrite_queues
from shell_bridge.history.log import Event, Log, Plan, Splice, planned
from shell_bridge.history.validation import validate

_BOOKKEEPING = frozenset(
    {
        "session/title-llm-request",
        "session-log-deepseek/delivery-accepted",
        "feedback/message-put",
        "feedback/message-delete",
    }
)
"""About the source itself, and meaningless in another session."""

_REPLY = frozenset(
    {
        "assistant/attempt",
        "assistant/message",
        "tool/call",
        "tool/result",
        "tool/ptc-dispatch-start",
        "tool/ptc-dispatch",
        "approval/asked",
        "approval/decided",
        "hook/invoked",
        "hook/result",
        "todo/write",
        "deliverables/presented",
        "web/deepseek-search-llm-request",
        "subagent/catalog",
        "job/registered",
        "tool-workflow/run-start",
    }
)
"""What a step records of the model's reply and of its tool calls."""

_DRAWN_FROM_A_PROMPT = frozenset({"skill-invocation", "session-reference"})
_GROUP_OPENERS = frozenset({"command/run", "compaction/start", "job/registered", "tool-workflow/run-start"})
_INSTRUCTIONS = frozenset({"system/message", "developer/message"})


def plan_edit(log: Log, target: int) -> Plan:
    """Keeps what came before the step that read the prompt at `target`, and the title and settings."""
    if not _event_at(log, target).is_prompt:
        raise BridgeError("not_a_message", "Only a message that you sent can be edited.")
    step = _step_around(log, target)
    opening = log[step.start]
    mid_turn = opening.step != 1
    cut = step.start if mid_turn else _last_before(log, step.start, "turn/start")
    dropped = {seq for seq in range(cut, len(log)) if log[seq].type != "session/title"}
    queued = queued_ids(log)
    plan = Plan(
        *_survivors(log, _with_dependants(log, dropped | _commands_repeating(log, target), whole_before=cut)),
        resend=[seq for seq in range(step.start, target) if log[seq].id in queued],
        close_turn=opening.turn if mid_turn else None,
    )
    validate(planned(log, plan))
    return plan


def plan_deletion(log: Log, target: int) -> Plan:
    """Keeps all but the message at `target`, or whose tool call is there, and what cannot stay without it."""
    event = _event_at(log, target)
    if event.is_prompt:
        dropped = _prompt_and_context(log, target)
    elif event.type in ("assistant/message", "tool/call", "tool/result") and event.replaces is None:
        # A replacement in this step is the pruned form of an earlier step's result.
        dropped = {
            seq for seq in _step_around(log, target) if log[seq].type in _REPLY and not log[seq].replaces
        }
    else:
        raise BridgeError("not_a_message", "Only a message of yours or of the assistant's can be deleted.")
    _refuse_if_running(log)
    dropped |= {seq for seq in range(min(dropped), len(log)) if log[seq].opaque}
    dropped = _with_dependants(log, dropped | _stranded_instructions(log, dropped))
    removed = sorted(seq for seq in dropped if _is_shown(log[seq]))
    plan = Plan(*_survivors(log, dropped), removed=removed)
    surface = validate(planned(log, plan))
    if any(log[seq].replaces for seq in removed):
        _refuse_if_too_long(log, surface)
    return plan


def _event_at(log: Log, seq: int) -> Event:
    if not 0 <= seq < len(log):
        raise BridgeError("not_a_message", "That message is not in this session. Reload the page.")
    return log[seq]


def _last_before(log: Log, seq: int, *types: str) -> int:
    return next((each for each in range(seq, -1, -1) if log[each].type in types), 0)


def _step_around(log: Log, seq: int) -> range:
    start = _last_before(log, seq, "step/start", "step/end")
    if log[start].type != "step/start":
        raise BridgeError("not_a_message", "That message belongs to no turn, so it cannot be rewritten.")
    return range(start, next((end for end in range(seq, len(log)) if log[end].type == "step/end"), len(log)))


def _prompt_and_context(log: Log, target: int) -> set[int]:
    step = _step_around(log, target)
    dropped = {target} | _commands_repeating(log, target)
    if sum(log[seq].is_prompt for seq in step) == 1:  # otherwise there is no telling whose context it is
        dropped |= {seq for seq in step if log[seq].source in _DRAWN_FROM_A_PROMPT}
    return dropped


def _commands_repeating(log: Log, target: int) -> set[int]:
    """`/plan <text>` logs the text once as arguments, and then as a prompt."""
    return set([seq for seq in range(target) if log[seq].repeats_target][-1:])


def _stranded_instructions(log: Log, dropped: set[int]) -> set[int]:
    """Changes of system prompt or tools left between two replies, where DeepSeek's adapter refuses them.

    DSH states the current prompt and tools again by itself.
    """
    stranded: set[int] = set()
    waiting: list[int] = []
    after_reply = False
    for seq, event in enumerate(log):
        if seq in dropped or not event.is_appended:
            continue
        if event.type in _INSTRUCTIONS:
            waiting.append(seq)
        elif event.type == "assistant/message":
            stranded.update(waiting if after_reply else ())
            waiting, after_reply = [], True
        else:
            after_reply = False
    return stranded


def _with_dependants(log: Log, dropped: set[int], *, whole_before: int | None = None) -> set[int]:
    """Adds whatever names a dropped event or shares its group, and so every summary that was made from one.

    An event from `whole_before` on takes no earlier member of its group along.
    """
    dropped = set(dropped)
    groups: defaultdict[str, list[int]] = defaultdict(list)
    doomed: set[str] = set()
    for seq, event in enumerate(log):
        if event.type == "image/offload":
            orphaned = dropped.issuperset(event.cites)
        else:
            orphaned = not dropped.isdisjoint(event.cites)
        if orphaned or event.type in _BOOKKEEPING:
            dropped.add(seq)
        if event.group is None or (whole_before is not None and seq >= whole_before):
            continue
        if event.type in _GROUP_OPENERS:  # job ids start afresh when DSH restarts
            groups[event.group] = []
            doomed.discard(event.group)
        groups[event.group].append(seq)
        if seq in dropped or event.group in doomed:
            doomed.add(event.group)
            dropped.update(groups.pop(event.group))
    return dropped


def _survivors(log: Log, dropped: set[int]) -> tuple[list[int], dict[int, Splice]]:
    keep = (
        seq for seq, event in enumerate(log) if (seq not in dropped if event.pinned is None else event.pinned)
    )
    return rewrite_queues(log, keep)


def _is_shown(event: Event) -> bool:
    return event.type == "user/message" or (event.is_appended and event.type not in _INSTRUCTIONS)


def _refuse_if_running(log: Log) -> None:
    end = len(log) - 1
    turn = log[_last_before(log, end, "turn/start", "turn/end")]
    compaction = log[_last_before(log, end, "compaction/start", "compaction/end", "session/end-seed")]
    if turn.type == "turn/start" or compaction.type == "compaction/start":
        raise BridgeError(
            "running", "The session is still working. Stop it or let it finish, then try again."
        )


def _refuse_if_too_long(log: Log, surface: list[int]) -> None:
    """DSH compacts again by itself, but only what fits into one request."""
    context = log[_last_before(log, len(log) - 1, "request/context")]
    if context.type == "request/context" and 0 < context.tokens < sum(log[seq].tokens for seq in surface):
        raise BridgeError(
            "summarised",
            "A compaction summary may hold this message, and without the summary the conversation would "
            "not fit the model's context. Edit and restart from an earlier message instead.",
        )
