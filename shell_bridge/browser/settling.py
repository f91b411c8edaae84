"""Waits until what an action caused has happened, across navigations and frames."""

import asyncio
from contextlib import suppress
from typing import Literal, NamedTuple

from shell_bridge.base.tasks import spawn
from shell_bridge.browser.answers import PageError, Settled
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.frames import Document, Frame
from shell_bridge.browser.loading import Phase
from shell_bridge.browser.page import Page
from shell_bridge.browser.script import Request
from shell_bridge.desk.devtools import Json, ProtocolError

WORK_SECONDS = 5.0
LOAD_WORK_SECONDS = 3.0
"""Shorter, since many pages open a request as they load that is meant never to end."""
NAVIGATION_SECONDS = 30
REQUEST_SECONDS = 1
MAX_REDIRECTS = 10
RETRY_SECONDS = 0.05
DELIVERY_SECONDS = 0.03


class Input(NamedTuple):
    """Input that is still on its way. The page waits for its last event, so that we need not."""

    handled: asyncio.Future[Json]
    last_event: Literal["pointerup", "beforeinput"]
    times: int = 1


async def arrival(page: Page) -> None:
    """Until no navigation is under way, during which the engine answers nothing."""
    loading = page.loading
    while loading.phase is not Phase.IDLE:
        if not await page.until(lambda: loading.phase is not Phase.REQUESTED, REQUEST_SECONDS):
            loading.phase = Phase.IDLE
        if not await page.until(lambda: loading.phase is not Phase.STARTED, NAVIGATION_SECONDS):
            page.post("Page.stopLoading")
            raise PageError(
                "no_response",
                f"The server did not answer in {NAVIGATION_SECONDS} s, so the load was stopped.",
            )


async def settle(
    driver: Driver,
    frame: Frame | None = None,
    *,
    loaded: bool = False,
    long_timers: bool = False,
    after: Input | None = None,
) -> Settled:
    """The answer's findings are about `frame`, and are neutral if its document has gone meanwhile."""
    driver.input_sent = True
    page, loading = driver.page, driver.page.loading
    frame = frame or driver.main
    document, main_document = frame.document, None if loaded else driver.main.document
    findings = Settled(done=False)
    now = asyncio.get_running_loop().time
    deadline, loads = now() + WORK_SECONDS, 0
    while now() < deadline or loading.phase is not Phase.IDLE:
        await arrival(page)
        if not driver.may_see(driver.main.url):
            return Settled(done=True)
        try:
            if await driver.document_of(driver.main) is not main_document and loads < MAX_REDIRECTS:
                main_document, deadline, loads = driver.main.document, now() + LOAD_WORK_SECONDS, loads + 1
            done = True
            for each in dict.fromkeys([frame, driver.main]):
                if each.id in page.frames.by_id:
                    sent, after = after, None
                    settled = await _settle_document(driver, each, deadline - now(), long_timers, sent)
                    done &= settled.done
                    if each is frame:
                        findings = settled if frame.document is document else Settled(done)
        except ProtocolError:
            findings = Settled(done=False)
            await page.until(lambda: driver.main.document is not main_document, RETRY_SECONDS)  # noqa: B023
            continue
        if loading.phase is Phase.IDLE and driver.main.document is main_document:
            more_to_come = bool(loading.owed or loading.loaded_frames)
            findings.done = done and (not more_to_come or await _loads_end(driver, deadline - now()))
            if not (findings.done and more_to_come):
                break
    return findings


async def _settle_document(
    driver: Driver, frame: Frame, seconds: float, long_timers: bool, sent: Input | None
) -> Settled:
    document = await driver.document_of(frame)
    document.settled = True
    brings_reading = driver.will_read and len(driver.page.frames.by_id) == 1
    reminder = sent and spawn(_confirm_delivery(driver.page, document, sent))
    try:
        settled = await driver.ask(
            frame,
            "settle",
            Settled,
            ms=max(seconds, 0.1) * 1000,
            longTimers=long_timers,
            after=sent and (sent.last_event, sent.times),
            then=Request.of("readPage", opening=driver.opening) if brings_reading else None,
        )
    except PageError as error:
        if error.code == "stuck" and driver.page.loading.phase is Phase.STARTED:
            raise ProtocolError("it is navigating") from None
        raise
    finally:
        if reminder:
            reminder.cancel()
    if not settled.done:
        driver.ahead = None
    return settled


async def _confirm_delivery(page: Page, document: Document, sent: Input) -> None:
    """Input that went astray never gives the page the event that it waits for."""
    await asyncio.wait([sent.handled])
    await asyncio.sleep(DELIVERY_SECONDS)
    page.call(document, "function () { agent.endDelivery() }", [])


async def _loads_end(driver: Driver, seconds: float) -> bool:
    loading = driver.page.loading
    if not await driver.page.until(lambda: not loading.owed or loading.phase is not Phase.IDLE, seconds):
        return False
    loaded, loading.loaded_frames = loading.loaded_frames, set()
    for frame in [each for each in driver.frames() if each.id in loaded]:
        with suppress(ProtocolError, PageError):
            await driver.ask(frame, "settle", Settled, ms=1000, seconds=2)
    return True
