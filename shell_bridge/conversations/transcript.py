"""What a side conversation shows. Each change goes out as a patch, from which a page keeps its copy."""

from collections.abc import Callable
from typing import Literal

import msgspec

from shell_bridge.conversations.host import Writing

TOOL_PREVIEW_CHARS = 4000


class Entry(msgspec.Struct, omit_defaults=True):
    kind: Literal["question", "answer", "reasoning", "tool", "notice"]
    text: str
    name: str = ""
    """A tool's name, or a notice's code."""
    output: str | None = None
    """None while a tool runs."""
    failed: bool = False


class Splice(msgspec.Struct, tag="splice"):
    """Replaces the entries from `start` up to `end`."""

    start: int
    end: int
    entries: list[Entry]


class Append(msgspec.Struct, tag="append"):
    """Adds to the last entry's text."""

    text: str


class Transcript:
    def __init__(self, changed: Callable[[Splice | Append], None]) -> None:
        self.entries: list[Entry] = []
        self._changed = changed
        self._open_calls: dict[str, int] = {}

    def count(self, kind: str) -> int:
        return sum(entry.kind == kind for entry in self.entries)

    def add(self, entry: Entry) -> None:
        self._splice(len(self.entries), len(self.entries), [entry])

    def write(self, kind: Writing, text: str) -> None:
        if self.entries and self.entries[-1].kind == kind:
            self.entries[-1].text += text
            self._changed(Append(text))
        elif text:
            self.add(Entry(kind, text))

    def notice(self, code: str, message: str) -> None:
        self.add(Entry("notice", message, code))

    def call(self, call: str, name: str, arguments: str) -> None:
        self._open_calls[call] = len(self.entries)
        self.add(Entry("tool", _preview(arguments), name))

    def finish_call(self, call: str, output: str, *, failed: bool) -> None:
        if (index := self._open_calls.pop(call, None)) is not None:
            finished = msgspec.structs.replace(self.entries[index], output=_preview(output), failed=failed)
            self._splice(index, index + 1, [finished])

    def cut(self, length: int) -> None:
        self._open_calls = {call: index for call, index in self._open_calls.items() if index < length}
        if length < len(self.entries):
            self._splice(length, len(self.entries), [])

    def _splice(self, start: int, end: int, entries: list[Entry]) -> None:
        self.entries[start:end] = entries
        self._changed(Splice(start, end, entries))


def _preview(text: str) -> str:
    hidden = len(text) - TOOL_PREVIEW_CHARS
    return text if hidden <= 0 else f"{text[:TOOL_PREVIEW_CHARS]}\n… (+{hidden:,})"
