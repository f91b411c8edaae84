"""What a tab can hold. webview_assets/interface/panes/types.ts mirrors the descriptions and rows."""

from collections.abc import Sequence
from typing import Any, ClassVar

from shell_bridge.sidebar.model import TabKind

Json = dict[str, Any]

MAX_ROWS = 500_000
"""Chromium lays out nothing taller than about 800,000 rows on a dense screen."""
MAX_ROW_CHARS = 5000


class Content:
    tab_kind: ClassVar[TabKind] = "pane"
    remark = ""
    """What the agent should know besides where it is shown. It never quotes the content."""
    start_row = 0

    def describe(self) -> Json:
        """Travels with every picture of the sidebar, so it stays small."""
        raise NotImplementedError

    def close(self) -> None:
        """Its tab has closed, or holds something else now."""


class Sheet(Content):
    """Rows of one height, which the interface fetches as they come into view."""

    def rows(self, start: int, end: int) -> Sequence[object]:
        raise NotImplementedError

    def excerpts(self, start: int, end: int) -> tuple[int, list[tuple[str, list[str]]]]:
        """What to lex to colour these rows: the first row of it, then file names with their lines."""
        return start, []


def cut(text: str) -> str:
    return text if len(text) <= MAX_ROW_CHARS else f"{text[:MAX_ROW_CHARS]} … +{len(text) - MAX_ROW_CHARS}"
