"""The rules that DSH applies to a stored log, as far as leaving events out can break them.

DSH accepts a new log that breaks them, and calls it corrupt when it next loads it.
"""

from collections import defaultdict
from collections.abc import Iterable

from shell_bridge.base.errors import BridgeError
from shell_bridge.history.log import MESSAGES, Event, Splice

_IN_A_STEP = frozenset(
    {"system/message", "developer/message", "assistant/attempt", "assistant/message", "tool/call", "step/end"}
)
_IN_A_TURN = frozenset({"request/header", "request/context", "tool/result", "step/start", "turn/end"})
_START = -1


class _Broken(Exception):
    pass


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _Broken(otherwise)


class _Surface:
    """A linked list, so that a replacement costs only as much as it replaces."""

    def __init__(self) -> None:
        self._after: dict[int, int | None] = {_START: None}
        self._before: dict[int, int] = {}
        self._last = _START

    def append(self, seq: int) -> None:
        self._link(self._last, seq, None)

    def replace(self, first: int, last: int, seq: int) -> list[int]:
        _require(first in self._before, "replaces a message that the model no longer sees")
        before, span = self._before[first], [first]
        while span[-1] != last:
            following = self._after[span[-1]]
            if following is None:
                raise _Broken("replaces a range that has no end")
            span.append(following)
        after = self._after[last]
        for each in span:
            del self._before[each], self._after[each]
        self._link(before, seq, after)
        return span

    def members(self) -> Iterable[int]:
        return self._before.keys()

    def _link(self, before: int, seq: int, after: int | None) -> None:
        self._after[before], self._before[seq], self._after[seq] = seq, before, after
        if after is None:
            self._last = seq
        else:
            self._before[after] = seq


class _Reader:
    def __init__(self) -> None:
        self.surface = _Surface()
        self._seen: set[int] = set()
        self._turn = self._step = 0
        self._in_turn = self._in_step = False
        self._open_calls: set[str] = set()
        self._compaction: str | None = None
        self._commands: set[str | None] = set()
        self._queues: defaultdict[str, list[str]] = defaultdict(list)

    def read(self, seq: int, event: Event) -> None:
        _require(self._seen.issuperset(event.cites), "names an event that is not there")
        if event.type in _IN_A_STEP or (event.type == "tool/result" and event.is_appended):
            here = (event.turn, event.step) == (self._turn, self._step)
            _require(self._in_step and here, "is outside its step")
        elif event.type in _IN_A_TURN:
            _require(self._in_turn, "is outside a turn")
        if event.replaces:
            span = self.surface.replace(*event.replaces, seq)
            _require(set(span) <= set(event.cites), "replaces a message that it does not name")
        elif event.type in MESSAGES:
            self.surface.append(seq)
        if event.splice:
            self._splice(event.splice)
        self._follow(event)
        self._seen.add(seq)

    def finish(self) -> None:
        _require(not self._in_turn, "leaves a turn open")
        _require(self._compaction is None, "leaves a compaction open")
        _require(not any(self._queues.values()), "leaves a message queued, which would run again")

    def _splice(self, splice: Splice) -> None:
        queue, end = self._queues[splice.queue], splice.start + splice.removed
        _require(0 <= splice.start <= end <= len(queue), "reaches beyond its queue")
        queue[splice.start : end] = splice.inserted

    def _follow(self, event: Event) -> None:
        match event.type:
            case "turn/start":
                _require(not self._in_turn and event.turn == self._turn + 1, "is not the next turn")
                self._in_turn, self._turn, self._step = True, self._turn + 1, 0
            case "turn/end":
                _require(not self._in_step and event.turn == self._turn, "does not end the open turn")
                self._in_turn = False
            case "step/start":
                follows = (event.turn, event.step) == (self._turn, self._step + 1)
                _require(not self._in_step and follows, "is not the next step")
                self._in_step, self._step = True, self._step + 1
            case "step/end":
                _require(not self._open_calls, "leaves a tool call without its result")
                self._in_step = False
            case "assistant/message":
                self._open_calls.update(event.calls)
            case "tool/call":
                _require(self._open_calls.issuperset(event.calls), "is a call that no message makes")
            case "tool/result" if event.is_appended:
                _require(self._open_calls.issuperset(event.calls), "answers no tool call")
                self._open_calls.difference_update(event.calls)
            case "command/run":
                self._commands.add(event.group)
            case "command/done":
                _require(event.group in self._commands, "ends a command that never ran")
            case "compaction/start":
                _require(self._compaction is None, "overlaps another compaction")
                self._compaction = event.group
            case "compaction/summary":
                _require(event.group == self._compaction, "belongs to no compaction")
            case "compaction/end":
                _require(event.group == self._compaction, "ends no compaction")
                self._compaction = None
            case "session/end-seed":  # written as a session loads, after a kill too
                self._compaction = None


def validate(events: Iterable[tuple[int, Event]]) -> list[int]:
    """Takes numbered events, and returns the numbers of the messages that the model would be sent."""
    reader, subject = _Reader(), None
    try:
        for subject in events:
            reader.read(*subject)
        subject = None
        reader.finish()
    except _Broken as broken:
        what = f"event {subject[0]} ({subject[1].type})" if subject else "it"
        message = f"The new log would be invalid: {what} {broken}. The session is unchanged."
        raise BridgeError("invalid_log", message) from None
    return list(reader.surface.members())
