"""The four browser tools, and sidebar_reveal's browser mode."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from loguru import logger

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.urls import LOCAL_SCHEME, site_of
from shell_bridge.browser import outcome, reading, views
from shell_bridge.browser.answers import PageError
from shell_bridge.browser.batch import Batch
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.navigation import load
from shell_bridge.browser.page import DialogOpen, crashed
from shell_bridge.browser.pages import Pages
from shell_bridge.browser.reply import Reply
from shell_bridge.browser.script import Script
from shell_bridge.browser.settling import arrival, settle
from shell_bridge.desk.desk import Desk
from shell_bridge.desk.devtools import ProtocolError
from shell_bridge.desk.local_files import LocalFiles
from shell_bridge.desk.visit import Visit
from shell_bridge.protocol.messages import Result
from shell_bridge.sidebar.model import STORED_PROFILE, Session, Tab
from shell_bridge.tools.definitions import Act, Arguments, Find, Navigate, Read, Reveal, clamp

MAX_LOOKS = 3
_STILL_LOADING = "The page is still loading or working. If something is missing, wait for its text."
_UNREADABLE = ("stuck", "crashed", "timeout", "no_response", "load_failed")


class BrowserTools:
    def __init__(self, desk: Desk, pages: Pages, files: LocalFiles, *, redraw: Callable[[], None]) -> None:
        self._desk = desk
        self._pages = pages
        self._files = files
        self._redraw = redraw
        self._scripts: WeakKeyDictionary[Session, Script] = WeakKeyDictionary()

    async def run(self, visit: Visit, arguments: Arguments) -> Result:
        match arguments:
            case Navigate():
                url = self._files.resolve(arguments.url, visit.session.workspace)
                await visit.after_handoff()
                return await self._drive(
                    visit, self._tab_to_navigate(visit), lambda driver: self._navigate(driver, url)
                )
            case Reveal():
                url = self._files.resolve(arguments.url or arguments.path or "", visit.session.workspace)
                await visit.after_handoff()
                return await self._drive(
                    visit, self._tab_to_reveal(visit, url), lambda driver: self._reveal(driver, url)
                )
            case Read():
                return await self._drive(
                    visit, await visit.permitted_tab("read"), lambda driver: self._read(driver, arguments)
                )
            case Find():
                if not (arguments.selector or (arguments.query or "").strip()):
                    raise BridgeError("invalid_arguments", "browser_find needs a selector or a query.")
                return await self._drive(
                    visit, await visit.permitted_tab("find"), lambda driver: self._find(driver, arguments)
                )
            case Act():
                return await self._drive(
                    visit, await visit.permitted_tab("act"), lambda driver: self._act(driver, arguments)
                )

    async def _drive(self, visit: Visit, tab: Tab, work: Callable[[Driver], Awaitable[None]]) -> Result:
        reply = Reply()
        script = self._scripts.setdefault(visit.session, Script(visit.session.number))
        driver = Driver(visit, self._pages.of(tab), script, reply)
        with driver:
            try:
                await work(driver)
            except BridgeError as error:
                _fail(reply, error)
        outcome.tell_dialog(driver)
        if not driver.may_see(driver.main.url):
            reply.withhold_page()
        return reply.result(driver.page.secrets.values())

    def _tab_to_navigate(self, visit: Visit) -> Tab:
        sidebar, session = self._desk.sidebar, visit.session
        stored = self._desk.settings.current.keep_logins
        visit.present()
        tab = session.tab
        if tab is None or (tab.profile == STORED_PROFILE) != stored:
            tab = sidebar.open_tab(session, stored=stored)
        sidebar.follow_agent(tab)
        self._desk.commit()
        return tab

    def _tab_to_reveal(self, visit: Visit, url: str) -> Tab:
        sidebar, session = self._desk.sidebar, visit.session
        visit.present(raised=True)
        tab = next(
            (each for each in sidebar.tabs_of(session, "web") if self._pages.of(each).shows(url)), None
        )
        session.tab = tab = tab or sidebar.open_tab(session, stored=self._desk.settings.current.keep_logins)
        tab.kept = True
        sidebar.bring_forward(tab)
        self._desk.commit()
        return tab

    async def _load(self, driver: Driver, url: str) -> bool:
        """Returns whether there is a new page to show."""
        page = driver.page
        # Once the request is on its way.
        asyncio.get_running_loop().call_later(
            0, logger.info, "{} opens {}", driver.visit.session.log_name, site_of(url)
        )
        attempts = page.loading.attempts
        page.blocked.clear()
        page.noticed.clear()
        await load(page, url)
        async with page.attended():
            done = (await settle(driver, loaded=True)).done
            outcome.check_load(driver, attempts)
            if await outcome.tell_downloads(driver) and page.loading.aborted:
                return False
        if status := outcome.http_error(driver, attempts):
            driver.reply.fail("http_error", status)
        elif page.loading.aborted:
            raise PageError(
                "load_failed", "That address gave no page to show, so the tab stays where it was."
            )
        if not done:
            driver.reply.say_last(_STILL_LOADING)
        return True

    async def _navigate(self, driver: Driver, url: str) -> None:
        driver.will_read = True
        with suppress(DialogOpen):
            if not await self._load(driver, url):
                return
            if driver.may_see(driver.main.url):
                await _look(driver, lambda: reading.show_changes(driver, whole=True))
                outcome.tell_problems(driver)
            elif not driver.reply.error:
                driver.reply.say("Opened. browser_read shows the page once the user allows it.")
        if driver.page.tab.dialog and driver.page.tab.dialog.kind == "beforeunload":
            driver.reply.fail("dialog_open", "The old page has not been left yet.")

    async def _reveal(self, driver: Driver, url: str) -> None:
        # A file is loaded afresh, since the agent has probably just changed it.
        with suppress(DialogOpen):
            if (url.startswith(LOCAL_SCHEME) or not driver.page.shows(url)) and not await self._load(
                driver, url
            ):
                return
        driver.reply.withhold_page()
        tab = driver.page.tab
        self._redraw()  # a quick page has loaded before the interface has heard of its tab
        async with driver.page.attended():
            in_view = await self._desk.interface.request(
                "pane.painted", {"tab": tab.id, "revision": None}, bool
            )
        driver.reply.say(driver.visit.where_shown(tab, "The page", in_view=in_view))

    async def _read(self, driver: Driver, read: Read) -> None:
        offset, most = clamp(read.offset, 0, 1 << 40), clamp(read.max_chars, 500, 20_000)
        journal = driver.page.journal
        match read.view:
            case "console":
                views.show_entries(driver, journal.console, "console messages", offset, most)
            case "network":
                views.show_entries(driver, journal.requests.values(), "requests", offset, most)
            case "screenshot":
                await _look(driver, lambda: views.take_screenshot(driver, self._pages))
            case "page" if selector := read.selector:
                await _look(driver, lambda: reading.read_selected(driver, selector, offset, most))
            case "page":
                await _look(driver, lambda: reading.read_page(driver, offset, most))

    async def _find(self, driver: Driver, find: Find) -> None:
        await _look(
            driver,
            lambda: reading.find(driver, find.selector or None, find.query or None, clamp(find.limit, 1, 20)),
        )

    async def _act(self, driver: Driver, act: Act) -> None:
        reply, batch = driver.reply, Batch(driver, self._pages)
        try:
            await batch.run(act.actions)
            reply.say_first("Done.")
        except BridgeError as error:
            _fail(reply, error)
        if reply.error in _UNREADABLE or driver.page.closed or driver.page.tab.dialog:
            return
        if not driver.may_see(driver.main.url):
            if not reply.error:
                reply.say("The grant does not cover the page as it is now. browser_read asks the user.")
            return
        with suppress(DialogOpen):
            await _look(driver, lambda: reading.show_changes(driver))
        outcome.tell_problems(driver)
        if batch.unfinished:
            reply.say_last(_STILL_LOADING)


def _fail(reply: Reply, error: BridgeError) -> None:
    reply.fail(error.code, error.message)
    reply.show(getattr(error, "quote", ""))


async def _look(driver: Driver, look: Callable[[], Awaitable[None]]) -> None:
    """Looking changes nothing, so it is repeated if the document is replaced meanwhile."""
    page = driver.page
    if page.tab.dialog:
        raise DialogOpen
    if page.tab.crashed:
        raise crashed()
    async with page.attended():
        for attempts_left in reversed(range(MAX_LOOKS)):
            await arrival(page)
            outcome.check_failure(driver)
            try:
                if (
                    not (await driver.document_of(driver.main)).settled
                    and not (await settle(driver, loaded=True)).done
                ):
                    driver.reply.say_last(_STILL_LOADING)
                return await look()
            except ProtocolError:
                if not attempts_left:
                    raise
    return None
