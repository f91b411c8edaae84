"""A session's log in outline, and a plan for a new one. Neither holds any text of the session's.

An event's number, its `seq`, is its index in the log. The host half makes outlines and carries out plans
(native/dsh-plugin/host/dsh/log-format.ts).
"""

from collections.abc import Iterator, Sequence

import msgspec

HUMAN = "user"
"""The `source` of a message that a person sent. DSH's own notices are user messages too."""

MESSAGES = frozenset(
    {"system/message", "developer/message", "user/message", "assistant/message", "tool/result"}
)
"""What the model is sent. Those that no later one has replaced make up the surface."""


class Splice(msgspec.Struct, frozen=True, gc=False):
    """A change to one of the queues in which messages wait for the model."""

    queue: str
    start: int
    removed: int = 0
    inserted: tuple[str, ...] = ()


class Event(msgspec.Struct, frozen=True, gc=False, omit_defaults=True, rename="camel"):
    type: str
    turn: int | None = None
    step: int | None = None
    id: str | None = None
    """Of a user message."""
    source: str | None = None
    calls: tuple[str, ...] = ()
    """The tool calls that an assistant message makes, or the one that a call or result is for."""
    cites: tuple[int, ...] = ()
    """The earlier events that this one names."""
    replaces: tuple[int, int] | None = None
    """The first and last of the messages on the surface whose place this one takes."""
    group: str | None = None
    """Shared by the events of one command, compaction, job or workflow."""
    splice: Splice | None = None
    tokens: int = 0
    """A message's estimated size, or the context window in a `request/context`."""
    pinned: bool | None = None
    """For permissions, presets and directories, the host half's verdict on whether the event is kept."""
    opaque: bool = False
    """Another plugin's record, which may hold anything."""
    repeats_target: bool = False
    """A command whose arguments are the text of the message being edited or deleted."""

    @property
    def is_appended(self) -> bool:
        return self.type in MESSAGES and self.replaces is None

    @property
    def is_prompt(self) -> bool:
        return self.type == "user/message" and self.source == HUMAN and self.replaces is None


Log = Sequence[Event]


class Plan(msgspec.Struct, frozen=True, rename="camel"):
    """Numbers are the source's throughout."""

    keep: list[int]
    splices: dict[int, Splice]
    """Kept events whose change to a queue differs from the source's."""
    removed: list[int] = []
    """The messages and summaries that a deletion takes away, for the user to confirm."""
    resend: list[int] = []
    """Messages that reached the model together with the edited one, and go in again before it."""
    close_turn: int | None = None
    """The turn that the cut leaves open."""


def planned(log: Log, plan: Plan) -> Iterator[tuple[int, Event]]:
    """The new log. An `image/offload` keeps only those of its targets that are left."""
    kept = set(plan.keep)
    for seq in plan.keep:
        event = log[seq]
        if splice := plan.splices.get(seq):
            event = msgspec.structs.replace(event, splice=splice)
        elif event.type == "image/offload":
            event = msgspec.structs.replace(event, cites=tuple(each for each in event.cites if each in kept))
        yield seq, event
    if plan.close_turn is not None:
        yield len(log), Event("turn/end", turn=plan.close_turn)
