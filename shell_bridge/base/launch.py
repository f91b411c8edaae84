"""Starts the daemon, detached from the program that needs it."""

import os
import subprocess
import sys
import threading
from pathlib import Path

from shell_bridge.base.environment import without_secrets
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home

# -P keeps the working directory, which an agent can write to, off the import path.
DAEMON_COMMAND = (sys.executable, "-P", "-m", "shell_bridge", "serve")


def start_daemon(home: Home) -> None:
    """Blocks until a daemon is listening."""
    daemon = subprocess.Popen(
        DAEMON_COMMAND,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=Path(sys.executable).anchor,
        env=without_secrets() | home.environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
        | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert daemon.stdout
    said = []
    with daemon.stdout:
        for line in daemon.stdout:
            if line.startswith(b"Shell Bridge is"):
                threading.Thread(target=daemon.wait, daemon=True).start()  # or it would end as a zombie
                return
            said.append(os.fsdecode(line).strip())
    raise BridgeError(
        "cannot_start", f"The daemon did not start (status {daemon.wait()}). {' '.join(said[-1:])}"
    )
