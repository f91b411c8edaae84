"""Lists and searches folders as their ignore files direct. Runs in the worker."""

import os
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from shell_bridge.reveal.disk import read_regular

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

PAGE_ENTRIES = 500
SEARCH_SECONDS = 5
MAX_IGNORE_FILE_BYTES = 1 << 20

_IGNORE_FILES = (".git/info/exclude", ".gitignore", ".ignore")


class Entry(NamedTuple):
    path: str
    """From the tree's root, with forward slashes."""
    is_folder: bool


class Listing(NamedTuple):
    entries: list[Entry]
    more: bool


class _Rules(NamedTuple):
    specs: tuple[tuple[str, "GitIgnoreSpec"], ...] = ()
    """Each with the folder that it speaks for. The one that wins comes first."""

    def entering(self, folder: Path) -> "_Rules":
        lines: list[str] = []
        for name in _IGNORE_FILES:
            with suppress(OSError):
                raw = read_regular(folder / name, MAX_IGNORE_FILE_BYTES)
                lines += raw.decode("utf-8-sig", "replace").splitlines()
        if not lines:
            return self
        return _Rules(((folder.as_posix().rstrip("/") + "/", _compile(lines)), *self.specs))

    def ignore(self, folder: str, name: str, is_folder: bool) -> bool:
        path = f"{folder.rstrip('/')}/{name}{'/' if is_folder else ''}"
        verdicts = (spec.check_file(path.removeprefix(base)).include for base, spec in self.specs)
        return name == ".git" or next((verdict for verdict in verdicts if verdict is not None), False)


def list_folder(root: Path, folder: str, offset: int) -> Listing:
    """One page of it."""
    place = root / folder
    rules, where = _rules_above(root, place).entering(place), place.as_posix()
    visible = (child for child in _children(place) if not rules.ignore(where, *child))
    page = [Entry(_join(folder, name), kind) for name, kind in islice(visible, offset, offset + PAGE_ENTRIES)]
    return Listing(page, next(visible, None) is not None)


def search(root: Path, query: str) -> Listing:
    """Files whose path holds every word, the shallowest first."""
    words = query.casefold().replace("\\", "/").split()
    found: list[Entry] = []
    deadline = time.monotonic() + SEARCH_SECONDS
    pending = deque([("", _rules_above(root, root))])
    while pending and len(found) <= PAGE_ENTRIES and time.monotonic() < deadline:
        folder, rules = pending.popleft()
        place = root / folder
        rules, where = rules.entering(place), place.as_posix()
        for name, is_folder in _children(place):
            path = _join(folder, name)
            if is_folder:
                if not (rules.ignore(where, name, True) or (place / name).is_symlink()):
                    pending.append((path, rules))
            elif all(map(path.casefold().__contains__, words)) and not rules.ignore(where, name, False):
                found.append(Entry(path, False))
                if len(found) > PAGE_ENTRIES:
                    break
    return Listing(found[:PAGE_ENTRIES], bool(pending or found[PAGE_ENTRIES:]))


def _rules_above(root: Path, place: Path) -> _Rules:
    """From the repository's top down. An ignored folder on the way was asked for, so it starts afresh."""
    top = next((each for each in (root, *root.parents) if os.path.lexists(each / ".git")), root)
    rules, here = _Rules(), top
    for name in place.relative_to(top).parts:
        rules = rules.entering(here)
        if rules.ignore(here.as_posix(), name, True):
            rules = _Rules()
        here /= name
    return rules


def _compile(lines: list[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    valid = []
    for line in lines:
        with suppress(ValueError, re.error):  # git, too, passes over a malformed pattern
            GitIgnoreSpec.from_lines([line])
            valid.append(line)
    return GitIgnoreSpec.from_lines(valid)


def _children(folder: Path) -> Iterator[tuple[str, bool]]:
    """Each name, and whether it is a folder: folders first, then by name."""
    folders: list[str] = []
    files: list[str] = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            try:
                (folders if entry.is_dir() else files).append(entry.name)
            except OSError:  # a link that loops
                files.append(entry.name)
    for names in (folders, files):
        yield from zip(sorted(names, key=str.casefold), repeat(names is folders))


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name
