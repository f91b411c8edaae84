"""The methods behind DSH's side panel."""

import asyncio

from shell_bridge.base.clock import Clock
from shell_bridge.base.errors import BridgeError
from shell_bridge.conversations import limits
from shell_bridge.conversations.chat import Chat
from shell_bridge.conversations.conversation import Conversation, Picture, Surroundings
from shell_bridge.conversations.fork import Fork, new_fork_id
from shell_bridge.conversations.host import (
    Chunk,
    DshHome,
    ForkKind,
    Happened,
    Host,
    KnownForks,
    Model,
    Recalled,
)
from shell_bridge.conversations.roster import Roster, logging_failure
from shell_bridge.conversations.shelf import Shelf
from shell_bridge.dsh.pages import FromPage
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Name
from shell_bridge.settings.store import SettingsStore


class _OpenChat(FromPage, frozen=True):
    session: Name
    turn: int
    passage: str


class _OpenFork(FromPage, frozen=True):
    session: Name
    kind: ForkKind
    question: str = ""
    background: bool = False


class _About(FromPage, frozen=True):
    id: Name


class _Send(_About, frozen=True):
    text: str


class _Choose(_About, frozen=True):
    model: Model


class Panel:
    def __init__(self, link: Link, shelf: Shelf, settings: SettingsStore, clock: Clock) -> None:
        self._shelf = shelf
        self._settings = settings
        self._host = Host(link.peer)
        self._roster = Roster(link, settings, clock)
        self._around = Surroundings(self._host, clock, self._roster.changed)
        link.peer.handle_all(
            {
                "side.home": self._learn_home,
                "side.forks": self._sort_forks,
                "side.recalled": self._restore,
                "side.happened": self._follow_fork,
                "side.chunk": self._follow_chat,
                "side.list": self._list,
                "side.chat": self._open_chat,
                "side.fork": self._open_fork,
                "side.send": self._send,
                "side.choose": self._choose,
                "side.stop": self._stop,
                "side.close": self._close,
            }
        )

    def _learn_home(self, home: DshHome) -> None:
        self._shelf.dsh_home = home.path

    async def _sort_forks(self, known: KnownForks) -> None:
        """Forks outlive the daemon. They outlive DSH only if `retention` says so."""
        persistent = self._settings.current.retention == "persistent"
        for fork in known.forks:
            if fork.id not in self._roster.open:
                keep = not fork.orphaned and (fork.loaded or persistent)
                await logging_failure(self._host.tell_fork(fork.id, "recall" if keep else "erase"))

    def _restore(self, recalled: Recalled) -> None:
        fork = Fork(self._around, recalled.id, recalled.kind, recalled.session, recalled.model)
        for event in recalled.events:
            fork.receive(event)
        if fork.status != "idle":
            self._roster.in_background.add(fork.id)
        self._roster.add(fork)

    def _follow_fork(self, happened: Happened) -> None:
        if isinstance(fork := self._roster.open.get(happened.id), Fork):
            fork.receive(happened.event)

    def _follow_chat(self, chunk: Chunk) -> None:
        if isinstance(chat := self._roster.open.get(chunk.id), Chat):
            chat.receive(chunk)

    def _list(self, request: FromPage) -> list[Picture]:
        return [each.picture for each in self._roster.seen_by(request.page).values()]

    async def _open_chat(self, request: _OpenChat) -> str:
        features = self._settings.current.features
        self._check_room(switched_on=features.ask_in_side_chat or features.more_details)
        limits.CONTEXT_CHARS.check(len(request.passage))
        session, turn = request.session, request.turn
        model = await self._host.model(session, turn, self._shelf.read_model())
        chat = Chat(self._around, session, model, page=request.page, turn=turn, passage=request.passage)
        self._roster.add(chat)
        return chat.id

    async def _open_fork(self, request: _OpenFork) -> str:
        self._check_room(switched_on=getattr(self._settings.current.features, request.kind))
        model = await self._host.model(request.session, None, None)
        fork = Fork(self._around, new_fork_id(request.kind), request.kind, request.session, model)
        self._roster.add(fork)
        if request.question or request.kind == "btw":
            if request.background:
                self._roster.in_background.add(fork.id)
            try:
                await fork.send(request.question)
            except BridgeError:
                self._roster.close(fork)
                raise
        return fork.id

    async def _send(self, request: _Send) -> None:
        await self._find(request).send(request.text)

    def _choose(self, request: _Choose) -> None:
        conversation = self._find(request)
        if isinstance(conversation, Chat):
            self._shelf.write_model(request.model)
        conversation.choose(request.model)

    async def _stop(self, request: _About) -> None:
        await self._find(request).stop()

    async def _close(self, request: _About) -> None:
        if conversation := self._roster.seen_by(request.page).get(request.id):
            await asyncio.shield(self._roster.close(conversation))

    def _check_room(self, *, switched_on: bool) -> None:
        limits.check_switch(switched_on)
        limits.OPEN_CONVERSATIONS.check(len(self._roster.open) + 1)

    def _find(self, request: _About) -> Conversation:
        if conversation := self._roster.seen_by(request.page).get(request.id):
            return conversation
        raise BridgeError("ended", "This side conversation has ended.")
