"""Runs functions in a child process that can be killed.

Lexers, Markdown and ignore patterns run regular expressions over hostile text. A slow match holds the
interpreter's lock, so a thread would still stall the daemon. This also keeps their libraries out of it.
"""

import asyncio
import faulthandler
import pickle
import struct
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar, cast

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn

P = ParamSpec("P")
T = TypeVar("T")

JOB_SECONDS = 15
IDLE_SECONDS = 120
_LENGTH = struct.Struct("!Q")


class Worker:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._idle: asyncio.Handle | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises BridgeError `too_complex` if the job fails or overruns."""
        async with self._turn:
            if self._idle:
                self._idle.cancel()
            try:
                async with asyncio.timeout(JOB_SECONDS):
                    return cast(T, await self._exchange(pickle.dumps((job, args, kwargs))))
            except (OSError, EOFError) as error:
                self.stop()
                raise BridgeError("too_complex", "It is too large or too complex to show.") from error
            except asyncio.CancelledError:
                self.stop()  # or the next job would get this one's answer
                raise
            finally:
                self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.stop)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            spawn(process.wait())

    async def _exchange(self, request: bytes) -> object:
        if self._process is None or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # a traceback could quote the file
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        requests.write(request)
        (length,) = _LENGTH.unpack(await answers.readexactly(_LENGTH.size))
        return pickle.loads(await answers.readexactly(length))


def _serve() -> None:
    """Ends with EOFError when the daemon does."""
    while True:
        job, args, kwargs = pickle.load(sys.stdin.buffer)
        # In case the daemon dies first. This timer needs no interpreter lock.
        faulthandler.dump_traceback_later(2 * JOB_SECONDS, exit=True)
        answer = pickle.dumps(job(*args, **kwargs))
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.write(_LENGTH.pack(len(answer)) + answer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
