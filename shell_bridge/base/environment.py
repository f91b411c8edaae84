"""Which environment variables pass from a client to the daemon and its window."""

import os
import sys
from collections.abc import Mapping

SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR")
_SECRET_WORDS = ("KEY", "TOKEN", "SECRET", "PASSWORD", "CREDENTIAL")
_DROPPED_PREFIXES = ("QTWEBENGINE_", "DSH_", "DEEPSEEK_")


def screen_of(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: environment[name] for name in SCREEN_VARIABLES if environment.get(name)}


def has_screen(screen: Mapping[str, str]) -> bool:
    return sys.platform in ("win32", "darwin") or "DISPLAY" in screen or "WAYLAND_DISPLAY" in screen


def without_secrets() -> dict[str, str]:
    """This environment, less API keys and whatever could switch off the engine's defences."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(_DROPPED_PREFIXES) and not any(word in name.upper() for word in _SECRET_WORDS)
    }
