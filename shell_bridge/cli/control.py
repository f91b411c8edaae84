"""`open`, `status` and `stop`."""

import asyncio
import os
import signal
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import msgspec

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.clients.client import Client
from shell_bridge.protocol.address import Address, read_address
from shell_bridge.protocol.messages import Offline, Status
from shell_bridge.protocol.status_text import describe, summarise

T = TypeVar("T")

POLITE_SECONDS = 8
"""How long the daemon gets to end when asked, and again when signalled."""
KILL_SECONDS = 30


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
    offline = Offline("silent", "The daemon") if read_address(Home.find()) else Offline("not_running")
    return Status(offline, summarise(offline))


def run_open(options: Namespace) -> None:
    with_client(lambda client: client.open(options.url))


def run_status(options: Namespace) -> int:
    status = current_status()
    print(msgspec.json.format(msgspec.json.encode(status)).decode() if options.json else describe(status))
    return 1 if status.offline else 0


def run_stop(_: Namespace) -> None:
    home = Home.find()
    address = read_address(home)
    if address is None:
        print("Shell Bridge is not running.")
        return
    try:
        with_client(lambda client: asyncio.wait_for(client.stop(), POLITE_SECONDS))
    except (BridgeError, TimeoutError):  # it hangs, or speaks another protocol
        _end_by_signal(home, address)
    print("Stopped.")


def _end_by_signal(home: Home, address: Address) -> None:
    kill = getattr(signal, "SIGKILL", signal.SIGTERM)
    for number, seconds in ((signal.SIGTERM, POLITE_SECONDS), (kill, KILL_SECONDS)):
        if read_address(home) == address:
            with suppress(OSError):
                os.kill(address.pid, number)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if read_address(home) != address:
                return
            time.sleep(0.02)
    raise BridgeError("cannot_stop", f"The daemon (pid {address.pid}) does not answer and cannot be ended.")
