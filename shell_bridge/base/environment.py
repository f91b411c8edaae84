"""Which environment variables pass from a client to the daemon and its window."""

import os
import re
import socket
import sys
from collections.abc import Mapping
from pathlib import Path

SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR")
_SECRET_WORDS = ("KEY", "TOKEN", "SECRET", "PASSWORD", "CREDENTIAL")
_DROPPED_PREFIXES = ("QTWEBENGINE_", "DSH_", "DEEPSEEK_")


def screen_of(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: environment[name] for name in SCREEN_VARIABLES if environment.get(name)}


def has_screen(screen: Mapping[str, str]) -> bool:
    return sys.platform in ("win32", "darwin") or any(name.endswith("DISPLAY") for name in living(screen))


def living(screen: Mapping[str, str]) -> dict[str, str]:
    """Less the local displays that have gone, as they do under a program that outlives its login."""
    sockets = {}
    if local := re.fullmatch(r":(\d+)(\.\d+)?", screen.get("DISPLAY", "")):
        sockets["DISPLAY"] = [f"{namespace}/tmp/.X11-unix/X{local[1]}" for namespace in ("", "\0")]
    if name := screen.get("WAYLAND_DISPLAY"):
        sockets["WAYLAND_DISPLAY"] = [str(Path(screen.get("XDG_RUNTIME_DIR", ""), name))]
    gone = {variable for variable, paths in sockets.items() if not any(map(_listens, paths))}
    return {name: value for name, value in screen.items() if name not in gone}


def _listens(path: str) -> bool:
    if sys.platform == "win32":
        return False
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        try:
            probe.connect(path)
        except OSError as error:
            return isinstance(error, BlockingIOError)  # its queue is full
    return True


def without_secrets() -> dict[str, str]:
    """This environment, less API keys and whatever could switch off the engine's defences."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(_DROPPED_PREFIXES) and not any(word in name.upper() for word in _SECRET_WORDS)
    }
