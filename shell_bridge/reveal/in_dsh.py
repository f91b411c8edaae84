"""Reveals in DSH's own sidebar, which can show only the session that is on screen."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn
from shell_bridge.dsh.pages import pages_of
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Message
from shell_bridge.reveal.target import Mode, Target

CONFIRM_SECONDS = 10
MAX_WAITING_PER_SESSION = 8


class Opening(Message, frozen=True):
    """The parameters of the page's `reveal.open`."""

    session: str
    mode: Mode
    path: str = ""
    line: int | None = None
    turn: int = 0
    seq: int = 0
    index: int = 0


def opening_of(session: str, target: Target) -> Opening:
    return Opening(session, target.mode, target.short_path if target.mode == "file" else "", target.line)


class DshSidebar:
    def __init__(self, link: Link) -> None:
        self._pages = pages_of(link)
        self._waiting: defaultdict[str, list[Opening]] = defaultdict(list)
        self._pages.shown.connect(lambda _, session: spawn(self._catch_up(session)))
        link.session_deleted.connect(lambda session: self._waiting.pop(session, None))

    async def open(self, opening: Opening) -> bool:
        """Returns whether it is on screen. If not, it waits for the user to go to its session."""
        while page := self._pages.showing(opening.session):
            try:
                async with asyncio.timeout(CONFIRM_SECONDS):
                    await self._pages.request(page, "reveal.open", opening, object)
                return True
            except TimeoutError:
                raise BridgeError("not_confirmed", "DSH's page did not confirm that it shows this.") from None
            except BridgeError as error:
                if error.code not in ("page_gone", "not_on_screen"):
                    raise
            if page == self._pages.showing(opening.session):
                break
        waiting = self._waiting[opening.session]
        others = [each for each in waiting if (each.mode, each.path) != (opening.mode, opening.path)]
        waiting[:] = [*others, opening][-MAX_WAITING_PER_SESSION:]
        return False

    async def _catch_up(self, session: str) -> None:
        for opening in self._waiting.pop(session, []):
            with suppress(BridgeError):  # the page reports its own failures to diagnostics
                await self.open(opening)
