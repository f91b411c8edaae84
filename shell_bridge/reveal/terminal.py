"""A terminal for the user alone: only the interface can start it, type in it or see it."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING

from shell_bridge.base.environment import screen_of
from shell_bridge.base.errors import BridgeError
from shell_bridge.reveal.content import Content, Json

if TYPE_CHECKING:
    from shell_bridge.reveal.shell import Shell


class Terminal(Content):
    remark = "Its shell starts when they click in it. You cannot read it or type in it."

    def __init__(self, folder: Path, screen: dict[str, str]) -> None:
        self._folder = folder
        self._environment = (
            os.environ | screen_of(screen) | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        )
        self._shell: Shell | None = None
        self._running: asyncio.Task[object] | None = None
        self._typed_ahead = ""
        self._size = (24, 80)

    def describe(self) -> Json:
        return {"kind": "terminal"}

    async def run(self, show: Callable[[bytes], Awaitable[object]]) -> None:
        """Lasts as long as the shell. Output waits for `show`, so a flood slows only its source."""
        from shell_bridge.reveal.shell import Shell

        if self._running:
            raise BridgeError("already_running", "This terminal has a shell already.")
        self._running = asyncio.current_task()
        try:
            self._shell = shell = await Shell.start(self._folder, self._environment, self._size)
            shell.resize(self._size)
            shell.write(self._typed_ahead)
            while output := await shell.read():
                await show(output)
        except OSError as error:
            raise BridgeError("no_shell", f"The shell did not start: {error}") from error
        finally:
            if self._shell:
                self._shell.close()
            self._shell, self._running, self._typed_ahead = None, None, ""

    def type(self, text: str) -> None:
        if self._shell:
            self._shell.write(text)
        elif self._running:
            self._typed_ahead += text

    def resize(self, rows: int, columns: int) -> None:
        self._size = (rows, columns)
        if self._shell:
            self._shell.resize(self._size)

    def close(self) -> None:
        if self._running:
            self._running.cancel()
