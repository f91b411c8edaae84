"""Changed files, and how to read them from git's patch format."""

import re
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["modified", "new", "deleted", "renamed"]
Omission = Literal["binary", "huge"]

_FILE_START = re.compile(rb"^diff --git ", re.MULTILINE)


@dataclass
class FileChange:
    path: str
    status: Status = "modified"
    old_path: str | None = None
    added: int = 0
    removed: int = 0
    omitted: Omission | None = None
    lines: list[str] = field(default_factory=list)
    """Its hunks in unified form, each under its @@ line."""


def parse_patch(patch: bytes) -> list[FileChange]:
    """Takes the output of `git diff --no-prefix`."""
    return [_parse_file(section) for section in _FILE_START.split(patch)[1:]]


def _parse_file(section: bytes) -> FileChange:
    head, marker, hunks = section.removesuffix(b"\n").partition(b"\n@@ ")
    names, *facts = head.split(b"\n")
    # Unless it is a rename, the first line holds one name twice.
    change = FileChange(_unquote(names[: len(names) // 2]) if b"\nrename to " not in head else "")
    for fact in facts:
        if fact.startswith(b"new file"):
            change.status = "new"
        elif fact.startswith(b"deleted file"):
            change.status = "deleted"
        elif fact.startswith(b"rename from "):
            change.status, change.old_path = "renamed", _unquote(fact.removeprefix(b"rename from "))
        elif fact.startswith(b"rename to "):
            change.path = _unquote(fact.removeprefix(b"rename to "))
        elif fact.startswith(b"Binary files "):
            change.omitted = "binary"
    change.added, change.removed = hunks.count(b"\n+"), hunks.count(b"\n-")
    change.lines = (marker + hunks).decode(errors="replace").split("\n")[1:]
    return change


def _unquote(name: bytes) -> str:
    if name.startswith(b'"'):
        name = name[1:-1].decode("unicode_escape").encode("latin-1")
    return name.decode(errors="replace")
