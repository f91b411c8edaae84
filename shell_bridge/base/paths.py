"""Paths as agents write them."""

import sys
from pathlib import Path, PureWindowsPath

from shell_bridge.base.errors import BridgeError


def locate(written: str, workspace: Path | None) -> Path:
    """The real location of an existing path: relative or absolute, with either kind of slash."""
    spellings = [written]
    if sys.platform != "win32" and ("\\" in written or written[1:3] == ":/"):
        windows = PureWindowsPath(written)
        # Under WSL, drives are mounted by their letter.
        drive = f"/mnt/{windows.drive[0].lower()}" if windows.drive.endswith(":") else windows.drive
        spellings.append(drive + windows.as_posix().removeprefix(windows.drive))
    try:
        for spelling in spellings:
            path = Path(spelling).expanduser()
            if workspace is None and not path.is_absolute():
                raise BridgeError("no_workspace", f"This session has no workspace to find {written!r} in.")
            if (path := (workspace or Path()) / path).exists():
                return path.resolve()
    except (OSError, RuntimeError) as error:
        raise BridgeError("bad_path", f"{written!r} cannot be used as a path: {error}") from error
    raise BridgeError("not_found", f"{written!r} does not exist. Relative paths start at {workspace}.")


def locate_inside(written: str, workspace: Path | None) -> Path:
    """Like `locate`, but refuses what lies outside the workspace once links are followed."""
    path = locate(written, workspace)
    if workspace is None or not path.is_relative_to(workspace.resolve()):
        raise BridgeError("outside_workspace", f"{written!r} leads outside the workspace ({workspace}).")
    return path
