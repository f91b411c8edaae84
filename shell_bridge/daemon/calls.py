"""The way of every tool call: checked, queued behind its session's others, timed and logged."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakKeyDictionary

from loguru import logger
from msgspec.structs import replace

from shell_bridge.base.errors import BridgeError
from shell_bridge.browser.tools import BrowserTools
from shell_bridge.daemon.diagnostics import Monitor
from shell_bridge.desk.desk import Desk
from shell_bridge.desk.visit import Visit
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Call, CallStatus, Result, SessionRef
from shell_bridge.reveal.tool import RevealTool
from shell_bridge.sidebar.model import Session
from shell_bridge.tools.decoding import decode_arguments
from shell_bridge.tools.definitions import TOOLS, Reveal

# The tools stop at the end of the caller's patience. This is for whatever fails to.
GRACE_SECONDS = 8
MAX_LABEL_CHARS = 80


class Calls:
    def __init__(self, desk: Desk, monitor: Monitor, browser: BrowserTools, reveal: RevealTool) -> None:
        self._desk = desk
        self._monitor = monitor
        self._browser = browser
        self._reveal = reveal
        self._turns: WeakKeyDictionary[Session, asyncio.Lock] = WeakKeyDictionary()

    async def run(self, link: Link, call: Call) -> Result:
        began = time.perf_counter()
        session = self._session(link, call.session)
        visit = Visit(
            self._desk, link, call, session, asyncio.get_running_loop().time() + call.patience_seconds
        )
        outcome = "internal"
        try:
            result = await self._answer(visit)
            outcome = result.error or "ok"
        except asyncio.CancelledError:
            outcome = "cancelled"
            raise
        finally:
            tool = call.name if call.name in TOOLS else "unknown"
            record = CallStatus(
                time.time(), session.log_name, tool, outcome, (time.perf_counter() - began) * 1000
            )
            asyncio.get_running_loop().call_soon(self._record, record)
        problem = self._desk.settings.problem
        news, session.news = [*session.news, *([problem] if problem else [])], []
        return replace(result, text="\n".join([*(f"Note: {each}" for each in news), result.text]))

    async def _answer(self, visit: Visit) -> Result:
        try:
            arguments = decode_arguments(visit.call.name, visit.call.arguments)
            async with asyncio.timeout_at(visit.patience_ends + GRACE_SECONDS):
                if isinstance(arguments, Reveal) and arguments.effective_mode != "browser":
                    return await self._reveal.run(visit, arguments)
                async with self._turn(visit):
                    return await self._browser.run(visit, arguments)
        except BridgeError as error:
            return Result(error.message, error.code)
        except TimeoutError:
            return Result("The call ran out of time, and its outcome is unknown. Read the page.", "timeout")

    @asynccontextmanager
    async def _turn(self, visit: Visit) -> AsyncIterator[None]:
        """A session's browser calls run one at a time."""
        lock = self._turns.setdefault(visit.session, asyncio.Lock())
        try:
            async with asyncio.timeout_at(visit.patience_ends):
                await lock.acquire()
        except TimeoutError:
            raise BridgeError(
                "timeout", "This call was not run: it ran out of time behind the session's earlier calls."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def _session(self, link: Link, ref: SessionRef) -> Session:
        hello = link.hello
        session = self._desk.sidebar.session(
            hello.key, ref.id, agent=hello.name, shared=hello.shared_key, parent=ref.parent
        )
        session.label = ref.label[:MAX_LABEL_CHARS]
        session.workspace = Path(ref.workspace) if ref.workspace else None
        return session

    def _record(self, call: CallStatus) -> None:
        self._monitor.calls.append(call)
        logger.info("{} {} {} {:.0f} ms", call.session, call.tool, call.outcome, call.milliseconds)
