"""The log. Agents can read it, so it holds codes, counts and requested hosts, and no text of anyone's."""

import asyncio
import traceback
from collections import deque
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


class Log:
    def __init__(self, path: Path) -> None:
        self.recent: deque[str] = deque(maxlen=RECENT_LINES)
        self.grew: Signal[[]] = Signal()
        self.problem: str | None = None
        logger.configure(handlers=[{"sink": self._remember, "format": _FORMAT}], patcher=_keep_to_one_line)
        try:
            logger.add(path, format=_FORMAT, rotation=ROTATE_BYTES, retention=OLD_FILES_KEPT)
        except OSError as error:
            self.problem = f"The log cannot be written: {error}"
        asyncio.get_running_loop().set_exception_handler(_log_fault)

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
