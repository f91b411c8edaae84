"""A Page for each tab that has a guest view, fed with what the window reports about it."""

import asyncio
import itertools

from shell_bridge.base.tasks import spawn
from shell_bridge.browser.loading import Phase
from shell_bridge.browser.page import Page
from shell_bridge.desk.desk import Desk
from shell_bridge.protocol import window as pipe
from shell_bridge.sidebar.model import Tab

MAX_UNTOLD_EVENTS = 20


class Pages:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._pages: dict[int, Page] = {}
        self._captures: dict[int, asyncio.Future[bytes]] = {}
        self._capture_numbers = itertools.count()
        desk.tab_opened.connect(self._open)
        desk.tab_closed.connect(self._close)
        desk.reported.connect(self._hear)
        desk.settings.changed.connect(self._follow_theme)

    def of(self, tab: Tab) -> Page:
        if page := self._pages.get(tab.view):
            return page
        raise self._desk.why_closed()

    async def capture(self, tab: Tab, cover: list[pipe.Box]) -> bytes:
        number = next(self._capture_numbers)
        self._captures[number] = asyncio.get_running_loop().create_future()
        self._desk.order(pipe.Capture(number, tab.view, cover))
        try:
            return await self._captures[number]
        finally:
            del self._captures[number]

    def _follow_theme(self) -> None:
        for page in self._pages.values():
            page.follow_theme(page.sessions)

    def _open(self, tab: Tab) -> None:
        if tab.kind != "pane":
            self._pages[tab.view] = page = Page(self._desk, tab)
            if tab.opener and (opener := self._pages.get(tab.opener.view)):
                page.secrets = opener.secrets
                opener.notify()

    def _close(self, tab: Tab) -> None:
        if page := self._pages.pop(tab.view, None):
            page.close(self._desk.why_closed())

    def _hear(self, report: pipe.Report) -> None:
        if (
            isinstance(report, pipe.Captured)
            and (capture := self._captures.get(report.request))
            and not capture.done()
        ):
            capture.set_result(report.png)
        page = self._pages.get(getattr(report, "view", 0))
        if page is None:
            return
        match report:
            case pipe.ViewOpened():
                spawn(page.attach(report.target))
            case pipe.Download():
                page.downloads[report.id] = report
            case pipe.Blocked():
                page.blocked = [*page.blocked[-MAX_UNTOLD_EVENTS:], (report.url, report.main_frame)]
                if report.main_frame:
                    page.loading.phase = Phase.IDLE
        page.notify()
