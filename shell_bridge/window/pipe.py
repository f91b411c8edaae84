"""The window's end of its pipe to the daemon."""

import os
import sys
import threading
import time

import msgspec
from PySide6.QtCore import QObject, Signal

from shell_bridge.protocol.window import WINDOW, Report

CHUNK_BYTES = 1 << 16
EXIT_SECONDS = 10


class DaemonPipe(QObject):
    received = Signal(object)
    """A list of lines, delivered on the interface thread."""
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._out = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a library's print must not land in the pipe

    def start(self) -> None:
        threading.Thread(target=self._read, daemon=True).start()

    def write(self, channel: bytes, payload: bytes) -> None:
        try:
            self._out.write(b"".join((channel, payload, b"\n")))
            self._out.flush()
        except OSError:
            self.closed.emit()

    def report(self, report: Report) -> None:
        self.write(WINDOW, msgspec.json.encode(report))

    def _read(self) -> None:
        unfinished = bytearray()
        while chunk := os.read(sys.stdin.fileno(), CHUNK_BYTES):
            whole, newline, rest = chunk.rpartition(b"\n")
            if newline:
                self.received.emit(bytes(unfinished + whole).split(b"\n"))
                unfinished.clear()
            unfinished += rest
        self.closed.emit()
        time.sleep(EXIT_SECONDS)  # the interface thread may hang, with no daemon left to end it
        os._exit(1)
