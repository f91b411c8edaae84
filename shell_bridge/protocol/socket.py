"""Runs a peer over a WebSocket."""

from contextlib import suppress

from websockets.asyncio.connection import Connection, broadcast
from websockets.exceptions import ConnectionClosed

from shell_bridge.base.errors import BridgeError
from shell_bridge.protocol.peer import Peer

MAX_FRAME_BYTES = 64 << 20
MAX_UNREAD_BYTES = 2 * MAX_FRAME_BYTES
HEARTBEAT_SECONDS = 5
SILENCE_SECONDS = 30


def peer_on(socket: Connection) -> Peer:
    def send(frame: bytes) -> None:
        if socket.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            socket.transport.abort()
        else:  # unlike `send`, this never waits for a reader that has stalled
            broadcast([socket], frame, text=True)

    return Peer(send)


async def pump(socket: Connection, peer: Peer, *, lost: BridgeError) -> None:
    """Feeds the peer until the socket closes, then fails its open requests with `lost`."""
    try:
        with suppress(ConnectionClosed):
            while True:
                peer.receive(await socket.recv(decode=False))
    finally:
        peer.close(lost)
