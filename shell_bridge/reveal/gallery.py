"""Reveals in our own window: which tab holds what, and keeping it current."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from shell_bridge.base.environment import has_screen
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn
from shell_bridge.base.watch import FileWatch
from shell_bridge.browser.pages import Pages
from shell_bridge.desk.desk import Desk
from shell_bridge.desk.local_files import LocalFiles
from shell_bridge.desk.visit import Visit
from shell_bridge.reveal.changes import Changes, working_tree_changes
from shell_bridge.reveal.content import Content
from shell_bridge.reveal.disk import version_of
from shell_bridge.reveal.exhibit import Exhibit
from shell_bridge.reveal.git import NoRepository
from shell_bridge.reveal.opening import FileOpener
from shell_bridge.reveal.target import Target, target_of
from shell_bridge.reveal.terminal import Terminal
from shell_bridge.reveal.text import Notice
from shell_bridge.reveal.tree import Tree
from shell_bridge.reveal.worker import Worker
from shell_bridge.sidebar.model import Session, Tab
from shell_bridge.tools.definitions import Reveal

PAINT_SECONDS = 40
MAX_FILE_TABS_PER_SESSION = 8


class Gallery:
    def __init__(self, desk: Desk, pages: Pages, files: LocalFiles, redraw: Callable[[], None]) -> None:
        self.exhibits: dict[int, Exhibit] = {}
        self.renderer = Worker()
        self._lister = Worker()
        self._desk = desk
        self._pages = pages
        self._files = files
        self._redraw = redraw
        self._opener = FileOpener(files, self.renderer)
        desk.tab_closed.connect(self._forget)
        desk.committed.connect(self._follow_links)

    def require_screen(self, visit: Visit, target: Target) -> None:
        window = self._desk.window
        if not (has_screen(visit.link.hello.screen) or (window and window.on_screen)):
            raise BridgeError(
                "no_screen", f"{target.subject} cannot be shown: there is no screen, so nobody would see it."
            )

    async def reveal(self, visit: Visit, target: Target, content: Content | None = None) -> str:
        """Returns the reply, once the user can see it."""
        self.require_screen(visit, target)
        self._desk.start_window(visit.link.hello.screen)
        owner, preface = visit.session.root, ""
        if target.mode == "changes" and content is None:
            content, preface = await self._changes(target)
            if content is None:
                target = replace(target, mode="files")
        content = content or await self._content(owner, target, visit.link.hello.screen)
        visit.present(raised=True)
        exhibit = self._hang(owner, target, content)
        in_view = await self._painted(exhibit)
        where = visit.where_shown(exhibit.tab, target.subject, in_view=in_view)
        return " ".join(filter(None, (preface, where, exhibit.content.remark)))

    async def open_for_user(self, beside: Exhibit, path: Path) -> None:
        target = await asyncio.to_thread(target_of, Reveal("file", str(path)), beside.target.workspace)
        owner = beside.tab.owner
        exhibit = self._hang(owner, target, await self._content(owner, target, {}), by_user=True)
        await self._painted(exhibit)

    async def refresh(self, exhibit: Exhibit) -> None:
        """Reads it again. Changes that come meanwhile cost one more reading, however many they are."""
        exhibit.stale = True
        async with exhibit.refreshing:
            if not exhibit.stale:
                return
            exhibit.stale, revealed = False, exhibit.revealed
            content = await self._read_again(exhibit)
            overtaken = exhibit.revealed != revealed or exhibit.tab.id not in self.exhibits
            if not overtaken and content.tab_kind == exhibit.tab.kind:
                exhibit.hold(content)
                self.update(exhibit)
                if exhibit.tab.kind == "viewer":
                    await exhibit.load_into(self._pages.of(exhibit.tab))

    def update(self, exhibit: Exhibit, *, jump: bool = False) -> None:
        exhibit.describe(jump=jump)
        self._desk.commit()
        self._redraw()

    async def _changes(self, target: Target) -> tuple[Changes | None, str]:
        try:
            changes = await asyncio.to_thread(working_tree_changes, target.path, target.index)
        except NoRepository:
            return None, "There is no diff: the workspace is not in a repository that git will open."
        return (changes, "") if changes.files else (None, "Nothing differs from HEAD.")

    async def _content(self, owner: Session | None, target: Target, screen: dict[str, str]) -> Content:
        if target.mode == "file":
            return await self._opener.open(target)
        shown = self._find(owner, target)
        if target.mode == "terminal":
            return shown.content if shown else Terminal(target.path, screen)
        tree = shown.content if shown and isinstance(shown.content, Tree) else Tree(target.path, self._lister)
        await tree.refresh()
        return tree

    async def _read_again(self, exhibit: Exhibit) -> Content:
        target = exhibit.target
        if target.mode == "changes":
            return (await self._changes(target))[0] or Changes([], "head", 0)
        try:
            return await self._content(exhibit.tab.owner, target, {})
        except BridgeError:
            return Notice("gone")

    def _find(self, owner: Session | None, target: Target) -> Exhibit | None:
        """What an ended session left is taken over, so a client that restarts piles up no tabs."""
        same = [each for each in self.exhibits.values() if each.target.place == target.place]
        return next((each for wanted in (owner, None) for each in same if each.tab.owner is wanted), None)

    def _hang(
        self, owner: Session | None, target: Target, content: Content, *, by_user: bool = False
    ) -> Exhibit:
        sidebar = self._desk.sidebar
        owner = owner if owner in sidebar.sessions.values() else None
        exhibit = self._find(owner, target)
        if exhibit and exhibit.tab.kind != content.tab_kind:
            sidebar.close_tab(exhibit.tab)
            exhibit = None
        if exhibit is None:
            if target.mode == "file":
                self._make_room(owner)
            exhibit = Exhibit(sidebar.open_tab(owner, content.tab_kind), target, content, self._files)
            self.exhibits[exhibit.tab.id] = exhibit
        exhibit.target, exhibit.tab.owner = target, owner
        exhibit.hold(content)
        sidebar.bring_forward(exhibit.tab, by_user=by_user)
        self.update(exhibit, jump=True)
        if target.mode == "file":
            self._watch(exhibit)
        return exhibit

    def _make_room(self, owner: Session | None) -> None:
        """What ended sessions have left counts as one session's."""
        files = [each for each in self.exhibits.values() if each.target.mode == "file"]
        files.sort(key=lambda each: each.revealed, reverse=True)
        for holder in (owner, None):
            held = [each.tab for each in files if each.tab.owner is holder]
            for tab in held[MAX_FILE_TABS_PER_SESSION - (holder is owner) :]:
                self._desk.sidebar.close_tab(tab)

    def _watch(self, exhibit: Exhibit) -> None:
        """Anew at each reveal, since a build may have replaced the whole folder."""
        target = exhibit.target

        async def catch_up() -> None:
            if await asyncio.to_thread(version_of, target.path) != target.version:
                self._refresh_soon(exhibit)

        if exhibit.watch:
            exhibit.watch.close()
        with suppress(OSError):  # the system's watches are used up, which is no reason to show nothing
            exhibit.watch = FileWatch(target.path, lambda: self._refresh_soon(exhibit))
        spawn(catch_up())

    def _refresh_soon(self, exhibit: Exhibit) -> None:
        async def refresh() -> None:
            with suppress(BridgeError):  # its tab has closed
                await self.refresh(exhibit)

        spawn(refresh())

    async def _painted(self, exhibit: Exhibit) -> bool:
        """Returns whether it is in view, and not behind another tab or one of the interface's panels."""
        desk, tab = self._desk, exhibit.tab

        async def paint() -> bool:
            if tab.kind == "viewer":
                await exhibit.load_into(self._pages.of(tab))
            revision = exhibit.revision if tab.kind == "pane" else None
            return await desk.interface.request("pane.painted", {"tab": tab.id, "revision": revision}, bool)

        painted = spawn(paint())
        # A pane is drawn only while it is in front, but a guest view loads anywhere.
        pointless = spawn(desk.until(lambda: tab.kind == "pane" and desk.sidebar.front is not tab))
        try:
            done, _ = await asyncio.wait(
                (painted, pointless), timeout=PAINT_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            painted.cancel()
            pointless.cancel()
        failure = painted.exception() if painted in done else None
        if tab.id not in self.exhibits:
            raise (
                desk.why_closed() if desk.window_failure else BridgeError("tab_closed", "Its tab was closed.")
            )
        if failure or not done:
            raise BridgeError("not_confirmed", "The sidebar window did not confirm that it shows this.")
        return desk.sidebar.front is tab and painted in done and painted.result()

    def _follow_links(self) -> None:
        for exhibit in self.exhibits.values():
            if link := exhibit.take_clicked_link():
                spawn(self._follow(exhibit, link))

    async def _follow(self, exhibit: Exhibit, link: str) -> None:
        folder = exhibit.target.path.parent
        start = (exhibit.target.workspace or folder) if link.startswith("/") else folder
        with suppress(BridgeError):  # a dead link
            # So that the same link works again.
            self._pages.of(exhibit.tab).post(
                "Runtime.evaluate", expression="history.replaceState(0, '', '#_')"
            )
            await self.open_for_user(exhibit, start / link.lstrip("/"))

    def _forget(self, tab: Tab) -> None:
        if exhibit := self.exhibits.pop(tab.id, None):
            exhibit.close()
            if not self.exhibits:
                self.renderer.stop()
                self._lister.stop()
