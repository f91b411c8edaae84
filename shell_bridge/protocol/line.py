"""The protocol line: each side's first frame."""

import re

from shell_bridge.base.errors import BridgeError
from shell_bridge.version import VERSION

MAJOR = 1
_LINE = re.compile(r"shell-bridge/(\d{1,4})(?:\.\d{1,4})? ([\w.-]{1,40})/([\w.+-]{1,60})", re.ASCII)


def line_for(part: str) -> str:
    return f"shell-bridge/{MAJOR} {part}/{VERSION}"


def is_this_build(line: str) -> bool:
    return line.endswith(f"/{VERSION}")


def check_line(theirs: str | bytes, *, ours: str) -> str:
    """Returns the other side's line, or raises if the two cannot talk."""
    found = _LINE.fullmatch(theirs.strip()) if isinstance(theirs, str) else None
    if found is None:
        raise BridgeError("bad_protocol_line", f"The first frame must be a protocol line, like {ours!r}.")
    if int(found[1]) != MAJOR:
        older = found[0] if int(found[1]) < MAJOR else ours
        remedy = (
            "run `shell-bridge stop`" if " daemon/" in older else "update and restart the agent's program"
        )
        raise BridgeError("protocol_mismatch", f"{found[0]} cannot talk to {ours}: {remedy}.")
    return found[0]
