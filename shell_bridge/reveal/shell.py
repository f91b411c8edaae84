"""The user's shell on a pseudo-terminal, which never blocks the event loop."""

import asyncio
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

from shell_bridge.base.tasks import spawn

CHUNK_BYTES = 1 << 16

if sys.platform == "win32":
    from concurrent.futures import ThreadPoolExecutor

    from winpty import PtyProcess

    class Shell:
        def __init__(self, process: PtyProcess) -> None:
            self._process = process
            self._reader, self._writer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

        @classmethod
        async def start(cls, folder: Path, environment: dict[str, str], size: tuple[int, int]) -> Self:
            command = [shutil.which("pwsh") or shutil.which("powershell") or os.environ["COMSPEC"]]
            return cls(await asyncio.to_thread(PtyProcess.spawn, command, str(folder), environment, size))

        async def read(self) -> bytes:
            with suppress(EOFError, OSError):
                while True:
                    loop = asyncio.get_running_loop()
                    if text := await loop.run_in_executor(self._reader, self._process.read, CHUNK_BYTES):
                        return str(text).encode()
            return b""

        def write(self, text: str) -> None:
            self._writer.submit(self._process.write, text)

        def resize(self, size: tuple[int, int]) -> None:
            self._writer.submit(self._process.setwinsize, *size)

        def close(self) -> None:
            spawn(asyncio.to_thread(self._process.close, force=True))
            for executor in (self._reader, self._writer):
                executor.shutdown(wait=False, cancel_futures=True)

else:
    import pwd

    from ptyprocess import PtyProcess

    class Shell:
        def __init__(self, process: PtyProcess) -> None:
            self._process = process
            self._loop = asyncio.get_running_loop()
            self._unwritten = bytearray()
            os.set_blocking(process.fd, False)
            os.set_inheritable(process.fd, False)

        @classmethod
        async def start(cls, folder: Path, environment: dict[str, str], size: tuple[int, int]) -> Self:
            program = (
                shutil.which(environment.get("SHELL") or pwd.getpwuid(os.getuid()).pw_shell) or "/bin/sh"
            )
            # As each system's own terminal does.
            command = [program, "-l"] if sys.platform == "darwin" else [program]
            return cls(
                await asyncio.to_thread(PtyProcess.spawn, command, folder, environment, dimensions=size)
            )

        async def read(self) -> bytes:
            """Empty once the shell has ended."""
            ready = asyncio.Event()
            self._loop.add_reader(self._process.fd, ready.set)
            try:
                while True:
                    await ready.wait()
                    ready.clear()
                    with suppress(BlockingIOError):
                        return os.read(self._process.fd, CHUNK_BYTES)
            except OSError:
                return b""
            finally:
                self._loop.remove_reader(self._process.fd)

        def write(self, text: str) -> None:
            self._unwritten += text.encode()
            self._loop.add_writer(self._process.fd, self._flush)

        def resize(self, size: tuple[int, int]) -> None:
            self._process.setwinsize(*size)

        def close(self) -> None:
            """Hangs up, as closing a terminal's window does."""
            self._loop.remove_writer(self._process.fd)
            spawn(asyncio.to_thread(self._process.close, force=True))

        def _flush(self) -> None:
            try:
                del self._unwritten[: os.write(self._process.fd, self._unwritten)]
            except BlockingIOError:
                return
            except OSError:
                self._unwritten.clear()
            if not self._unwritten:
                self._loop.remove_writer(self._process.fd)
