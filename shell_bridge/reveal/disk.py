"""Reading files that someone else controls."""

import errno
import os
import stat
from pathlib import Path


class TooLarge(OSError):
    def __init__(self, size: int) -> None:
        super().__init__(errno.EFBIG, "File too large")
        self.size = size


def read_regular(path: Path, max_bytes: int) -> bytes:
    """Raises OSError. The check is made on the open file, so a pipe put in its place cannot hang the read."""
    flags = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOCTTY", 0)
    with open(path, "rb", opener=lambda name, mode: os.open(name, mode | flags)) as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "Not a regular file")
        if status.st_size > max_bytes:
            raise TooLarge(status.st_size)
        return file.read(max_bytes) or b""


def version_of(path: Path) -> tuple[int, int] | None:
    """Differs once the file has been written to."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
