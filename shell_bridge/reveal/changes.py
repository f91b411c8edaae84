"""A diff by file, each of which folds."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby, islice
from pathlib import Path, PurePosixPath
from typing import Literal

from shell_bridge.base.errors import BridgeError
from shell_bridge.reveal.content import MAX_ROW_CHARS, MAX_ROWS, Json, Sheet, cut
from shell_bridge.reveal.git import working_tree_patch
from shell_bridge.reveal.patch import FileChange, parse_patch

MAX_FILE_ROWS = 20_000

_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)")
_KINDS = {"+": "added", "-": "removed", " ": "same", "": "same"}


class Changes(Sheet):
    def __init__(
        self, files: list[FileChange], source: Literal["turn", "head"], index: int, left_out: int = 0
    ) -> None:
        self.files = files
        room = MAX_ROWS - len(files)
        for file in files:
            if len(file.lines) > min(room, MAX_FILE_ROWS):
                file.lines, file.omitted = [], "huge"
            room -= len(file.lines)
        self._summary = {
            "source": source,
            "files": len(files),
            "leftOut": left_out,
            "added": sum(file.added for file in files),
            "removed": sum(file.removed for file in files),
            "width": min(max((len(line) for file in files for line in file.lines), default=0), MAX_ROW_CHARS),
        }
        self._fold(set())
        self.start_row = self._starts[min(index, len(files) - 1)]

    def describe(self) -> Json:
        folded = len(self._folded) == len(self.files)
        return {"kind": "changes", "count": self._starts[-1], "folded": folded, **self._summary}

    def rows(self, start: int, end: int) -> list[Json]:
        rows: list[Json] = []
        for index in range(bisect_right(self._starts, start) - 1, len(self.files)):
            first = self._starts[index]
            if first >= end:
                break
            rows += islice(self._rows_of(index), max(start - first, 0), end - first)
        return rows

    def excerpts(self, start: int, end: int) -> tuple[int, list[tuple[str, list[str]]]]:
        """Each hunk is lexed by itself, and what lies between them not at all."""
        runs = groupby(self.rows(start, end), lambda row: row["path"] if "number" in row else "")
        return start, [(PurePosixPath(path).name, [row.get("text", "") for row in run]) for path, run in runs]

    def toggle(self, row: int) -> int:
        """Folds or unfolds the file at `row`, and returns the row of its heading."""
        index = min(bisect_right(self._starts, row), len(self.files)) - 1
        self._fold(self._folded ^ {index})
        return self._starts[index]

    def toggle_all(self) -> None:
        everything = set(range(len(self.files)))
        self._fold(set() if self._folded == everything else everything)

    def _fold(self, folded: set[int]) -> None:
        self._folded = folded
        heights = (1 if index in folded else 1 + len(file.lines) for index, file in enumerate(self.files))
        self._starts = [0, *accumulate(heights)]

    def _rows_of(self, index: int) -> Iterator[Json]:
        file, folded = self.files[index], index in self._folded
        yield {
            "kind": "file",
            "path": file.path,
            "oldPath": file.old_path,
            "status": file.status,
            "added": file.added,
            "removed": file.removed,
            "omitted": file.omitted,
            "folded": folded,
        }
        old = new = 0
        for line in () if folded else file.lines:
            if kind := _KINDS.get(line[:1]):
                text = cut(line[1:].removesuffix("\r").replace("\r", "␍"))
                yield {
                    "kind": kind,
                    "path": file.path,
                    "text": text,
                    "number": old if kind == "removed" else new,
                }
                old, new = old + (kind != "added"), new + (kind != "removed")
                continue
            if hunk := _HUNK.match(line):
                old, new = int(hunk[1]), int(hunk[2])
            yield {"kind": "hunk", "path": file.path, "text": cut(line)}


def working_tree_changes(workspace: Path, index: int) -> Changes:
    """Blocks. Raises NoRepository or BridgeError."""
    try:
        patch, left_out = working_tree_patch(workspace)
    except OSError as error:
        raise BridgeError("git_failed", f"The repository cannot be read: {error.strerror}.") from error
    return Changes(parse_patch(patch), "head", index, left_out)
