"""Loads an address, or moves through history, on whatever state the page is in."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from shell_bridge.base.tasks import spawn
from shell_bridge.browser.answers import PageError
from shell_bridge.browser.loading import Phase
from shell_bridge.browser.page import STUCK_SECONDS, Page
from shell_bridge.browser.settling import arrival
from shell_bridge.desk.devtools import Json

UNRESPONSIVE_SECONDS = 3
STOP_SECONDS = 1

Move = Literal["back", "forward", "reload"]


async def load(page: Page, url: str) -> None:
    """Returns once the new document has arrived, or the attempt has ended. Raises DialogOpen."""

    async def start() -> None:
        answer = page.send("Page.navigate", url=url)
        answer.add_done_callback(lambda _: page.notify())
        await page.until(lambda: answer.done() or page.loading.phase is not Phase.REQUESTED)
        if answer.done() and answer.exception():
            page.loading.phase = Phase.IDLE
            raise PageError("bad_url", "The browser does not accept that address.")

    await _leave(page, start)
    page.requested = (url, page.loading.attempts)


async def move(page: Page, way: Move) -> None:
    async def start() -> None:
        if way == "reload":
            return page.post("Page.reload", ignoreCache=True)
        history = await page.send("Page.getNavigationHistory")
        index = history["currentIndex"] + (1 if way == "forward" else -1)
        if not 0 <= index < len(history["entries"]):
            page.loading.phase = Phase.IDLE
            raise PageError("no_history", f"There is no page to go {way} to.")
        return page.post("Page.navigateToHistoryEntry", entryId=history["entries"][index]["id"])

    await _leave(page, start)


async def _leave(page: Page, start: Callable[[], Awaitable[None]]) -> None:
    """A page that waits on a dialog or never yields would hold up its own replacement."""
    async with page.attended():
        if page.tab.dialog:
            page.post("Page.handleJavaScriptDialog", accept=False)
            await page.until(lambda: page.tab.dialog is None)
        if page.loading.phase is not Phase.IDLE:
            page.post("Page.stopLoading")
            await page.until(lambda: page.loading.phase is Phase.IDLE, STOP_SECONDS)
    ending = spawn(_end_if_hung(page, page.send("Runtime.evaluate", expression="0")))
    try:
        await _go(page, start)
    except PageError:
        if not ending.done() or not ending.result():
            raise
    finally:
        ending.cancel()
    if ending.done() and ending.result():  # the new document went down with the old
        await page.until(lambda: page.tab.crashed, STUCK_SECONDS)
        await _go(page, start)


async def _end_if_hung(page: Page, pulse: asyncio.Future[Json]) -> bool:
    await asyncio.wait([pulse], timeout=UNRESPONSIVE_SECONDS / 2)
    if not pulse.done():
        # On a busy machine the delay may be the window's, so the page gets more time once that answers.
        await page.devtools.send(None, "Browser.getVersion")
        await asyncio.wait([pulse], timeout=UNRESPONSIVE_SECONDS)
    hung = not (pulse.done() or page.tab.dialog or page.tab.crashed)
    if hung:
        page.post("Page.crash")
    return hung


async def _go(page: Page, start: Callable[[], Awaitable[None]]) -> None:
    async with page.attended():
        page.loading.begin_action()
        page.loading.phase = Phase.REQUESTED
        await start()
        await arrival(page)
