"""What the three kinds of side conversation have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple

from shell_bridge.base.clock import Clock
from shell_bridge.base.errors import BridgeError
from shell_bridge.conversations import limits
from shell_bridge.conversations.host import ForkKind, Host, Model, Status
from shell_bridge.conversations.transcript import Append, Entry, Splice, Transcript
from shell_bridge.protocol.messages import Message
from shell_bridge.settings.schema import Settings

TITLE_CHARS = 120

Kind = Literal["chat"] | ForkKind


class Heading(Message, frozen=True, tag="heading"):
    title: str
    status: Status
    model: Model
    takes_questions: bool


Patch = Heading | Splice | Append


class Picture(Message, frozen=True):
    """A whole conversation, as a page holds it."""

    id: str
    kind: Kind
    session: str
    passage: str
    heading: Heading
    entries: list[Entry]


class Surroundings(NamedTuple):
    host: Host
    clock: Clock
    changed: Callable[["Conversation", Patch], None]


class Conversation(ABC):
    passage = ""
    page: str | None = None
    """The one page that sees it, and with which it ends. None: every page sees it."""

    def __init__(self, around: Surroundings, identity: str, kind: Kind, session: str, model: Model) -> None:
        self.id = identity
        self.kind = kind
        self.session = session
        self.model = model
        self.status: Status = "idle"
        self.transcript = Transcript(lambda patch: around.changed(self, patch))
        self._host, self._clock, self._changed = around
        self._active_at = self._clock()
        self._sending = False

    @property
    def takes_questions(self) -> bool:
        return True

    @property
    def heading(self) -> Heading:
        first = self.passage or next((entry.text for entry in self.transcript.entries), "")
        title = " ".join(first[: 2 * TITLE_CHARS].split())
        return Heading(title[:TITLE_CHARS], self.status, self.model, self.takes_questions)

    @property
    def picture(self) -> Picture:
        return Picture(self.id, self.kind, self.session, self.passage, self.heading, self.transcript.entries)

    def choose(self, model: Model) -> None:
        """A reply under way keeps the model that it began with."""
        self.model = model
        self._become(self.status)

    async def send(self, question: str) -> None:
        """Returns once the reply has begun. After a refusal nothing has changed."""
        if self._sending or self.status != "idle":
            raise BridgeError("busy", "A reply is under way. Wait for it, or stop it.")
        if not self.takes_questions:
            raise BridgeError("answered", "/btw gives one answer. Use /side for a conversation.")
        if not question.strip():
            raise BridgeError("no_question", "Write a question first.")
        limits.QUESTION_CHARS.check(len(question))
        self._sending = True
        self._active_at = self._clock()
        try:
            await self._ask(question)
        finally:
            self._sending = False

    @abstractmethod
    async def stop(self) -> None:
        """Ends the reply under way, and keeps what there is of it."""

    @abstractmethod
    async def discard(self) -> None: ...

    @abstractmethod
    def deadline(self, settings: Settings) -> float | None:
        """When, on the clock, it expires or its reply times out."""

    @abstractmethod
    async def _ask(self, question: str) -> None: ...

    def _become(self, status: Status) -> None:
        self.status = status
        self._active_at = self._clock()
        self._changed(self, self.heading)
