"""Status in words, the same for `shell-bridge status` and the window's report."""

import time

from shell_bridge.base.text import one_line
from shell_bridge.protocol.messages import Offline, Status

_OFFLINE = {
    "not_running": "the daemon is not running. Any tool call starts it, as does `shell-bridge open`.",
    "window_failed": "the window ended ({}). Run `shell-bridge doctor`; the next call opens it again.",
    "silent": "{} has stopped answering. Restart it, or run `shell-bridge stop`.",
}


def summarise(offline: Offline | None, heartbeat_seconds_ago: float = 0) -> str:
    if offline:
        return "Browser bridge offline · " + _OFFLINE[offline.reason].format(offline.detail)
    return f"Browser bridge online · last heartbeat {heartbeat_seconds_ago:.0f} s ago"


def describe(status: Status) -> str:
    lines = [status.summary]
    if status.pid:
        lines.append(
            f"pid {status.pid} · browserPolicy {status.browser_policy} · "
            f"{status.tabs} tabs · {status.prompts} prompts waiting"
        )
    sections = {
        "Problems": status.problems,
        "Parts": [
            f"{part.line}  {part.name}" + "  (another build: restart the older one)" * part.stale
            for part in status.parts
        ],
        "Grants": [f"{grant.session}  {_remaining(grant.seconds_left)}" for grant in status.grants],
        "Recent calls": [
            f"{time.strftime('%H:%M:%S', time.localtime(call.time))}  {call.session}  {call.tool}  "
            f"{call.outcome}  {call.milliseconds:.0f} ms"
            for call in status.calls
        ],
    }
    for heading, rows in sections.items():
        if rows:
            lines += ["", heading, *(f"  {one_line(row)}" for row in rows)]
    return "\n".join(lines)


def _remaining(seconds: float | None) -> str:
    return "until revoked" if seconds is None else "{}:{:02} left".format(*divmod(int(seconds), 60))
