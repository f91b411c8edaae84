"""Writing that survives a kill or a full disk."""

import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

# Windows refuses to replace a file while a reader or a virus scanner has it open.
RETRY_SECONDS = (0.01, 0.05, 0.2) if sys.platform == "win32" else ()


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` whole or not at all, with a file that only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        for pause in RETRY_SECONDS:
            with suppress(PermissionError):
                draft.replace(path)
                return
            time.sleep(pause)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
