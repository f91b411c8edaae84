"""What the plugin's host half does for side conversations, and what it reports."""

from typing import Literal

from shell_bridge.protocol.messages import Message, Name
from shell_bridge.protocol.peer import Peer

ForkKind = Literal["side", "btw"]
Status = Literal["idle", "running", "waiting"]
Writing = Literal["answer", "reasoning"]


class Model(Message, frozen=True, omit_defaults=True):
    provider: Name
    model: Name
    reasoning_effort: Name | None = None


class Said(Message, frozen=True):
    role: Literal["user", "assistant", "tool"]
    text: str


class _Event(Message, frozen=True, tag=str.lower):
    pass


class Asked(_Event, frozen=True):
    text: str


class Began(_Event, frozen=True):
    """A request to the model. A retry has the `step` of the one that it replaces."""

    step: str


class Wrote(_Event, frozen=True):
    kind: Writing
    text: str


class Called(_Event, frozen=True):
    call: str
    name: str
    input: str


class Returned(_Event, frozen=True):
    call: str
    text: str
    failed: bool


class Failed(_Event, frozen=True):
    code: str
    message: str


class Became(_Event, frozen=True):
    status: Status


ForkEvent = Asked | Began | Wrote | Called | Returned | Failed | Became


class _FromHost(Message, frozen=True, forbid_unknown_fields=True):
    """A page cannot pass for the host half, since whatever it sends arrives with a `page`."""


class KnownFork(_FromHost, frozen=True):
    id: Name
    loaded: bool
    """False for one from before DSH last started."""
    orphaned: bool


class DshHome(_FromHost, frozen=True):
    path: Name


class KnownForks(_FromHost, frozen=True):
    forks: list[KnownFork]


class Successor(_FromHost, frozen=True):
    """Editing or deleting a message made `session`, which takes the place of `source`."""

    source: Name
    session: Name


class Recalled(_FromHost, frozen=True):
    id: Name
    kind: ForkKind
    session: Name
    model: Model
    events: list[ForkEvent]


class Happened(_FromHost, frozen=True):
    id: Name
    event: ForkEvent


class Chunk(_FromHost, frozen=True):
    id: Name
    reply: int
    event: Wrote


class Host:
    def __init__(self, peer: Peer) -> None:
        self._request = peer.request

    async def model(self, session: str, turn: int | None, preferred: Model | None) -> Model:
        """`preferred` if DSH still offers it, or else the model of that turn or, with none, the session."""
        params = {"session": session, "turn": turn, "preferred": preferred}
        return await self._request("dsh.model", params, Model)

    async def history(self, session: str, turn: int, enough_chars: int) -> list[Said]:
        """The text up to the end of `turn`. It stops early once it holds more than `enough_chars`."""
        params = {"session": session, "turn": turn, "enoughChars": enough_chars}
        return await self._request("dsh.history", params, list[Said])

    async def stream(self, chat: str, reply: int, model: Model, system: str, messages: list[Said]) -> None:
        """Sends a Chunk for each piece, and returns at the end."""
        params = {"id": chat, "reply": reply, "model": model, "system": system, "messages": messages}
        await self._request("dsh.stream", params, type(None))

    async def ask_fork(self, fork: str, session: str, model: Model, text: str) -> None:
        """Forks `session` if need be, and returns once the turn has begun."""
        params = {"id": fork, "session": session, "model": model, "text": text}
        await self._request("fork.ask", params, type(None))

    async def tell_fork(self, fork: str, order: Literal["stop", "recall", "erase"]) -> None:
        """To `recall`, the host half sends Recalled, in order with the fork's live events."""
        await self._request(f"fork.{order}", {"id": fork}, type(None))
