"""Puts the daemon's parts together, and offers them to each client."""

import asyncio
import time

from loguru import logger

from shell_bridge.base.clock import Clock
from shell_bridge.base.home import Home
from shell_bridge.browser.by_hand import ByHand
from shell_bridge.browser.pages import Pages
from shell_bridge.browser.tools import BrowserTools
from shell_bridge.conversations.feature import Conversations
from shell_bridge.daemon.calls import Calls
from shell_bridge.daemon.diagnostics import Monitor
from shell_bridge.daemon.log import Log
from shell_bridge.daemon.upgrade import Upgrade
from shell_bridge.desk.controls import Controls
from shell_bridge.desk.desk import Desk
from shell_bridge.desk.local_files import LocalFiles
from shell_bridge.history.feature import History
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Call, Open, Report, Result, SessionEnd, SettingChange, Welcome
from shell_bridge.reveal.tool import RevealTool
from shell_bridge.settings.store import SettingsStore
from shell_bridge.tools.definitions import INSTRUCTIONS
from shell_bridge.tools.listing import list_tools

IDLE_EXIT_SECONDS = 300


class Service:
    def __init__(self, home: Home, log: Log, clock: Clock) -> None:
        self.stopped = asyncio.Event()
        self.settings = SettingsStore(home.settings_file)
        self.desk = desk = Desk(home, self.settings, clock)
        self._links: list[Link] = []
        self._idle_exit: asyncio.Handle | None = None
        files, pages, controls = LocalFiles(desk), Pages(desk), Controls(desk)
        self._by_hand = ByHand(desk, pages)
        self.upgrade = Upgrade(desk, self._links, retire=self.stopped.set)
        self._monitor = Monitor(desk, log, self._links, self.upgrade)
        reveal = RevealTool(desk, pages, files, redraw=controls.draw)
        browser = BrowserTools(desk, pages, files, redraw=controls.draw)
        self._calls = Calls(desk, self._monitor, browser, reveal)
        self._features = (reveal, Conversations(home, self.settings, clock), History())
        self.settings.changed.connect(self._push_settings)
        desk.committed.connect(self._exit_when_idle)
        self._exit_when_idle()

    def admit(self, link: Link) -> Welcome:
        async def call(request: Call) -> Result:
            return await self._calls.run(link, request)

        async def open_window(request: Open) -> None:
            await self._by_hand.open(link.hello.screen, request.url)

        def warm_up() -> None:
            self.desk.start_window(link.hello.screen)

        def heartbeat() -> None:
            link.heard_at = time.monotonic()
            self._monitor.changed()

        def report(news: Report) -> None:
            for line in set(news.parts) - set(link.report.parts):
                logger.info("connected: {}", line)
            for problem in set(news.problems) - set(link.report.problems):
                logger.warning("{}: {}", link.hello.name, problem)
            link.report = news
            self._monitor.changed()

        def end_session(ended: SessionEnd) -> None:
            link.session_ended.emit(ended.id)

        link.peer.handle_all(
            {
                "tools.call": call,
                "open": open_window,
                "window.prepare": warm_up,
                "heartbeat": heartbeat,
                "report": report,
                "session.end": end_session,
                "settings.change": self._change_setting,
                "stop": self.stop,
            }
        )
        for ending in (link.session_ended, link.session_deleted):
            ending.connect(lambda session_id: self._end_sessions(link, session_id))
        link.closed.connect(lambda: self._dismiss(link))
        self._monitor.serve(link.peer)
        for feature in self._features:
            feature.attach(link)
        self._links.append(link)
        self.desk.commit()
        return Welcome(list_tools(), INSTRUCTIONS, self.settings.current.as_table())

    def stop(self) -> None:
        for link in self._links:
            link.peer.notify("stopping")
        self.stopped.set()

    def _dismiss(self, link: Link) -> None:
        self._links.remove(link)
        self._monitor.forget(link.peer)
        if not link.hello.shared_key and all(other.hello.key != link.hello.key for other in self._links):
            self._end_sessions(link, None)
        self.desk.commit()

    def _end_sessions(self, link: Link, session_id: str | None) -> None:
        sidebar = self.desk.sidebar
        for session in list(sidebar.sessions.values()):
            if session.key == link.hello.key and session_id in (None, session.id):
                sidebar.end_session(session)
        self.desk.commit()

    def _change_setting(self, change: SettingChange) -> None:
        self.settings.change(change.key, change.value)

    def _push_settings(self) -> None:
        for link in self._links:
            link.peer.notify("settings", self.settings.current.as_table())

    def _exit_when_idle(self) -> None:
        idle = not self._links and not self.desk.sidebar.tabs
        if idle and self._idle_exit is None:
            self._idle_exit = asyncio.get_running_loop().call_later(IDLE_EXIT_SECONDS, self.stop)
        elif not idle and self._idle_exit:
            self._idle_exit.cancel()
            self._idle_exit = None
