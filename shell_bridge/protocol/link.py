"""A connected client, as the daemon's features see it."""

import time
from dataclasses import dataclass, field

from shell_bridge.base.signal import Signal
from shell_bridge.protocol.messages import Hello, Report
from shell_bridge.protocol.peer import Peer


@dataclass(eq=False)
class Link:
    peer: Peer
    line: str
    hello: Hello
    report: Report = field(default_factory=Report)
    heard_at: float = field(default_factory=time.monotonic)
    closed: Signal[[]] = field(default_factory=Signal)
    session_ended: Signal[[str]] = field(default_factory=Signal)
    """The session is unloaded, and may come back."""
    session_deleted: Signal[[str]] = field(default_factory=Signal)
    """The session is gone for good: whatever is stored for it must go too."""

    @property
    def part(self) -> str:
        """From the protocol line: `dsh-host`, `mcp`, `cli` or `python`."""
        return self.line.split(" ")[1].partition("/")[0]
