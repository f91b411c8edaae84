"""`demo`: a scripted agent uses a sample site through the real socket."""

import asyncio
import os
import subprocess
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from shell_bridge.base.environment import has_screen, screen_of, without_secrets
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.base.launch import DAEMON_COMMAND
from shell_bridge.clients.client import Client
from shell_bridge.demo.errand import Errand
from shell_bridge.demo.narrator import Narrator

AGENT_NAME = "Demo agent"
SCREENSHOT_NAME = "shell-bridge-demo.png"
LAST_LOOK_STEPS = 2


def run_demo(options: Namespace) -> int:
    watched = has_screen(screen_of(os.environ))
    with TemporaryDirectory(prefix="shell-bridge-demo-", ignore_cleanup_errors=True) as scratch:
        attended = watched and not options.yes
        asyncio.run(_attended(Path(scratch)) if attended else _unattended(Path(scratch), watched=watched))
    return 0


async def _attended(workspace: Path) -> None:
    async with Client(AGENT_NAME, workspace=workspace) as client:
        await Errand(Narrator(client, watched=True), screenshot=None).run()


async def _unattended(scratch: Path, *, watched: bool) -> None:
    async with (
        _permissive_daemon(scratch / "home"),
        Client(AGENT_NAME, workspace=scratch / "work", home=scratch / "home") as client,
    ):
        narrator = Narrator(client, watched=watched)
        reason = "You said --yes" if watched else "There is no screen to ask on"
        narrator.say(
            f'{reason}, so this uses a throw-away home set to "allow". Your own settings are untouched.'
        )
        await Errand(narrator, Path(SCREENSHOT_NAME)).run()
        await narrator.pause(LAST_LOOK_STEPS)


@asynccontextmanager
async def _permissive_daemon(folder: Path) -> AsyncIterator[None]:
    """A child of this process, unlike the usual daemon, so that its end can be waited for."""
    home = Home.at(folder)
    home.create()
    home.settings_file.write_text('browserPolicy = "allow"\n')
    daemon = await asyncio.create_subprocess_exec(
        *DAEMON_COMMAND, env=without_secrets() | home.environment, stdout=subprocess.PIPE
    )
    try:
        assert daemon.stdout
        if not await daemon.stdout.readline():
            raise BridgeError("cannot_start", "The daemon did not start.")
        yield
    finally:
        try:
            await Client(home=folder).stop()
        except BridgeError:
            with suppress(ProcessLookupError):
                daemon.terminate()
        await daemon.wait()
