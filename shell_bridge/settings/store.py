"""The settings in force. The file can tighten safety at once, but only the window can loosen it."""

from pathlib import Path
from typing import Any

from loguru import logger

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.files import write_atomically
from shell_bridge.base.signal import Signal
from shell_bridge.settings.schema import SAFETY_KEYS, Settings, parse_settings, without_loosening
from shell_bridge.settings.sites import EVERY_SITE

MAX_FILE_BYTES = 1 << 20


class SettingsStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.changed: Signal[[]] = Signal()
        self.problem: str | None = None
        """Why the file is being ignored."""
        self._declined: dict[str, Any] = {}
        self._in_file = self.current = self._read() or self._cautious_defaults()

    @property
    def loosening(self) -> dict[str, Any]:
        """What the file asks for that waits for the user's confirmation."""
        current = self.current.as_table()
        asked = {key: value for key, value in self._in_file.as_table().items() if value != current[key]}
        return {} if asked == self._declined else asked

    def reload(self) -> None:
        before = (self.current, self._in_file, self.problem)
        self._in_file = self._read() or self.current
        self.current = without_loosening(self._in_file, self.current)
        if before != (self.current, self._in_file, self.problem):
            self._declined = {}
            logger.info(
                "settings reloaded; waiting for confirmation: {}", ", ".join(self.loosening) or "nothing"
            )
            self.changed.emit()

    def answer_loosening(self, shown: dict[str, Any], *, accept: bool) -> None:
        """Call only for the window. An answer counts only for what the user was shown."""
        asked = self.loosening
        if shown != {key: list(value) if isinstance(value, tuple) else value for key, value in asked.items()}:
            return
        if accept:
            self.current = self._in_file
        else:
            self._declined = asked
        logger.info("loosening {}: {}", "confirmed" if accept else "declined", ", ".join(asked))
        self.changed.emit()

    def change(self, key: str, value: object, *, from_window: bool = False) -> None:
        """Writes one key (`theme`, `features.side`), and keeps the rest of the file as the user typed it."""
        import tomlkit

        if key in SAFETY_KEYS and not from_window:
            raise BridgeError("forbidden", f"{key} can be changed only in the sidebar window or config.toml.")
        self.reload()
        if self.problem:
            raise BridgeError("bad_settings", self.problem)
        try:
            document = tomlkit.parse(self._text() or "version = 1\n")
            table, _, name = key.rpartition(".")
            (document.setdefault(table, {}) if table else document)[name] = value
            text = tomlkit.dumps(document)
            wanted = parse_settings(text)
            write_atomically(self.path.resolve(), text.encode())
        except (OSError, TypeError, ValueError) as error:
            raise BridgeError("bad_settings", f"{key} was not saved: {error}") from error
        if from_window:
            self.current = self.current.with_key_of(wanted, key)
        self.reload()

    def _text(self) -> str:
        if not self.path.exists():
            return ""
        if self.path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError("it is larger than 1 MB")
        return self.path.read_text(encoding="utf-8-sig")

    def _read(self) -> Settings | None:
        try:
            settings = parse_settings(self._text())
        except (BridgeError, OSError, ValueError) as error:
            cause = "it is not saved as UTF-8" if isinstance(error, UnicodeError) else error
            problem = f"{self.path} is ignored until it is mended: {cause}"
            if problem != self.problem:
                logger.warning(problem)
            self.problem = problem
            return None
        self.problem = None
        return settings

    def _cautious_defaults(self) -> Settings:
        """Site lists that cannot be read must not turn into no lists at all."""
        try:
            has_lists = b"sites" in self.path.read_bytes().replace(b"\0", b"").lower()
        except OSError:
            has_lists = True
        return Settings(blocked_sites=(EVERY_SITE,) if has_lists else ())
