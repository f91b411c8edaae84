"""sidebar_reveal, for every mode but `browser`: chooses between DSH's sidebar and our window."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from shell_bridge.base.errors import BridgeError
from shell_bridge.browser.pages import Pages
from shell_bridge.desk.desk import Desk
from shell_bridge.desk.local_files import LocalFiles
from shell_bridge.desk.visit import Visit
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Result
from shell_bridge.reveal.gallery import Gallery
from shell_bridge.reveal.in_dsh import DshSidebar, Opening, opening_of
from shell_bridge.reveal.panes import Panes
from shell_bridge.reveal.target import Target, target_of
from shell_bridge.reveal.turns import TurnEnd, Turns
from shell_bridge.tools.definitions import Reveal

_AT_TURN_END = (
    "Nothing is shown yet: this turn's diff exists only once the turn ends. It opens then in {}, "
    "or the file tree does if nothing changed."
)


class RevealTool:
    def __init__(self, desk: Desk, pages: Pages, files: LocalFiles, *, redraw: Callable[[], None]) -> None:
        self._settings = desk.settings
        self._gallery = Gallery(desk, pages, files, redraw)
        self._dsh: dict[Link, tuple[DshSidebar, Turns]] = {}
        Panes(desk.interface, self._gallery)

    def attach(self, link: Link) -> None:
        if link.part == "dsh-host":
            self._dsh[link] = (DshSidebar(link), Turns(link))
            link.closed.connect(lambda: self._dsh.pop(link))

    async def run(self, visit: Visit, reveal: Reveal) -> Result:
        target = await asyncio.to_thread(target_of, reveal, visit.session.workspace)
        reply = await self._through_dsh(visit, target) if visit.link in self._dsh else None
        return Result(reply or await self._gallery.reveal(visit, target))

    async def _through_dsh(self, visit: Visit, target: Target) -> str | None:
        """None leaves it to our window."""
        sidebar, turns = self._dsh[visit.link]
        session = visit.session.root.id
        situation = await turns.situation(session)
        in_dsh = situation.has_sidebar and self._settings.current.features.reveal_in_dsh
        if target.mode != "changes":
            return await _open_in_dsh(sidebar, session, target) if in_dsh else None
        if situation.turn is None:
            return None
        if in_dsh:
            turns.at_end(session, situation.turn, lambda end: sidebar.open(_diff_or_tree(end, target.index)))
            return _AT_TURN_END.format("DSH's sidebar")
        self._gallery.require_screen(visit, target)
        turns.at_end(session, situation.turn, lambda end: self._show_turn(visit, target, turns, end))
        return _AT_TURN_END.format("the sidebar window")

    async def _show_turn(self, visit: Visit, target: Target, turns: Turns, end: TurnEnd) -> None:
        if end.seq is None:
            await self._gallery.reveal(visit, replace(target, mode="files"))
        else:
            await self._gallery.reveal(visit, target, await turns.changes(end, target.index))


async def _open_in_dsh(sidebar: DshSidebar, session: str, target: Target) -> str | None:
    try:
        shown = await sidebar.open(opening_of(session, target))
    except BridgeError as error:
        if error.code == "not_confirmed":
            raise
        return None  # this DSH lacks that kind of tab
    if shown:
        return f"{target.subject} is shown in DSH's sidebar."
    return f"{target.subject} is not shown yet: it opens in DSH's sidebar when the user goes to this session."


def _diff_or_tree(end: TurnEnd, index: int) -> Opening:
    if end.seq is None:
        return Opening(end.session, "files")
    return Opening(end.session, "changes", turn=end.turn, seq=end.seq, index=min(index, end.files - 1))
