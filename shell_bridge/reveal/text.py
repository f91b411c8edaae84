"""Files that the interface draws itself: code, tables, and a notice in place of what it cannot show."""

import csv
import io
from pathlib import Path
from typing import Literal
from unicodedata import east_asian_width

from shell_bridge.reveal.content import MAX_ROW_CHARS, MAX_ROWS, Content, Json, Sheet, cut

EXACT_COLOUR_LINES = 2000
"""Further down, lexing starts nearby instead of at the top, as editors do."""
CONTEXT_LINES = 200
MAX_COLUMNS = 200
MAX_COLUMN_CHARS = 40
MEASURED_ROWS = 200

Reason = Literal["binary", "huge", "gone"]


class Notice(Content):
    def __init__(self, reason: Reason, size: int = 0) -> None:
        self._reason = reason
        self._size = size
        self.remark = (
            f"It is {'too large' if reason == 'huge' else 'not text'}, so the user sees only a notice."
        )

    def describe(self) -> Json:
        return {"kind": "notice", "reason": self._reason, "bytes": self._size}


class Code(Sheet):
    def __init__(self, name: str, lines: list[str], line: int | None) -> None:
        self._name = name
        self._lines = lines
        self._marked = None if line is None else max(min(line, len(lines)) - 1, 0)
        self._width = min(max(map(len, lines), default=0), MAX_ROW_CHARS)
        self.start_row = self._marked or 0

    def describe(self) -> Json:
        return {"kind": "code", "count": len(self._lines), "width": self._width, "marked": self._marked}

    def rows(self, start: int, end: int) -> list[str]:
        return [cut(line) for line in self._lines[start:end]]

    def excerpts(self, start: int, end: int) -> tuple[int, list[tuple[str, list[str]]]]:
        first = 0 if start <= EXACT_COLOUR_LINES else self._top_level_line_before(start)
        return first, [(self._name, self.rows(first, end + CONTEXT_LINES))]

    def _top_level_line_before(self, start: int) -> int:
        """An unindented line after a blank one is seldom inside a string or comment."""
        lines = self._lines
        nearby = range(min(start, len(lines) - 1), start - CONTEXT_LINES, -1)
        return next((row for row in nearby if lines[row][:1].strip() and not lines[row - 1]), start)


class Table(Sheet):
    def __init__(self, records: list[list[str]]) -> None:
        columns = max(map(len, records))
        self._head, self._body = records[0], records[1:]
        sample = records[:MEASURED_ROWS]
        self._widths = [
            max((_width(record[column]) for record in sample if column < len(record)), default=0)
            for column in range(columns)
        ]

    def describe(self) -> Json:
        head = [name[: 2 * MAX_COLUMN_CHARS] for name in self._head]
        return {"kind": "table", "count": len(self._body), "head": head, "widths": self._widths}

    def rows(self, start: int, end: int) -> list[list[str]]:
        return [[cut(cell) for cell in record] for record in self._body[start:end]]


def text_content(path: Path, raw: bytes, line: int | None) -> Content:
    if b"\0" in raw:
        return Notice("binary", len(raw))
    if max(raw.count(b"\n"), raw.count(b"\r")) > MAX_ROWS:
        return Notice("huge", len(raw))
    stream = io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8-sig", errors="replace")
    lines = [each.removesuffix("\n") for each in stream]
    if line is None and path.suffix.lower() in (".csv", ".tsv") and (records := _records(lines, path)):
        return Table(records)
    return Code(path.name, lines, line)


def _records(lines: list[str], path: Path) -> list[list[str]] | None:
    """None if they make no table, and are better read as text."""
    # Where the comma is the decimal mark, spreadsheets save CSV with semicolons.
    delimiter = "\t" if path.suffix.lower() == ".tsv" else max(",;\t", key="".join(lines[:1]).count)
    try:
        reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, strict=True)
        records = [record for record in reader if record]
    except csv.Error:
        return None
    return records if records and max(map(len, records)) <= MAX_COLUMNS else None


def _width(cell: str) -> int:
    wide = sum(east_asian_width(character) in "WF" for character in cell[:MAX_COLUMN_CHARS])
    return min(len(cell) + wide, MAX_COLUMN_CHARS)
