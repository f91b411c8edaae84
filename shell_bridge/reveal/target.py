"""What a call asks to be shown, checked against the disk before anything opens."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.paths import locate
from shell_bridge.reveal.disk import version_of
from shell_bridge.tools.definitions import Reveal, clamp

Mode = Literal["file", "changes", "files", "terminal"]

_LARGEST_POSITION = 1 << 30


@dataclass(frozen=True)
class Target:
    mode: Mode
    path: Path
    """The file, or for the other modes the folder."""
    workspace: Path | None
    line: int | None = None
    index: int = 0
    version: tuple[int, int] | None = None
    """Of the file, from before it was read."""

    @property
    def place(self) -> tuple[Mode, Path]:
        """Targets with the same place share a tab."""
        return self.mode, self.path

    @property
    def in_workspace(self) -> bool:
        return self.workspace is not None and self.path.is_relative_to(self.workspace)

    @property
    def short_path(self) -> str:
        inside = self.workspace and self.in_workspace and self.path != self.workspace
        return readable((self.path.relative_to(self.workspace or "") if inside else self.path).as_posix())

    @property
    def subject(self) -> str:
        """Begins a sentence of the reply."""
        others = {"changes": "The diff", "files": "The file tree", "terminal": "A terminal for the user"}
        return others.get(self.mode, self.short_path)


def readable(name: str) -> str:
    """A file name need not be valid Unicode, and JSON must be."""
    return os.fsencode(name).decode(errors="replace")


def target_of(reveal: Reveal, workspace: Path | None) -> Target:
    """Touches the disk, so it runs in a thread."""
    mode = reveal.effective_mode
    workspace = workspace and workspace.resolve()
    if mode == "file" and not reveal.path:
        raise BridgeError("invalid_arguments", "Mode file needs a path.")
    if mode in ("file", "files") and reveal.path:
        path = locate(reveal.path, workspace)
        if path.is_dir() or mode == "files":
            return Target("files", path if path.is_dir() else path.parent, workspace)
        if not path.is_file():
            raise BridgeError("bad_path", f"{reveal.path!r} is a pipe, socket or device, not a file.")
        line = None if reveal.line is None else clamp(reveal.line, 1, _LARGEST_POSITION)
        return Target("file", path, workspace, line, version=version_of(path))
    if workspace is None or not workspace.is_dir():
        raise BridgeError("no_workspace", f"Mode {mode} needs a workspace folder, and this session has none.")
    if mode == "changes":
        return Target("changes", workspace, workspace, index=clamp(reveal.index or 0, 0, _LARGEST_POSITION))
    return Target("terminal" if mode == "terminal" else "files", workspace, workspace)
