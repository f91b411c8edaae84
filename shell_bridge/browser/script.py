"""Runs the page script's commands for one session, and keeps apart the refs that they hand out."""

import asyncio
import itertools
from contextlib import suppress
from typing import NamedTuple, Self

import msgspec

from shell_bridge.base.tasks import spawn
from shell_bridge.browser.answers import Answer, PageError, Reading
from shell_bridge.browser.frames import Document
from shell_bridge.browser.page import RUN, Page
from shell_bridge.desk.devtools import Json, ProtocolError

_tickets = itertools.count(1)


class Request(NamedTuple):
    """Its arguments reach the page as JSON values, never as code."""

    command: str
    given: Json

    @classmethod
    def of(cls, command: str, **given: object) -> Self:
        return cls(command, {name: value for name, value in given.items() if value is not None})


class Script:
    def __init__(self, session: int) -> None:
        self.whole: asyncio.Task[str | None] | None = None
        """The text of the last page that answered early, with its opening alone."""
        self._session = session
        self._next_ref = 1

    async def run(
        self, page: Page, document: Document, request: Request, sequel: Request | None, seconds: float
    ) -> Answer:
        if self.whole and not self.whole.done():  # it is still handing out refs
            await asyncio.wait([self.whole])
        if document.numbered_for != self._session:
            document.numbered_for, document.refs = self._session, []
        delivered = document.refs[-1].stop if document.refs else 0
        numbering = {"session": self._session, "next": self._next_ref, "delivered": delivered}
        extras = {"numbering": numbering, "sequel": sequel, "ticket": (ticket := next(_tickets))}
        final = page.call(document, RUN, [{"value": request}, {"value": extras}])
        if not any(each and "opening" in each.given for each in (request, sequel)):
            return self._accept(document, _value_of(await page.promptly(final, seconds)))
        early = page.early_answers[ticket] = asyncio.get_running_loop().create_future()
        try:
            await page.promptly(asyncio.wait([early, final], return_when=asyncio.FIRST_COMPLETED), seconds)
        except BaseException:
            final.cancel()
            raise
        finally:
            page.early_answers.pop(ticket, None)
        if not early.done():
            return self._accept(document, _value_of(final.result()))
        self.whole = spawn(self._finish(page, document, final))
        return self._accept(document, early.result())

    async def _finish(self, page: Page, document: Document, final: asyncio.Future[Json]) -> str | None:
        with suppress(ProtocolError, PageError):
            answer = self._accept(document, _value_of(await page.promptly(final)))
            return msgspec.convert(answer.sequel or answer.value, Reading).text
        return None

    def _accept(self, document: Document, raw: Json) -> Answer:
        answer = msgspec.convert(raw, Answer)
        if answer.next > self._next_ref:
            document.refs.append(range(self._next_ref, answer.next))
            self._next_ref = answer.next
        if answer.failure:
            raise PageError(answer.failure.code, quote=answer.failure.quote)
        return answer


def _value_of(result: Json) -> Json:
    if "exceptionDetails" in result:
        cause = result["exceptionDetails"].get("exception", {}).get("description", "")
        raise PageError("unreadable", "This page could not be read or driven.", cause[:200])
    value: Json = result["result"]["value"]
    return value
