"""`logs`."""

import asyncio
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from shell_bridge.base.home import Home
from shell_bridge.base.watch import FileWatch


def run_logs(options: Namespace) -> None:
    home = Home.find()
    if options.follow:
        home.create()
        asyncio.run(_follow(home.log_file))
    elif not _print_from(home.log_file, 0):
        print(f"Nothing is logged yet in {home.log_file}.")


def _print_from(path: Path, position: int) -> int:
    """Returns where to go on. A file shorter than `position` has been rotated."""
    try:
        with path.open("rb") as log:
            log.seek(position if position <= path.stat().st_size else 0)
            sys.stdout.buffer.write(log.read())
            sys.stdout.buffer.flush()
            return log.tell()
    except FileNotFoundError:
        return 0


async def _follow(path: Path) -> None:
    changed = asyncio.Event()
    position = 0
    with closing(FileWatch(path, changed.set)):
        while True:
            changed.clear()
            position = _print_from(path, position)
            await changed.wait()
