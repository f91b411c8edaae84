"""DSH's diff of a turn, which exists only once the turn is over."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal

from shell_bridge.base.errors import BridgeError
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Message, Name
from shell_bridge.reveal.changes import Changes
from shell_bridge.reveal.patch import FileChange, Omission, Status

ANSWER_SECONDS = 30


class Situation(Message, frozen=True):
    has_sidebar: bool = False
    """This DSH has a page, on which the user can go to the session."""
    turn: int | None = None
    """The running turn, if DSH records its changes."""


class TurnEnd(Message, frozen=True):
    session: Name
    turn: int
    seq: int | None
    """Of the event that announced its changes. None if it made none."""
    files: int


class _Hunk(Message, frozen=True):
    old_start: int
    old_lines: int
    new_start: int
    new_lines: int
    lines: list[str]


class _File(Message, frozen=True):
    path: str
    added: int
    deleted: int
    kind: Literal["text", "binary", "oversized"]
    before: bool = True
    after: bool = True
    hunks: tuple[_Hunk, ...] = ()


class _Diff(Message, frozen=True):
    files: list[_File]
    total: int


class Turns:
    def __init__(self, link: Link) -> None:
        self._peer = link.peer
        self._awaited: dict[str, tuple[int, Callable[[TurnEnd], Awaitable[object]]]] = {}
        link.peer.handle("reveal.turnEnded", self._ended)
        link.session_ended.connect(lambda session: self._awaited.pop(session, None))

    async def situation(self, session: str) -> Situation:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await self._peer.request("reveal.situation", {"session": session}, Situation)
        except (BridgeError, TimeoutError):  # the plugin's feature is off, which diagnostics shows
            return Situation()

    def at_end(self, session: str, turn: int, then: Callable[[TurnEnd], Awaitable[object]]) -> None:
        """In place of what was to happen then."""
        self._awaited[session] = (turn, then)

    async def changes(self, end: TurnEnd, index: int) -> Changes:
        async with asyncio.timeout(ANSWER_SECONDS):
            diff = await self._peer.request("reveal.turnDiff", end, _Diff)
        files = [_change(file) for file in diff.files]
        return await asyncio.to_thread(Changes, files, "turn", index, diff.total - len(files))

    async def _ended(self, end: TurnEnd) -> None:
        turn, then = self._awaited.pop(end.session, (None, None))
        if then and turn == end.turn:
            with suppress(BridgeError, TimeoutError):  # the call has returned, so nobody is left to tell
                await then(end)


def _change(file: _File) -> FileChange:
    status: Status = "new" if not file.before else "modified" if file.after else "deleted"
    omissions: dict[str, Omission] = {"binary": "binary", "oversized": "huge"}
    lines = []
    for hunk in file.hunks:
        lines += [f"@@ -{hunk.old_start},{hunk.old_lines} +{hunk.new_start},{hunk.new_lines} @@", *hunk.lines]
    return FileChange(file.path, status, None, file.added, file.deleted, omissions.get(file.kind), lines)
