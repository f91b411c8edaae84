"""Makes the demo's calls, and tells the terminal what happens at a pace that a person can follow."""

import asyncio
import sys
import textwrap
import time
from typing import Any

from shell_bridge.clients.client import Client
from shell_bridge.protocol.messages import Result

STEP_SECONDS = 1.4
ANSWER_SECONDS = 120
CALL_SECONDS = 50
LINE_CHARS = 88


class Narrator:
    def __init__(self, client: Client, *, watched: bool) -> None:
        self.client = client
        self._watched = watched

    def say(self, text: str) -> None:
        print(f"\n{textwrap.fill(text, LINE_CHARS)}", flush=True)

    def aside(self, text: str) -> None:
        indented = textwrap.fill(text, LINE_CHARS, initial_indent="  ", subsequent_indent="  ")
        faint = sys.stdout.isatty() and sys.platform != "win32"
        print(f"\x1b[2m{indented}\x1b[0m" if faint else indented, flush=True)

    async def pause(self, steps: float = 1) -> None:
        if self._watched:
            await asyncio.sleep(steps * STEP_SECONDS)

    async def call(self, tool: str, *, asks: bool = False, **arguments: Any) -> Result:
        """`asks` marks the call that waits for the user."""
        began = time.perf_counter()
        patience = ANSWER_SECONDS if asks else CALL_SECONDS
        result = await self.client.call(tool, arguments, label="Tea order", patience_seconds=patience)
        milliseconds = (time.perf_counter() - began) * 1000
        steps = ", ".join(action["type"] for action in arguments.get("actions", ()))
        self.aside(" · ".join(filter(None, (tool, steps, result.error, f"{milliseconds:,.0f} ms"))))
        if not result.error:
            await self.pause()
        return result
