"""Messages to and from one of our own pages. native/guest/channel.ts is the other end."""

from collections.abc import Callable

import msgspec
from PySide6.QtWebEngineCore import QWebEnginePage

_PREFIX = "\x01"


class PageChannel:
    def __init__(self, page: QWebEnginePage, receive: Callable[[bytes], None]) -> None:
        self._page = page
        self._receive = receive
        self._backlog: list[bytes] | None = []
        page.javaScriptConsoleMessage = self._on_console  # type: ignore[method-assign]

    @property
    def is_open(self) -> bool:
        return self._backlog is None

    def send(self, messages: list[bytes]) -> None:
        """Those sent before the page is ready wait for it."""
        if self._backlog is not None:
            self._backlog += messages
        elif messages:
            self._page.runJavaScript(
                f"receive({msgspec.json.encode([*map(bytes.decode, messages)]).decode()})"
            )

    def _on_console(self, _level: object, text: str, _line: int, _source: str) -> None:
        if text == _PREFIX:
            backlog, self._backlog = self._backlog or [], None
            self.send(backlog)
        elif text.startswith(_PREFIX):
            self._receive(text[1:].encode(errors="replace"))
