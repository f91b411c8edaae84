"""Keeps the window in step with the sidebar's state. Change the state, then `commit`."""

import asyncio
from collections.abc import Callable

import msgspec
from loguru import logger

from shell_bridge.base.clock import Clock
from shell_bridge.base.environment import has_screen
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.base.signal import Signal
from shell_bridge.desk.devtools import DevTools
from shell_bridge.desk.window_process import WindowProcess
from shell_bridge.protocol import window as pipe
from shell_bridge.protocol.line import check_line, line_for
from shell_bridge.protocol.peer import Peer
from shell_bridge.settings.store import SettingsStore
from shell_bridge.sidebar.model import Tab
from shell_bridge.sidebar.state import Sidebar

_decode_report = msgspec.json.Decoder(pipe.Report).decode


class Desk:
    def __init__(self, home: Home, settings: SettingsStore, clock: Clock) -> None:
        self.home = home
        self.settings = settings
        self.sidebar = Sidebar(clock)
        self.window: WindowProcess | None = None
        self.window_failure: str | None = None
        self.devtools = DevTools(lambda message: self._write(pipe.DEVTOOLS, message))
        self.interface = Peer(lambda frame: self._write(pipe.INTERFACE, frame))
        """JSON-RPC with the trusted interface: the only source of the user's decisions."""
        self.opening: Signal[[]] = Signal()
        """A window, or its first tab, is about to open. A listener can refuse by raising BridgeError."""
        self.committed: Signal[[]] = Signal()
        self.reported: Signal[[pipe.Report]] = Signal()
        self.tab_opened: Signal[[Tab]] = Signal()
        self.tab_closed: Signal[[Tab]] = Signal()
        self._open_tabs: dict[int, Tab] = {}
        self._arranged: pipe.Arrange | None = None
        self._announced_prompt: object = None
        settings.changed.connect(self.commit)

    def start_window(self, screen: dict[str, str]) -> None:
        """Starts it hidden, if need be. A window with no screen gives way to one that the user can see."""
        gives_way = self.window and not self.window.on_screen and has_screen(screen)
        if gives_way or not self.sidebar.tabs:
            self.opening.emit()
        if self.window and gives_way:
            self.window.close()
            self._window_ended(self.window)
        if self.window is None:
            self.window_failure = None
            self.window = WindowProcess(self.home, screen, self._receive, self._window_ended)
            self.commit()

    def present(self, screen: dict[str, str], *, raised: bool = False) -> None:
        self.start_window(screen)
        self.order(pipe.Present(raised))

    def order(self, order: pipe.Order) -> None:
        self._write(pipe.WINDOW, msgspec.json.encode(order))

    def tab_showing(self, view: int) -> Tab | None:
        return next((tab for tab in self.sidebar.tabs.values() if tab.view == view), None)

    def why_closed(self) -> BridgeError:
        if self.window_failure:
            return BridgeError(
                "window_failed",
                f"The sidebar window ended: {self.window_failure} The next call opens it again; "
                "`shell-bridge doctor` checks what it needs.",
            )
        return BridgeError("tab_closed", "The tab was closed. Call browser_navigate to open another.")

    def commit(self) -> None:
        self._sync_views()
        self._arrange()
        prompt = next(iter(self.sidebar.consent.prompts), None)
        if prompt and prompt is not self._announced_prompt:
            self.order(pipe.Present(raised=True, urgent=True))
        self._announced_prompt = prompt
        self.committed.emit()

    async def until(self, condition: Callable[[], object]) -> None:
        changed = asyncio.Event()
        disconnect = self.committed.connect(changed.set)
        try:
            while not condition():
                changed.clear()
                await changed.wait()
        finally:
            disconnect()

    async def close(self) -> None:
        if window := self.window:
            window.close()
            await window.running

    def _sync_views(self) -> None:
        before, self._open_tabs = self._open_tabs, dict(self.sidebar.tabs)
        for tab in before.values():
            if tab.id not in self._open_tabs:
                if tab.kind != "pane":
                    self.order(pipe.CloseView(tab.view))
                self.tab_closed.emit(tab)
        for tab in self._open_tabs.values():
            if tab.id not in before:
                if tab.kind != "pane" and tab.opener is None:
                    self.order(pipe.OpenView(tab.view, tab.profile, for_files=tab.kind == "viewer"))
                self.tab_opened.emit(tab)

    def _arrange(self) -> None:
        front = self.sidebar.front
        arrangement = pipe.Arrange(
            front.view if front and front.kind != "pane" else None,
            {tab.view: tab.layout_width for tab in self._open_tabs.values() if tab.layout_width},
            frozenset(self.sidebar.profiles),
            self.settings.current.sites,
        )
        if self.window and arrangement != self._arranged:
            self._arranged = arrangement
            self.order(arrangement)

    def _write(self, channel: bytes, payload: bytes) -> None:
        if self.window:
            self.window.write(channel, payload)

    def _receive(self, channel: bytes, payload: bytes) -> None:
        if channel == pipe.DEVTOOLS:
            self.devtools.receive(payload)
        elif channel == pipe.INTERFACE:
            self.interface.receive(payload)
        else:
            report = _decode_report(payload)
            self._apply(report)
            self.reported.emit(report)

    def _apply(self, report: pipe.Report) -> None:
        match report:
            case pipe.Alive(line) if self.window and self.window.line is None:
                self.window.line = check_line(line, ours=line_for("daemon"))
                logger.info("connected: {}", line)
            case pipe.ViewOpened(view, _, int(opener)):
                self._adopt_popup(view, self.tab_showing(opener))
            case pipe.ViewChanged() if tab := self.tab_showing(report.view):
                tab.title, tab.progress = report.title, report.progress
                tab.can_go_back, tab.can_go_forward = report.can_go_back, report.can_go_forward
            case pipe.ViewClosed(view) if tab := self.tab_showing(view):
                tab.closed_itself = True
                self.sidebar.close_tab(tab)
        self.commit()

    def _adopt_popup(self, view: int, opener: Tab | None) -> None:
        try:
            if opener:
                self.sidebar.open_popup(opener, view)
                return
        except BridgeError as refusal:
            if opener and opener.owner:
                opener.owner.tell(f"A pop-up was blocked. {refusal.message}")
        self.order(pipe.CloseView(view))

    def _window_ended(self, window: WindowProcess) -> None:
        if window is not self.window:
            return
        self.window, self._arranged, self.window_failure = None, None, window.failure
        logger.log("ERROR" if window.failure else "INFO", "window ended: {}", window.failure or "closed")
        for session in self.sidebar.sessions.values():
            if session.tab:
                session.tell("The sidebar window closed, and your tabs with it.")
        self.sidebar.close_window()
        self.commit()
