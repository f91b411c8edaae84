"""`open`, `status`, `stop` and `mcp`."""

import asyncio
from argparse import Namespace
from collections.abc import Awaitable, Callable
from typing import TypeVar

import msgspec

from shell_bridge.base.errors import BridgeError
from shell_bridge.clients.client import Client
from shell_bridge.protocol.messages import Offline, Status
from shell_bridge.protocol.status_text import describe, summarise

T = TypeVar("T")


def with_client(work: Callable[[Client], Awaitable[T]], shared_key: str | None = None) -> T:
    async def run() -> T:
        async with Client("Command line", part="cli", shared_key=shared_key) as client:
            return await work(client)

    return asyncio.run(run())


def current_status() -> Status:
    try:
        return with_client(Client.status)
    except BridgeError as error:
        if error.code != "not_running":
            raise
    return Status(offline := Offline("not_running"), summarise(offline))


def run_open(options: Namespace) -> None:
    with_client(lambda client: client.open(options.url))


def run_status(options: Namespace) -> int:
    status = current_status()
    print(msgspec.json.format(msgspec.json.encode(status)).decode() if options.json else describe(status))
    return 1 if status.offline else 0


def run_stop(_: Namespace) -> None:
    try:
        with_client(Client.stop)
        print("Stopped.")
    except BridgeError as error:
        if error.code != "not_running":
            raise
        print("Shell Bridge is not running.")


def run_mcp(_: Namespace) -> None:
    from shell_bridge.clients.mcp_server import serve_mcp

    asyncio.run(serve_mcp())
