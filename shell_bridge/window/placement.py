"""Where the window goes: where the user left it, or else along the screen's right edge."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from shell_bridge.base.files import write_atomically

MIN_WIDTH_PX, MIN_HEIGHT_PX = 380, 480
DEFAULT_WIDTH_PX = 560
TITLE_BAR_PX = 32
"""An allowance: the window manager tells its real height only once the window shows."""
GRIP_PX = 100


class Area(msgspec.Struct, frozen=True):
    x: int
    y: int
    width: int
    height: int


class _Saved(msgspec.Struct):
    version: Literal[1]
    place: Area


def choose_place(saved: Area | None, screens: list[Area]) -> Area:
    """The first screen is the primary one. A saved place counts while its title bar can be reached."""
    for screen in screens if saved else []:
        assert saved
        across = min(saved.x + saved.width, screen.x + screen.width) - max(saved.x, screen.x)
        if across >= GRIP_PX and screen.y <= saved.y <= screen.y + screen.height - GRIP_PX:
            return Area(saved.x, saved.y, min(saved.width, screen.width), min(saved.height, screen.height))
    screen = screens[0]
    width = min(DEFAULT_WIDTH_PX, screen.width)
    return Area(
        screen.x + screen.width - width, screen.y + TITLE_BAR_PX, width, screen.height - TITLE_BAR_PX - 8
    )


def read_place(path: Path) -> Area | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Saved).place
    except (OSError, msgspec.DecodeError):
        return None


def save_place(path: Path, place: Area) -> None:
    with suppress(OSError):  # a full disk costs only the place
        write_atomically(path, msgspec.json.encode(_Saved(1, place)))
