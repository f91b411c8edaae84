"""The daemon's life: take the lock, listen, publish the address, and clean up."""

import asyncio
import os
import signal
import time
from contextlib import closing, suppress

import msgspec
from filelock import FileLock, Timeout
from loguru import logger

from shell_bridge.base.clock import Clock, seconds_including_sleep
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.files import write_atomically
from shell_bridge.base.home import Home
from shell_bridge.base.watch import FileWatch
from shell_bridge.daemon.log import Log
from shell_bridge.daemon.server import Door
from shell_bridge.daemon.service import Service
from shell_bridge.protocol.address import Address, read_address
from shell_bridge.protocol.line import MAJOR, line_for

HANDOVER_SECONDS = 20


def serve(home: Home, clock: Clock = seconds_including_sleep) -> None:
    """Prints one line once a daemon is listening, be it this one or another that won the race."""
    lock = FileLock(home.lock_file)
    try:
        home.create()
        if _take(lock, home):
            asyncio.run(_run(home, clock))
        else:
            print("Shell Bridge is already running.", flush=True)
    except OSError as error:
        raise BridgeError("cannot_start", f"The daemon cannot use its folder {home.data}: {error}") from error
    finally:
        lock.release()


def _take(lock: FileLock, home: Home) -> bool:
    """The holder may be starting or stopping, so wait until it either listens or lets go."""
    deadline = time.monotonic() + HANDOVER_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire(timeout=0.05, poll_interval=0.02)
            home.address_file.unlink(missing_ok=True)  # a killed daemon's, which the lock would vouch for
            return True
        if read_address(home):
            return False
    raise BridgeError("cannot_start", f"Another daemon holds {lock.lock_file} but does not answer. End it.")


async def _run(home: Home, clock: Clock) -> None:
    loop = asyncio.get_running_loop()
    service = Service(home, Log(home.log_file), clock)
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows
            loop.add_signal_handler(number, service.stop)
    door = Door(service.admit, closing=lambda: service.stopped.is_set() or service.upgrade.make_way())
    server, url = await door.open()
    with closing(FileWatch(home.settings_file, service.settings.reload)):
        address = Address(url, door.token, os.getpid(), MAJOR)
        write_atomically(home.address_file, msgspec.json.encode(address))
        logger.info("listening: {} (pid {})", line_for("daemon"), os.getpid())
        with suppress(OSError):  # whoever started this may be gone
            print(f"Shell Bridge is listening on {url}", flush=True)
        await service.stopped.wait()
    if read_address(home) == address:  # if the folder was deleted, another daemon may have made it anew
        with suppress(OSError):
            home.address_file.unlink()
    # The window goes first: `stop` takes the closing of its socket to mean that all is over.
    server.server.close()
    await service.desk.close()
    server.close()
    await server.wait_closed()
    logger.info("stopped")
