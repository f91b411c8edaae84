"""Takes the daemon's place, to see exactly what the plugin sends and to give it any answer."""

import asyncio
import os
import threading
from typing import Any

import msgspec
from websockets.asyncio.server import serve

from shell_bridge.base.errors import BridgeError
from shell_bridge.dsh.pages import FromPage, pages_of
from shell_bridge.protocol.address import Address
from shell_bridge.protocol.line import line_for
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Call, Hello, Report, Result, SessionEnd, Waiting, Welcome
from shell_bridge.protocol.socket import peer_on, pump
from shell_bridge.settings.schema import Settings
from shell_bridge.tools.definitions import INSTRUCTIONS
from shell_bridge.tools.listing import list_tools
from tests.rig.dsh import DEADLINE_SECONDS


class StandIn:
    def __init__(self, home):
        self.line = line_for("daemon")
        self.result = Result("Fine.")
        """None keeps the call waiting for consent."""
        self.calls, self.cancelled, self.ended, self.closed_pages = [], [], [], []
        self.report = Report()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._server = self.run(lambda: serve(self._converse, "127.0.0.1", 0))
        url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self._address_file = home.address_file
        self._address_file.write_bytes(msgspec.json.encode(Address(url, "token", os.getpid(), 1)))

    def close(self):
        self._address_file.unlink()  # it names this process, which the rig would end as the daemon
        self.run(self._server.close)
        self.run(self._server.wait_closed)
        self._loop.call_soon_threadsafe(self._loop.stop)

    def run(self, work):
        async def finish():
            result = work()
            return await result if hasattr(result, "__await__") else result

        return asyncio.run_coroutine_threadsafe(finish(), self._loop).result(DEADLINE_SECONDS)

    def ask(self, method, /, **params):
        return self.run(lambda: self.peer.request(method, params, Any))

    def set(self, **settings):
        self.run(lambda: self.peer.notify("settings", Settings(**settings).as_table()))

    def hang_up(self):
        self.run(self._socket.close)

    async def _converse(self, socket):
        await socket.send(self.line)
        self._socket, self.their_line = socket, await anext(aiter(socket), None)
        self.peer = peer_on(socket)
        for method, handler in {
            "hello": self._hello,
            "heartbeat": lambda: None,
            "tools.call": self._call,
            "report": self._report,
            "session.end": self._end,
            "probe.echo": self._echo,
            "probe.hang": self._hang,
        }.items():
            self.peer.handle(method, handler)
        await pump(socket, self.peer, lost=BridgeError("disconnected", "DSH went away."))

    def _hello(self, hello: Hello):
        self.pages = pages_of(Link(self.peer, self.their_line, hello))
        self.pages.closed.connect(self.closed_pages.append)
        return Welcome(list_tools(), INSTRUCTIONS, Settings().as_table())

    async def _call(self, call: Call):
        self.calls.append(call)
        if self.result:
            return self.result
        self.peer.notify("call.waiting", Waiting(call.call_id, True))
        return await self._until_cancelled(call.call_id)

    async def _hang(self, request: FromPage):
        await self._until_cancelled(request.page)

    async def _until_cancelled(self, name):
        try:
            await asyncio.Future()
        finally:
            self.cancelled.append(name)

    def _echo(self, params: dict):
        return params

    def _report(self, report: Report):
        self.report = report

    def _end(self, ended: SessionEnd):
        self.ended.append(ended.id)
