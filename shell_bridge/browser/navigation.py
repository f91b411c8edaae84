"""Loads an address, or moves through history, on whatever state the page is in."""

from contextlib import suppress
from typing import Literal

from shell_bridge.browser.answers import PageError
from shell_bridge.browser.loading import Phase
from shell_bridge.browser.page import Page
from shell_bridge.browser.settling import arrival

UNRESPONSIVE_SECONDS = 4

Move = Literal["back", "forward", "reload"]


async def make_ready(page: Page) -> None:
    """A page that waits on a dialog or never yields would hold up its own replacement."""
    with suppress(PageError):
        async with page.attended():
            if page.tab.dialog:
                page.post("Page.handleJavaScriptDialog", accept=False)
                await page.until(lambda: page.tab.dialog is None)
            if page.loading.phase is not Phase.IDLE:
                page.post("Page.stopLoading")
            if page.tab.crashed or page.tab.url in ("", "about:blank"):
                return
            with suppress(PageError):
                await page.promptly(page.send("Runtime.evaluate", expression="0"), UNRESPONSIVE_SECONDS)
                return
            page.post("Page.crash")
            await page.until(lambda: page.tab.crashed, UNRESPONSIVE_SECONDS)


async def load(page: Page, url: str) -> None:
    """Returns once the new document has arrived, or the attempt has ended."""
    page.loading.begin_action()
    page.loading.phase = Phase.REQUESTED
    answer = page.send("Page.navigate", url=url)
    answer.add_done_callback(lambda _: page.notify())
    await page.until(lambda: answer.done() or page.loading.phase is not Phase.REQUESTED)
    if answer.done() and answer.exception():
        page.loading.phase = Phase.IDLE
        raise PageError("bad_url", "The browser does not accept that address.")
    await arrival(page)
    page.requested = (url, page.loading.attempts)


async def move(page: Page, way: Move) -> None:
    page.loading.begin_action()
    if way == "reload":
        page.post("Page.reload")
    else:
        history = await page.send("Page.getNavigationHistory")
        index = history["currentIndex"] + (1 if way == "forward" else -1)
        if not 0 <= index < len(history["entries"]):
            raise PageError("no_history", f"There is no page to go {way} to.")
        page.post("Page.navigateToHistoryEntry", entryId=history["entries"][index]["id"])
    page.loading.expect_navigation()
    await arrival(page)
