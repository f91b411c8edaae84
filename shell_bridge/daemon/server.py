"""The WebSocket server: who may connect, and the greeting that makes a connection a Link."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import Callable
from http import HTTPStatus

from loguru import logger
from msgspec.structs import replace
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from shell_bridge.base.environment import screen_of
from shell_bridge.base.errors import BridgeError
from shell_bridge.protocol.line import check_line, line_for
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Hello, Welcome
from shell_bridge.protocol.socket import MAX_FRAME_BYTES, SILENCE_SECONDS, peer_on, pump

MAX_CONNECTIONS = 256
MAX_NAME_CHARS = 60
MAX_CLOSE_REASON_BYTES = 123  # RFC 6455, section 5.5


class Door:
    def __init__(self, admit: Callable[[Link], Welcome], closing: Callable[[], bool]) -> None:
        self.token = secrets.token_urlsafe(32)
        self._admit = admit
        self._closing = closing

    async def open(self) -> tuple[Server, str]:
        logging.getLogger("websockets").setLevel(logging.CRITICAL)
        self._server = await serve(
            self._converse,
            "127.0.0.1",
            0,
            process_request=self._check,
            compression=None,
            max_size=MAX_FRAME_BYTES,
            ping_timeout=4 * SILENCE_SECONDS,
            close_timeout=1,
            server_header=None,
        )
        self._port = next(iter(self._server.sockets)).getsockname()[1]
        return self._server, f"ws://127.0.0.1:{self._port}"

    def _check(self, socket: ServerConnection, request: Request) -> Response | None:
        headers = request.headers
        # Browsers always send Origin, and DNS rebinding leaves its own name in Host.
        if "Origin" in headers:
            return socket.respond(HTTPStatus.FORBIDDEN, "Web pages may not connect.\n")
        if headers.get_all("Host") not in ([f"127.0.0.1:{self._port}"], [f"localhost:{self._port}"]):
            return socket.respond(HTTPStatus.FORBIDDEN, "The Host header must name this loopback port.\n")
        offered = ascii(headers.get_all("Authorization"))
        if not hmac.compare_digest(offered, ascii([f"Bearer {self.token}"])):
            return socket.respond(
                HTTPStatus.UNAUTHORIZED, "Send bridge.json's token as `Authorization: Bearer`.\n"
            )
        if self._closing():
            return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "This daemon is ending. Start another.\n")
        if len(self._server.connections) >= MAX_CONNECTIONS:
            return socket.respond(
                HTTPStatus.SERVICE_UNAVAILABLE, f"{MAX_CONNECTIONS} clients are connected.\n"
            )
        return None

    async def _converse(self, socket: ServerConnection) -> None:
        try:
            await socket.send(ours := line_for("daemon"))
            line = check_line(await asyncio.wait_for(socket.recv(), SILENCE_SECONDS), ours=ours)
        except (ConnectionClosed, TimeoutError):
            return
        except BridgeError as refusal:
            logger.warning("refused a client: {}", refusal.message)
            await socket.close(CloseCode.PROTOCOL_ERROR, refusal.message[:MAX_CLOSE_REASON_BYTES])
            return
        logger.info("connected: {}", line)
        peer = peer_on(socket)
        link: Link | None = None

        def greet(hello: Hello) -> Welcome:
            nonlocal link
            if link:
                raise BridgeError("invalid_request", "hello can be sent only once.")
            name = "".join(filter(str.isprintable, hello.name))[:MAX_NAME_CHARS]
            link = Link(peer, line, replace(hello, name=name, screen=screen_of(hello.screen)))
            return self._admit(link)

        peer.handle("hello", greet)
        try:
            await pump(socket, peer, lost=BridgeError("disconnected", "The client went away."))
        finally:
            logger.info("disconnected: {}", line)
            if link:
                link.closed.emit()
