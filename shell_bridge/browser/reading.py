"""The page as text: whole, narrowed, searched, or as what changed since the agent last saw it."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from shell_bridge.browser.answers import Found, PageError, Reading
from shell_bridge.browser.changes import changes_between
from shell_bridge.browser.discovery import introduce
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.frames import FRAME_SECONDS, Frame
from shell_bridge.browser.journal import without_credentials
from shell_bridge.browser.page import Page, Seen
from shell_bridge.browser.reply import DEFAULT_CHARS, Reply, masked
from shell_bridge.browser.settling import settle
from shell_bridge.desk.devtools import ProtocolError

SPARSE_CHARS = 40
"""A page with less text than this has probably not rendered yet."""
MAX_HEADING_CHARS = 300
OPENING_MARGIN_CHARS = 300
"""The end of an opening may still turn out to be the name of a control."""
MAX_CHECKED_MATCHES = 2000
_FRAME_MARK = "\0"


async def _text_of(driver: Driver, reading: Reading) -> str:
    """With each frame's text in its place."""
    if _FRAME_MARK not in reading.text:
        return reading.text
    lines = reading.text.split("\n")
    for at, line in enumerate(lines):
        if line.startswith(_FRAME_MARK):
            lines[at] = await _frame_text(driver, driver.page.frames.by_id.get(line[1:]))
    return "\n".join(filter(None, lines))


async def _frame_text(driver: Driver, frame: Frame | None) -> str:
    if frame and not driver.may_see(frame.site_url):
        return "(a frame from a site that this session may not see)"
    if frame:
        with suppress(ProtocolError, PageError):
            text = await _text_of(driver, await driver.ask(frame, "readPage", Reading, seconds=FRAME_SECONDS))
            return text and f"(frame)\n{text}\n(end of frame)"
    return "(a frame that has not loaded, or does not respond)"


class _Sight(NamedTuple):
    heading: str
    text: str
    unread: int


async def _look(driver: Driver, opening: int | None = None) -> _Sight:
    """This becomes what the agent has seen. Of a long page it may hold little more than the `opening`."""
    if await introduce(driver.page):
        driver.ahead = None
    reading = await driver.ask(driver.main, "readPage", Reading, opening=opening)
    text, secrets = await _text_of(driver, reading), driver.page.secrets.values()
    parts = (
        masked(part, secrets)[:MAX_HEADING_CHARS]
        for part in (reading.title, without_credentials(driver.main.url))
    )
    heading, text = " | ".join(filter(None, parts)), masked(text, secrets)
    if opening and reading.unread and len(text) <= opening + OPENING_MARGIN_CHARS:  # masks have shortened it
        return await _look(driver)
    whole = driver.script.whole if reading.unread else None
    driver.page.seen = Seen(driver.main.document, heading, text, whole)
    return _Sight(heading, text, reading.unread)


async def _lines_seen(page: Page, seen: Seen) -> list[str]:
    whole = await asyncio.shield(seen.whole) if seen.whole else None
    return (masked(whole, page.secrets.values()) if whole else seen.text).split("\n")


def _cut_point(text: str, offset: int, most: int) -> int:
    """The end of a line if one is near, else of a word."""
    edges = (text.rfind(edge, offset + most // 2, offset + most + 1) for edge in "\n ")
    return next((edge for edge in edges if edge > 0), offset + most)


def show_part(reply: Reply, text: str, offset: int = 0, most: int = DEFAULT_CHARS, unread: int = 0) -> None:
    end = offset + most
    if end < len(text):
        end = _cut_point(text, offset, most)
        onward = end + text[end].isspace()
        amount = f"roughly {round(unread, 2 - len(str(unread)))}" if unread else len(text) - onward
        reply.say_last(f"Cut: {amount} more characters. browser_read with offset {onward} goes on.")
    elif offset >= len(text) > 0:
        reply.say_last(f"That offset is past the end, which is at {len(text)}.")
    reply.show(text[offset:end])


async def read_page(driver: Driver, offset: int, most: int) -> None:
    _show_page(driver.reply, await _look(driver, None if offset else most), offset, most)


def _show_page(reply: Reply, sight: _Sight, offset: int = 0, most: int = DEFAULT_CHARS) -> None:
    if not offset:
        reply.quote(sight.heading)
    if not sight.text:
        reply.say_last(
            "The page shows nothing. It may still be loading: wait for its text, or check the console view."
        )
    show_part(reply, sight.text, offset, most, sight.unread)


async def read_selected(driver: Driver, selector: str, offset: int, most: int) -> None:
    await introduce(driver.page)
    frame, target, _ = await driver.locate(selector)
    reading = await driver.ask(frame, "readMatches", Reading, target=target)
    if not reading.matches:
        raise PageError(
            "no_match", "Nothing visible matches that selector. Read without one, or use browser_find."
        )
    text = masked(await _text_of(driver, reading), driver.page.secrets.values())
    if reading.matches > 1 or not text:
        driver.reply.say(
            f"{reading.matches} matches, in page order." if text else "The element shows no text."
        )
    show_part(driver.reply, text, offset, most)


async def show_changes(driver: Driver, *, whole: bool = False) -> None:
    page, before = driver.page, driver.page.seen
    sight = await _look(driver, driver.opening)
    is_new = whole or before.document is not driver.main.document
    if is_new and len(sight.text) < SPARSE_CHARS and "[e" not in sight.text and not page.loading.failure:
        await settle(driver, long_timers=True)
        sight = await _look(driver)
    if is_new:
        return _show_page(driver.reply, sight)
    changes = "\n".join(changes_between(await _lines_seen(page, before), sight.text.split("\n")))
    if len(changes) > max(len(sight.text), DEFAULT_CHARS // 10):
        return _show_page(driver.reply, sight)
    if sight.heading != before.heading:
        driver.reply.quote(f"Now at: {sight.heading}")
    elif not changes:
        driver.reply.say("No visible change.")
    if len(changes) > DEFAULT_CHARS:
        end = _cut_point(changes, 0, DEFAULT_CHARS)
        driver.reply.say_last(
            f"Cut: {len(changes) - end} more characters changed. Use browser_read or browser_find."
        )
        changes = changes[:end]
    return driver.reply.show(changes)


async def search(driver: Driver, selector: str | None, query: str | None, limit: int) -> Found:
    held = driver.holder_of(selector) if selector else None
    frames = [held[0]] if held else await driver.shown_frames()
    secrets = driver.page.secrets.values() if query else ()
    given = {
        "target": held[1] if held else selector,
        "query": query,
        "limit": MAX_CHECKED_MATCHES if secrets else limit,
    }
    answers = (await driver.ask_each(frames, "find", Found, **given)).values()
    matches = sorted((match for found in answers for match in found.best), key=lambda match: match[0])
    total = sum(found.total for found in answers)
    if query and secrets:
        # Or a match inside a secret would confirm guesses at it, a character at a time.
        def stands(line: str) -> bool:
            shown = masked(line, secrets)
            return shown == line or query.lower() in shown.lower()

        matches = [match for match in matches if stands(match[1])]
        total = len(matches)
    return Found(total, sum(found.hidden for found in answers), matches[:limit])


async def find(driver: Driver, selector: str | None, query: str | None, limit: int) -> None:
    found = await search(driver, selector, query, limit)
    counted = {0: "No match", 1: "1 match"}.get(found.total, f"{found.total} matches")
    cut = f"; the first {len(found.best)} are shown" * (found.total > len(found.best))
    driver.reply.say(counted + cut + f" ({found.hidden} more not visible)" * (found.hidden > 0) + ".")
    driver.reply.show("\n".join(line for _, line in found.best))
