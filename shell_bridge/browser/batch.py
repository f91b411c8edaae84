"""browser_act: runs actions in order, follows the session from tab to tab, and stops at the first failure."""

import asyncio
from contextlib import suppress

from shell_bridge.base.errors import BridgeError
from shell_bridge.browser import outcome
from shell_bridge.browser.answers import PageError
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.journal import without_credentials
from shell_bridge.browser.loading import Phase
from shell_bridge.browser.navigation import Move, move
from shell_bridge.browser.page import DialogOpen, Seen, crashed
from shell_bridge.browser.pages import Pages
from shell_bridge.browser.settling import NAVIGATION_SECONDS, arrival, settle
from shell_bridge.browser.steps import perform
from shell_bridge.tools import actions

POPUP_SECONDS = 2
_DONE_AT_ONCE = (actions.Select, actions.Evaluate, actions.Dialog)
_MOVES: dict[type, Move] = {actions.Back: "back", actions.Forward: "forward", actions.Reload: "reload"}


class Batch:
    def __init__(self, driver: Driver, pages: Pages) -> None:
        self._driver = driver
        self._pages = pages
        self._session = driver.visit.session
        self._desk = driver.visit.desk
        self.unfinished = False
        """Work that the actions caused is still going on."""

    async def run(self, steps: list[actions.Action]) -> None:
        """Raises the first failure, with its step named."""
        for number, action in enumerate(steps, 1):
            self._driver.will_read = number == len(steps)
            self._driver.ahead = None
            try:
                async with asyncio.timeout_at(self._driver.visit.patience_ends):
                    await self._step(action)
            except (BridgeError, TimeoutError) as error:
                if not isinstance(error, BridgeError):
                    error = BridgeError(
                        "timeout", "The call ran out of time, and this step's outcome is unknown."
                    )
                done = {1: "", 2: " Step 1 was done."}.get(number, f" Steps 1 to {number - 1} were done.")
                rest = " Later steps were not run." * (number < len(steps))
                message = f"Step {number} ({action.kind}) failed: {error.message}{done}{rest}"
                raise PageError(error.code, message, getattr(error, "quote", "")) from None

    async def _step(self, action: actions.Action) -> None:
        driver = self._driver
        if isinstance(action, actions.Tab):
            return self._use_tabs(action)
        if self._session.tab is not driver.page.tab:
            raise self._desk.why_closed()
        if not driver.visit.may_see(driver.page.tab):
            raise BridgeError(
                "no_grant", "The grant has ended, or does not cover this site. The next call asks the user."
            )
        if isinstance(action, actions.Handoff):
            return await driver.visit.hand_off(driver.page.tab, action.text)
        page = driver.page
        way = _MOVES.get(type(action))
        if page.tab.crashed and not way:
            raise crashed()
        if page.tab.dialog and not way and not isinstance(action, actions.Dialog):
            raise DialogOpen
        try:
            driver.input_sent = bool(way) or isinstance(action, _DONE_AT_ONCE)
            await self._perform(action, way)
        except DialogOpen:
            if not driver.input_sent:
                raise BridgeError("dialog_open", "A dialog opened before it was complete.") from None
        except BridgeError:
            if not (page.tab.closed_itself and self._session.tab):
                raise
        return await self._follow()

    async def _perform(self, action: actions.Action, way: Move | None) -> None:
        driver, page = self._driver, self._driver.page
        attempts = page.loading.attempts - (page.loading.phase is Phase.STARTED)
        page.loading.begin_action()
        page.noticed.clear()
        if way:
            await move(page, way)
        async with page.attended():
            if not isinstance(action, actions.Dialog):
                await arrival(page)
            page.intercept_choosers(True)
            settled = await perform(driver, action)
            self.unfinished = not settled.done
            await self._tell_side_effects(attempts, downloads=settled.downloads)

    async def _tell_side_effects(self, attempts: int, *, downloads: bool) -> None:
        driver, page = self._driver, self._driver.page
        outcome.check_load(driver, attempts)
        if status := outcome.http_error(driver, attempts):
            driver.reply.say(status)
        await outcome.tell_downloads(driver, expected=downloads)
        if "Page.fileChooserOpened" in page.noticed:
            driver.reply.say("That opens a file chooser: use the upload action on it.")
        if "Page.windowOpen" in page.noticed and not await page.until(
            lambda: self._session.tab is not page.tab, POPUP_SECONDS
        ):
            driver.reply.say("The page tried to open a window, which was blocked.")

    async def _follow(self) -> None:
        """To a pop-up that the action opened, or back from one that closed itself."""
        driver, left, tab = self._driver, self._driver.page, self._session.tab
        if tab is None or tab is left.tab:
            return
        driver.switch_to(self._pages.of(tab))
        if left.closed:
            driver.reply.say(f"The pop-up closed. You are back on tab {tab.id}.")
        else:
            driver.reply.say(
                f"A new tab ({tab.id}) opened, and is now the current one. Tab {left.tab.id} stays open."
            )
        with suppress(DialogOpen):
            async with driver.page.attended():
                if not left.closed and left.noticed.get("Page.windowOpen", ("", {}))[1].get("url") not in (
                    "",
                    "about:blank",
                ):
                    await driver.page.until(
                        lambda: (
                            tab.url not in ("", "about:blank") or driver.page.blocked or driver.page.downloads
                        ),
                        NAVIGATION_SECONDS,
                    )
                self.unfinished = not (await settle(driver, loaded=not left.closed)).done
                outcome.check_load(driver, -1 if not left.closed else driver.page.loading.attempts)

    def _use_tabs(self, action: actions.Tab) -> None:
        driver, sidebar = self._driver, self._desk.sidebar
        own = {tab.id: tab for tab in sidebar.tabs_of(self._session, "web")}
        chosen = self._session.tab if action.id is None else own.get(action.id)
        if chosen is None:
            raise BridgeError(
                "no_tab", f"This session has no such tab. Its tabs are: {', '.join(map(str, own)) or 'none'}."
            )
        if action.close:
            sidebar.close_tab(own.pop(chosen.id))
            driver.reply.say(f"Closed tab {chosen.id}." + " No tab is left." * (not own))
        elif action.id is not None:
            self._session.tab = chosen
            sidebar.follow_agent(chosen)
        self._desk.commit()
        if self._session.tab and self._session.tab is not driver.page.tab:
            driver.switch_to(self._pages.of(self._session.tab))
            driver.page.seen = Seen()
        for tab in own.values():
            seen = (
                f"{tab.title[:80]} | {without_credentials(tab.url)[:200]}"
                if driver.visit.may_see(tab)
                else "(needs consent)"
            )
            driver.reply.quote(f"tab {tab.id}{' (current)' * (tab is self._session.tab)}: {seen}")
