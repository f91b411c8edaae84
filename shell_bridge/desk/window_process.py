"""Starts the window as a child process, and carries lines to and from it."""

import asyncio
import os
import subprocess
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import msgspec
from loguru import logger

from shell_bridge.base.environment import SCREEN_VARIABLES, has_screen, living, without_secrets
from shell_bridge.base.home import Home
from shell_bridge.base.launch import WINDOW_COMMAND
from shell_bridge.base.tasks import spawn
from shell_bridge.protocol.socket import HEARTBEAT_SECONDS, SILENCE_SECONDS
from shell_bridge.protocol.window import WINDOW, Ping

MAX_LINE_BYTES = 256 << 20
EXIT_SECONDS = 5


class WindowProcess:
    def __init__(
        self,
        home: Home,
        screen: dict[str, str],
        receive: Callable[[bytes, bytes], None],
        ended: Callable[["WindowProcess"], None],
    ) -> None:
        self.on_screen = has_screen(screen)
        self.line: str | None = None
        """Its protocol line, once it has started."""
        self.heard_at = time.monotonic()
        self.failure: str | None = None
        """Why it ended, unless that was the user's or the daemon's wish."""
        self._receive = receive
        self._process: asyncio.subprocess.Process | None = None
        self._outbox: list[bytes] = []
        self._closing = False
        self._last_words: deque[str] = deque(maxlen=6)
        inherited = {name: value for name, value in without_secrets().items() if name not in SCREEN_VARIABLES}
        headless = {} if self.on_screen else {"QT_QPA_PLATFORM": "offscreen"}
        self.running = spawn(self._run(inherited | living(screen) | headless | home.environment))
        self.running.add_done_callback(lambda _: ended(self))

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def write(self, channel: bytes, payload: bytes) -> None:
        """Lines written in one turn of the event loop travel together."""
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._flush)
        self._outbox += (channel, payload, b"\n")

    def close(self) -> None:
        """The window exits when its pipe closes."""
        self._closing = True
        self._flush()
        asyncio.get_running_loop().call_later(EXIT_SECONDS, self._kill)

    def _flush(self) -> None:
        if self._process and (pipe := self._process.stdin) and not pipe.is_closing():
            pipe.write(b"".join(self._outbox))
            self._outbox.clear()
            if self._closing:
                pipe.close()

    def _kill(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()

    async def _run(self, environment: dict[str, str]) -> None:
        try:
            self._process = process = await asyncio.create_subprocess_exec(
                *WINDOW_COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                limit=MAX_LINE_BYTES,
            )
        except OSError as error:
            self.failure = str(error)
            return
        assert process.stdout and process.stderr
        logger.info(
            "window starting (pid {}, {})", process.pid, "on screen" if self.on_screen else "no screen"
        )
        self._flush()
        helpers = [spawn(self._keep_last_words(process.stderr)), spawn(self._watch_heartbeat())]
        try:
            while (line := await process.stdout.readline()).endswith(b"\n"):
                self.heard_at = time.monotonic()
                self._deliver(line)
            await asyncio.wait([helpers[0], spawn(process.wait())], timeout=EXIT_SECONDS)
        finally:
            self._kill()
            for helper in helpers:
                helper.cancel()
        if self._closing:
            return
        if self.on_screen and not has_screen(environment):  # Qt takes that for the user closing it
            self.failure = "its screen has gone."
        elif process.returncode != 0:
            last_words = self._last_words if self.line is None else ()
            self.failure = self.failure or " ".join([f"exit status {process.returncode}.", *last_words])

    def _deliver(self, line: bytes) -> None:
        try:
            if not self._closing:
                self._receive(line[:1], line[1:])
        except Exception as error:  # one bad message must not cost every session its window
            asyncio.get_running_loop().call_exception_handler({"message": "window line", "exception": error})

    async def _keep_last_words(self, errors: asyncio.StreamReader) -> None:
        while line := await errors.readline():
            # Once pages load, the engine's messages can quote them.
            if self.line is None and (text := os.fsdecode(line).strip()):
                self._last_words.append(text[:300])

    async def _watch_heartbeat(self) -> None:
        unanswered = 0
        while unanswered * HEARTBEAT_SECONDS < SILENCE_SECONDS:
            asked_at = time.monotonic()
            self.write(WINDOW, msgspec.json.encode(Ping()))
            await asyncio.sleep(HEARTBEAT_SECONDS)
            unanswered = 0 if self.heard_at > asked_at else unanswered + 1
        self.failure = f"it did not answer for {SILENCE_SECONDS} s."
        self._kill()
