"""The log. Agents can read it, so it holds codes, counts and requested hosts, and no text of anyone's."""

import asyncio
import logging
import sys
import traceback
from collections import deque
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING, Any

from loguru import logger

from shell_bridge.base.signal import Signal
from shell_bridge.base.text import one_line

if TYPE_CHECKING:
    from loguru import Record

ROTATE_BYTES = 2_000_000
OLD_FILES_KEPT = 3
RECENT_LINES = 300
_FORMAT = "{time:YYYY-MM-DD HH:mm:ss.SSS} {level: <7} {message}"


class _File(RotatingFileHandler):
    """Unlike loguru's own file sink, it can tell that a write failed, and tries again with each line."""

    failure: BaseException | None = None

    def emit(self, record: logging.LogRecord) -> None:
        self.failure = None
        super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        self.failure = sys.exception()

    def rotation_filename(self, default_name: str) -> str:
        stem, _, number = default_name.rpartition(".log.")
        return f"{stem}.{number}.log"


class Log:
    def __init__(self, path: Path) -> None:
        self.recent: deque[str] = deque(maxlen=RECENT_LINES)
        self.grew: Signal[[]] = Signal()
        self._file = _File(path, "a", ROTATE_BYTES, OLD_FILES_KEPT, "utf-8", delay=True)
        logger.configure(handlers=[], patcher=_keep_to_one_line)
        logger.add(self._file, format=_FORMAT)
        logger.add(self._remember, format=_FORMAT)
        asyncio.get_running_loop().set_exception_handler(_log_fault)

    @property
    def problem(self) -> str | None:
        return f"The log cannot be written: {self._file.failure}" if self._file.failure else None

    def _remember(self, line: str) -> None:
        self.recent.append(line.rstrip())
        self.grew.emit()


def _keep_to_one_line(record: "Record") -> None:
    record["message"] = one_line(record["message"])


def _log_fault(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """An exception's message may quote a page, so only its type and place are kept."""
    error = context.get("exception")
    frames = traceback.extract_tb(error.__traceback__)[-6:] if error else []
    place = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    logger.error("fault: {} at {}", type(error).__name__ if error else context["message"], place or "unknown")
