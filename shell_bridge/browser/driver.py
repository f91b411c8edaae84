"""One call's hold on one page: asks its documents things, and knows which of them the agent may see."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

import msgspec

from shell_bridge.base.errors import BridgeError
from shell_bridge.browser.answers import Count, PageError
from shell_bridge.browser.discovery import introduce
from shell_bridge.browser.frames import FRAME_SECONDS, WORLD, Document, Frame
from shell_bridge.browser.instrument import bundle
from shell_bridge.browser.page import STUCK_SECONDS, Page
from shell_bridge.browser.reply import DEFAULT_CHARS, Reply
from shell_bridge.browser.script import Request, Script
from shell_bridge.desk.devtools import ProtocolError
from shell_bridge.desk.visit import Visit

T = TypeVar("T")

_REF = re.compile(r"\s*\[?(?:ref=|@)?e(\d{1,12})\]?\s*")


class Ahead(NamedTuple):
    """An answer that came before it was asked for."""

    document: Document
    request: Request
    value: object


@dataclass
class Driver:
    visit: Visit
    page: Page
    script: Script
    reply: Reply
    input_sent: bool = False
    """The step has done its part, so a dialog from now on is its outcome and not an interruption."""
    will_read: bool = False
    """The page is read after this step, so settling can bring the reading along and save a round trip."""
    ahead: Ahead | None = None

    def __enter__(self) -> None:
        self._stop_watching = self.visit.desk.committed.connect(self._stop_if_revoked)
        self._take_hold()

    def __exit__(self, *_: object) -> None:
        self._stop_watching()
        self.page.let_go()

    def switch_to(self, page: Page) -> None:
        self.page.let_go()
        self.page = page
        self._take_hold()

    @property
    def main(self) -> Frame:
        return self.page.frames.main

    @property
    def opening(self) -> int | None:
        """A new page is told only up to here, whereas a known one is compared whole."""
        return None if self.page.seen.document is self.main.document else DEFAULT_CHARS

    def may_see(self, url: str) -> bool:
        parts = urlsplit(url)
        sites = self.visit.desk.settings.current.sites
        listed = parts.scheme not in ("http", "https") or sites.permits_host(parts.hostname or "")
        return listed and self.visit.may_see(self.page.tab, url)

    def frames(self) -> list[Frame]:
        """Those that the agent may see, outermost first."""
        return [frame for frame in self.page.frames.by_id.values() if self._may_enter(frame)]

    async def ask(
        self,
        frame: Frame,
        command: str,
        returns: type[T],
        *,
        seconds: float = STUCK_SECONDS,
        then: Request | None = None,
        **given: object,
    ) -> T:
        """Runs one of the page script's commands. `then` is what will probably be asked next."""
        request, ahead, self.ahead = Request.of(command, **given), self.ahead, None
        document = await self.document_of(frame)
        if ahead and (ahead.document, ahead.request) == (document, request):
            value = ahead.value
        else:
            answer = await self.script.run(self.page, document, request, then, seconds)
            self.ahead = Ahead(document, then, answer.sequel) if then and answer.sequel else None
            value = answer.value
        return msgspec.convert(value, returns)

    async def document_of(self, frame: Frame) -> Document:
        if frame.document is None:
            # Its world is announced, if it has one, before any command is answered.
            answer = self.page.devtools.send(frame.session, "Runtime.getIsolateId")
            answer.add_done_callback(lambda _: self.page.notify())
            await self.page.promptly(self.page.until(lambda: frame.document or answer.done()))
        if frame.document is None:
            send = self.page.devtools.send
            world = await self.page.promptly(
                send(frame.session, "Page.createIsolatedWorld", frameId=frame.id, worldName=WORLD)
            )
            await send(
                frame.session,
                "Runtime.evaluate",
                expression=bundle("agent"),
                contextId=world["executionContextId"],
            )
        if frame.document is None:
            raise ProtocolError("it has no document")
        if not self._may_enter(frame):
            self._stop_if_revoked()  # a grant can run out between two commits
            raise PageError(
                "other_site",
                "The page is now on a site that this session may not see. browser_read asks the user.",
            )
        return frame.document

    async def shown_frames(self) -> list[Frame]:
        """Those of `frames` that a person can see."""
        await introduce(self.page)
        frames = self.frames()
        shown = [self.main]
        for parent in shown:
            if children := [frame for frame in frames if frame.parent is parent]:
                with suppress(ProtocolError, PageError):
                    ids = await self.ask(parent, "shownFrames", list[str], seconds=FRAME_SECONDS)
                    shown += [frame for frame in children if frame.id in ids]
        return shown

    def holder_of(self, selector: str) -> tuple[Frame, int] | None:
        """For a ref, its frame and number."""
        ref = _REF.fullmatch(selector)
        if ref is None:
            return None
        for frame in self.frames():
            document = frame.document
            if (
                document
                and document.numbered_for == self.visit.session.number
                and any(int(ref[1]) in each for each in document.refs)
            ):
                return frame, int(ref[1])
        raise PageError("stale_ref")

    async def locate(self, selector: str) -> tuple[Frame, int | str, int]:
        """The frame to use, the target in it, and how many matches other frames have."""
        if held := self.holder_of(selector):
            return *held, 0
        frames = await self.shown_frames()
        counts = await self.ask_each(frames, "count", Count, target=selector) if len(frames) > 1 else {}
        best = max(
            counts, key=lambda frame: (counts[frame].shown > 0, counts[frame].all > 0), default=self.main
        )
        return best, selector, sum(count.shown for frame, count in counts.items() if frame is not best)

    async def ask_each(
        self, frames: list[Frame], command: str, returns: type[T], **given: Any
    ) -> dict[Frame, T]:
        """One after another, since each may hand out refs. Only the first frame must answer."""
        answers = {frames[0]: await self.ask(frames[0], command, returns, **given)}
        for frame in frames[1:]:
            with suppress(ProtocolError, PageError):
                answers[frame] = await self.ask(frame, command, returns, seconds=FRAME_SECONDS, **given)
        return answers

    def _take_hold(self) -> None:
        page = self.page
        self._granted_at = page.tab.url if self.visit.may_see(page.tab) else None
        if self._granted_at is not None and page.left_at not in (None, page.tab.url):
            self.visit.session.tell("The page moved to another address since your last call.")
        page.hold()

    def _stop_if_revoked(self) -> None:
        page = self.page
        if (
            self._granted_at is not None
            and not page.closed
            and not self.visit.may_see(page.tab, self._granted_at)
        ):
            page.interrupt(BridgeError("revoked", "The user's grant ended. The next call asks again."))

    def _may_enter(self, frame: Frame) -> bool:
        return self.may_see(frame.site_url) and (frame.parent is None or self._may_enter(frame.parent))
