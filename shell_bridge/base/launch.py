"""Starts the daemon, detached from the program that needs it."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

from shell_bridge.base.environment import without_secrets
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home

# -P keeps the working directory, which an agent can write to, off the import path.
_RUN = ("-P", "-m", "shell_bridge")
COMMAND = (sys.executable, *_RUN)
"""`shell-bridge`, for programs that have another PATH."""
# A detached python.exe opens a console window.
_QUIET_PYTHON = (
    str(Path(sys.executable).with_name("pythonw.exe")) if sys.platform == "win32" else sys.executable
)
DAEMON_COMMAND = (_QUIET_PYTHON, *_RUN, "serve")
WINDOW_COMMAND = (_QUIET_PYTHON, "-P", "-m", "shell_bridge.window")


def start_daemon(home: Home) -> None:
    """Blocks until a daemon is listening."""
    try:
        daemon = _detach(home)
    except OSError as error:
        raise BridgeError("cannot_start", f"The daemon did not start: {error}") from error
    assert daemon.stdout
    last_words = ""
    with daemon.stdout:
        for line in daemon.stdout:
            if line.startswith(b"Shell Bridge is"):
                threading.Thread(target=daemon.wait, daemon=True).start()  # or it would end as a zombie
                return
            last_words = os.fsdecode(line).strip().removeprefix("shell-bridge: ")
    raise BridgeError("cannot_start", f"The daemon did not start (status {daemon.wait()}). {last_words}")


def _detach(home: Home) -> subprocess.Popen[bytes]:
    start: partial[subprocess.Popen[bytes]] = partial(
        subprocess.Popen,
        DAEMON_COMMAND,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=Path(sys.executable).anchor,
        env=without_secrets() | home.environment,
    )
    if sys.platform == "win32":
        # MCP clients keep their servers in a job, which ends all its members. Not every job lets one leave.
        with suppress(PermissionError):
            return start(creationflags=subprocess.CREATE_BREAKAWAY_FROM_JOB)
    return start(start_new_session=True)
