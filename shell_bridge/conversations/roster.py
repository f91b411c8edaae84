"""One DSH's open side conversations: which pages see each, when it comes forward, and when it ends."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from loguru import logger

from shell_bridge.base.clock import Clock
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn
from shell_bridge.conversations.chat import Chat
from shell_bridge.conversations.conversation import Conversation, Heading, Patch
from shell_bridge.dsh.pages import pages_of
from shell_bridge.protocol.link import Link
from shell_bridge.settings.store import SettingsStore

# The event loop's timers stand still while the machine sleeps, and the clock does not.
LONGEST_TIMER_SECONDS = 60

Ending = Literal["closed", "expired"]


class Roster:
    def __init__(self, link: Link, settings: SettingsStore, clock: Clock) -> None:
        self.open: dict[str, Conversation] = {}
        self.in_background: set[str] = set()
        """Those to bring forward when they settle."""
        self._settings = settings
        self._clock = clock
        self._pages = pages_of(link)
        self._unseen: dict[str, str] = {}
        """By session, what to bring forward once a page shows that session."""
        self._timer: asyncio.TimerHandle | None = None
        self._pages.shown.connect(self._show_unseen)
        self._pages.closed.connect(lambda page: self._close_all(lambda each: each.page == page))
        link.session_deleted.connect(lambda session: self._close_all(lambda each: each.session == session))
        link.closed.connect(settings.changed.connect(self.enforce_deadlines))
        link.closed.connect(self._forget)

    def add(self, conversation: Conversation) -> None:
        self.open[conversation.id] = conversation
        self._pages.notify(conversation.page, "side.opened", conversation.picture)
        self._set_timer()
        if conversation.status == "waiting":
            self._bring_forward(conversation)

    def seen_by(self, page: str) -> dict[str, Conversation]:
        self.enforce_deadlines()
        return {identity: each for identity, each in self.open.items() if each.page in (None, page)}

    def changed(self, conversation: Conversation, patch: Patch) -> None:
        if self.open.get(conversation.id) is not conversation:
            return
        self._pages.notify(conversation.page, "side.changed", {"id": conversation.id, "patch": patch})
        if not isinstance(patch, Heading):
            return
        self._set_timer()
        if patch.status == "idle" and conversation.id in self.in_background:
            self.in_background.remove(conversation.id)
            self._bring_forward(conversation)
        elif patch.status == "waiting":
            self._bring_forward(conversation)

    def close(self, conversation: Conversation, ending: Ending = "closed") -> Awaitable[None]:
        """It is gone at once. The result says when DSH has let go of it too."""
        if self.open.pop(conversation.id, None):
            self.in_background.discard(conversation.id)
            self._pages.notify(conversation.page, "side.ended", {"id": conversation.id, "ending": ending})
        return spawn(logging_failure(conversation.discard()))

    def enforce_deadlines(self) -> None:
        now = self._clock()
        for deadline, conversation in self._deadlines():
            if deadline > now:
                continue
            if isinstance(conversation, Chat) and conversation.status == "running":
                conversation.time_out()
            else:
                self.close(conversation, "expired")
        self._set_timer()

    def _deadlines(self) -> list[tuple[float, Conversation]]:
        settings = self._settings.current
        return [(due, each) for each in self.open.values() if (due := each.deadline(settings)) is not None]

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if deadlines := self._deadlines():
            seconds = min(min(due for due, _ in deadlines) - self._clock(), LONGEST_TIMER_SECONDS)
            self._timer = asyncio.get_running_loop().call_later(seconds, self.enforce_deadlines)

    def _bring_forward(self, conversation: Conversation) -> None:
        self._unseen[conversation.session] = conversation.id
        if page := self._pages.showing(conversation.session):
            self._show_unseen(page, conversation.session)

    def _show_unseen(self, page: str, session: str) -> None:
        if (identity := self._unseen.pop(session, None)) in self.open:
            self._pages.notify(page, "side.show", {"id": identity})

    def _close_all(self, matches: Callable[[Conversation], bool]) -> None:
        for conversation in list(filter(matches, self.open.values())):
            self.close(conversation)

    def _forget(self) -> None:
        """Forks live on in DSH, which offers them again when it reconnects."""
        self.open.clear()
        self._set_timer()


async def logging_failure(work: Awaitable[None]) -> None:
    """For tidying up, which is tried again when DSH next connects."""
    try:
        await work
    except BridgeError as error:
        logger.warning("a hidden fork was left as it is: {}", error.code)
