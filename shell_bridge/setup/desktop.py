"""The entry in a Linux desktop's application menu."""

import re
import sys

import platformdirs

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.files import write_atomically
from shell_bridge.base.home import ICON, Home
from shell_bridge.base.launch import COMMAND

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Shell Bridge
Comment=A sidebar that AI agents drive and their user controls
Comment[zh_CN]=由 AI 智能体操作、由你掌控的侧边栏
Exec={command}
Icon=shell-bridge
Categories=Development;
StartupWMClass=shell-bridge
StartupNotify=false
"""


def set_menu_entry(home: Home, *, present: bool) -> str:
    """Returns what to tell the user."""
    if sys.platform != "linux":
        raise BridgeError("unsupported", "A menu entry exists only for Linux. Run `shell-bridge open`.")
    entry = platformdirs.user_data_path() / "applications" / "shell-bridge.desktop"
    icon = platformdirs.user_data_path() / "icons" / "hicolor" / "scalable" / "apps" / ICON.name
    try:
        if not present:
            entry.unlink(missing_ok=True)
            icon.unlink(missing_ok=True)
            return "Shell Bridge is not in the application menu any more."
        write_atomically(icon, ICON.read_bytes())
        write_atomically(entry, _ENTRY.format(command=_exec_line(home)).encode())
    except OSError as error:
        raise BridgeError("cannot_write", f"Cannot change the menu entry: {error}") from error
    return f"Added Shell Bridge to the application menu ({entry})."


def _exec_line(home: Home) -> str:
    """Quoted as the Desktop Entry Specification asks: once for the command line, then once for the file."""
    words = ["env", *map("=".join, home.environment.items()), *COMMAND, "open"]
    line = " ".join('"{}"'.format(re.sub(r'(["`$\\])', r"\\\1", word)) for word in words)
    return line.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
