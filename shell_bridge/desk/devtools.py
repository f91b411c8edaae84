"""A DevTools protocol client. One connection carries a session for each page and cross-site frame."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn

Json = dict[str, Any]
Listener = Callable[[str, str, Json], None]
"""Receives the session, the event's name and its parameters."""

COMMANDS_PER_SWEEP = 2000
"""The relay compiles a script for each batch of commands, and under load never frees them."""
SWEEP_SECONDS = 30


class ProtocolError(BridgeError):
    """The engine refused a command, most often because its document has just gone."""

    def __init__(self, message: str) -> None:
        super().__init__("page_changed", f"The page did not take the command ({message}). Read it again.")
        self.reason = message


class DevTools:
    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._ids = itertools.count(1)
        self._waiting: dict[int, tuple[str | None, asyncio.Future[Json]]] = {}
        self._listeners: dict[str, Listener] = {}

    def post(self, session: str | None, method: str, **params: object) -> int:
        """Sends a command whose answer does not matter."""
        message = {"id": (number := next(self._ids)), "method": method, "params": params}
        if number % COMMANDS_PER_SWEEP == 0:
            spawn(self._sweep())
        self._write(msgspec.json.encode(message | {"sessionId": session} if session else message))
        return number

    def send(self, session: str | None, method: str, **params: object) -> asyncio.Future[Json]:
        """Sends at once, so that several commands can travel together before the last is awaited."""
        number = self.post(session, method, **params)
        answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._waiting[number] = (session, answer)
        answer.add_done_callback(lambda _: self._retire(number, answer))
        return answer

    def listen(self, session: str, listener: Listener) -> None:
        self._listeners[session] = listener

    def forget(self, session: str) -> None:
        self._listeners.pop(session, None)
        for owner, answer in self._waiting.values():
            if owner == session and not answer.done():
                answer.set_exception(ProtocolError("its frame is gone"))

    def receive(self, text: bytes) -> None:
        message = msgspec.json.decode(text)
        if "method" in message:
            if listener := self._listeners.get(session := message.get("sessionId")):
                listener(session, message["method"], message.get("params", {}))
        elif (waiting := self._waiting.get(message.get("id"))) and not waiting[1].done():
            if "error" in message:
                waiting[1].set_exception(ProtocolError(message["error"]["message"]))
            else:
                waiting[1].set_result(message["result"])

    async def _sweep(self) -> None:
        """Frees the garbage of the window's own two pages."""
        self.post(None, "HeapProfiler.collectGarbage")
        with suppress(ProtocolError, TimeoutError):
            async with asyncio.timeout(SWEEP_SECONDS):
                for target in (await self.send(None, "Target.getTargets"))["targetInfos"]:
                    if target["url"].startswith("devtools:"):
                        attached = await self.send(
                            None, "Target.attachToTarget", targetId=target["targetId"], flatten=True
                        )
                        await self.send(attached["sessionId"], "HeapProfiler.collectGarbage")
                        self.post(None, "Target.detachFromTarget", sessionId=attached["sessionId"])

    def _retire(self, number: int, answer: asyncio.Future[Json]) -> None:
        del self._waiting[number]
        if not answer.cancelled():
            answer.exception()  # a caller that was interrupted never collects it
