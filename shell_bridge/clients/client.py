"""The library interface, which `shell-bridge mcp` and `shell-bridge call` use too."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from shell_bridge.base.environment import screen_of
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.base.launch import start_daemon
from shell_bridge.base.tasks import spawn
from shell_bridge.protocol.address import read_address
from shell_bridge.protocol.line import check_line, line_for
from shell_bridge.protocol.messages import Call, Hello, Open, Result, SessionRef, Status, ToolListing, Welcome
from shell_bridge.protocol.peer import Peer
from shell_bridge.protocol.socket import HEARTBEAT_SECONDS, MAX_FRAME_BYTES, SILENCE_SECONDS, peer_on, pump

T = TypeVar("T")

CONNECT_SECONDS = 10


class _Connection(NamedTuple):
    socket: ClientConnection
    peer: Peer
    welcome: Welcome
    pumping: asyncio.Task[None]


class Client:
    """One agent's connection to the daemon, which it starts and reconnects to as needed.

    >>> async with Client("My agent") as sidebar:
    ...     result = await sidebar.call("browser_navigate", {"url": "localhost:3000"})

    Its sessions, and the grants that the user gave them, end when it closes.
    """

    def __init__(
        self,
        name: str = "Python",
        *,
        workspace: str | Path | None = None,
        home: str | Path | None = None,
        screen: Mapping[str, str] | None = None,
        shared_key: str | None = None,
        part: str = "python",
    ) -> None:
        """`name` is what prompts call this agent, and `screen` holds DISPLAY and its like (default: ours).

        With a `shared_key`, sessions outlive the connection, and whoever has that key can use them.
        """
        self.workspace = Path(workspace or "").absolute()
        # Some programs start their MCP servers in / or ~, and all that the user owns is no workspace.
        self._offered_workspace = None if Path.home().is_relative_to(self.workspace) else str(self.workspace)
        self._home = Home.at(home) if home else Home.find()
        screen = screen_of(os.environ if screen is None else screen)
        self._hello = Hello(shared_key or os.urandom(24).hex(), name, shared_key is not None, screen)
        self._line = line_for(part)
        self._connection: _Connection | None = None
        self._connecting = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def call(
        self,
        tool: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        session: str = "default",
        label: str | None = None,
        patience_seconds: float = 50,
    ) -> Result:
        """A tool's failure is a Result with `error` set. BridgeError means that the daemon is lost."""
        try:
            raw = msgspec.Raw(msgspec.json.encode(arguments or {}))
        except UnicodeEncodeError:
            return Result("The arguments hold half a surrogate pair, which is not text.", "invalid_arguments")
        ref = SessionRef(session, self.workspace.name if label is None else label, self._offered_workspace)
        return await self._request(
            "tools.call", Call(tool, ref, raw, patience_seconds=patience_seconds), Result
        )

    async def tools(self) -> list[ToolListing]:
        return (await self._connected(start=True)).welcome.tools

    async def open(self, url: str | None = None) -> None:
        """Shows the window, and `url` in a tab that belongs to the user."""
        await self._request("open", Open(url), object)

    async def prepare(self) -> None:
        """Starts the daemon and a hidden window, so that the first call finds them ready."""
        await self._request("window.prepare", {}, object)

    async def status(self) -> Status:
        """Starts nothing: raises BridgeError `not_running` if there is no daemon."""
        return await (await self._connected(start=False)).peer.request("status", {}, Status)

    async def stop(self) -> None:
        """Ends the daemon and its window, and returns when they are gone."""
        connection = await self._connected(start=False)
        connection.peer.notify("stop")
        await connection.pumping

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.socket.close()
            await connection.pumping

    async def _request(self, method: str, params: object, returns: type[T]) -> T:
        return await (await self._connected(start=True)).peer.request(method, params, returns)

    async def _connected(self, *, start: bool) -> _Connection:
        async with self._connecting:
            if self._connection and not self._connection.pumping.done():
                return self._connection
            socket = await self._dial()
            if socket is None and start:
                await asyncio.to_thread(start_daemon, self._home)
                socket = await self._dial()
            if socket is None:
                raise BridgeError(
                    "not_running", "The Shell Bridge daemon is not running, or does not answer."
                )
            peer = peer_on(socket)
            pumping = spawn(self._keep_alive(socket, peer))
            self._connection = _Connection(
                socket, peer, await peer.request("hello", self._hello, Welcome), pumping
            )
            return self._connection

    async def _dial(self) -> ClientConnection | None:
        if address := read_address(self._home):
            with suppress(OSError, WebSocketException):
                async with asyncio.timeout(CONNECT_SECONDS):
                    socket = await connect(
                        address.url,
                        additional_headers={"Authorization": f"Bearer {address.token}"},
                        proxy=None,
                        compression=None,
                        max_size=MAX_FRAME_BYTES,
                        ping_interval=None,
                    )
                    await socket.send(self._line)
                    check_line(await socket.recv(), ours=self._line)
                    return socket
        return None

    async def _keep_alive(self, socket: ClientConnection, peer: Peer) -> None:
        async def beat() -> None:
            with suppress(BridgeError, TimeoutError):
                while True:
                    await asyncio.sleep(HEARTBEAT_SECONDS)
                    await asyncio.wait_for(peer.request("heartbeat", {}, object), SILENCE_SECONDS)
            socket.transport.abort()

        beating = spawn(beat())
        lost = "The daemon went away, so the outcome is unknown. Nothing is retried; the next call starts it."
        try:
            await pump(socket, peer, lost=BridgeError("disconnected", lost))
        finally:
            beating.cancel()
