"""Tells the event loop when a file changes, however an editor saves it."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from watchdog.events import (
    FileCreatedEvent,
    FileDeletedEvent,
    FileModifiedEvent,
    FileMovedEvent,
    FileSystemEvent,
    FileSystemEventHandler,
)
from watchdog.observers import Observer

# Editors save in several steps, which take less than this.
SAVE_SECONDS = 0.08


class FileWatch(FileSystemEventHandler):
    def __init__(self, path: Path, changed: Callable[[], object]) -> None:
        self._path = path.resolve()
        self._changed = changed
        self._loop = asyncio.get_running_loop()
        self._pending: asyncio.TimerHandle | None = None
        self._observer = Observer()
        kinds = [FileCreatedEvent, FileDeletedEvent, FileModifiedEvent, FileMovedEvent]
        self._observer.schedule(self, str(self._path.parent), event_filter=kinds)
        self._observer.start()

    def close(self) -> None:
        self._observer.stop()
        self._changed = lambda: None

    def on_any_event(self, event: FileSystemEvent) -> None:
        if str(self._path) in (event.src_path, event.dest_path):
            self._loop.call_soon_threadsafe(self._postpone)

    def _postpone(self) -> None:
        if self._pending is None:
            self._pending = self._loop.call_later(SAVE_SECONDS, self._announce)

    def _announce(self) -> None:
        self._pending = None
        self._changed()
