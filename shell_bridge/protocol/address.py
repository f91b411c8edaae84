"""bridge.json: how a client finds the daemon."""

import sys
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from shell_bridge.base.home import Home


class Address(msgspec.Struct, frozen=True):
    url: str
    token: str
    pid: int
    protocol: int


def read_address(home: Home) -> Address | None:
    """None unless its daemon lives: the port and the pid of a killed one may be anyone's by now."""
    try:
        if not _is_locked(home.lock_file):
            return None
        address = msgspec.json.decode(home.address_file.read_bytes(), type=Address)
        parts = urlsplit(address.url)
        return address if (parts.scheme, parts.hostname) == ("ws", "127.0.0.1") and parts.port else None
    except (OSError, ValueError, RecursionError):
        return None


if sys.platform == "win32":
    from filelock import FileLock, Timeout

    def _is_locked(path: Path) -> bool:
        try:
            with FileLock(path, timeout=0):
                return False
        except Timeout:
            return True

else:
    import fcntl

    def _is_locked(path: Path) -> bool:
        """Unlike filelock this only reads, so it works from a sandbox in which the folder is read-only."""
        with path.open("rb") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False
