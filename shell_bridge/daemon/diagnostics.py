"""One account of the daemon's health, for the window, DSH's plugin page and `status`."""

import asyncio
import os
import time
from collections import deque

from shell_bridge.daemon.log import Log
from shell_bridge.daemon.upgrade import Upgrade
from shell_bridge.desk.desk import Desk
from shell_bridge.protocol.line import is_this_build, line_for
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import (
    CallStatus,
    Diagnostics,
    GrantStatus,
    Offline,
    PartStatus,
    Status,
    Watch,
)
from shell_bridge.protocol.peer import Peer
from shell_bridge.protocol.socket import HEARTBEAT_SECONDS
from shell_bridge.protocol.status_text import describe, summarise

RECENT_CALLS = 20
PUSH_SECONDS = 0.2
LATE_SECONDS = 3 * HEARTBEAT_SECONDS


class Monitor:
    def __init__(self, desk: Desk, log: Log, links: list[Link], upgrade: Upgrade) -> None:
        self.calls: deque[CallStatus] = deque(maxlen=RECENT_CALLS)
        self._desk = desk
        self._log = log
        self._links = links
        self._upgrade = upgrade
        self._watchers: set[Peer] = set()
        self._push: asyncio.Handle | None = None
        self._loop = asyncio.get_running_loop()
        log.grew.connect(lambda: self._watchers and self._loop.call_soon_threadsafe(self.changed))
        desk.committed.connect(self.changed)
        self.serve(desk.interface)

    def serve(self, peer: Peer) -> None:
        def watch(request: Watch) -> None:
            (self._watchers.add if request.on else self._watchers.discard)(peer)
            if request.on:
                peer.notify("diagnostics", self._snapshot())

        peer.handle("status", self.status)
        peer.handle("diagnostics.watch", watch)

    def forget(self, peer: Peer) -> None:
        self._watchers.discard(peer)

    def changed(self) -> None:
        if self._desk.window is None:
            self.forget(self._desk.interface)
        if self._watchers and self._push is None:
            self._push = self._loop.call_later(PUSH_SECONDS, self._push_now)

    def status(self) -> Status:
        desk, consent = self._desk, self._desk.sidebar.consent
        parts = self._parts()
        heartbeat = min((part.heartbeat_seconds_ago for part in parts[1:]), default=0)
        offline = self._offline(parts)
        return Status(
            offline,
            summarise(offline, heartbeat),
            heartbeat,
            os.getpid(),
            desk.settings.current.browser_policy,
            parts,
            [GrantStatus(grant.session.log_name, consent.seconds_left(grant)) for grant in consent.grants()],
            list(self.calls),
            self._problems(),
            len(desk.sidebar.tabs),
            len(consent.prompts),
        )

    def _parts(self) -> list[PartStatus]:
        now = time.monotonic()
        heard = [("Daemon", line_for("daemon"), now)]
        if (window := self._desk.window) and window.line:
            heard.append(("Window", window.line, window.heard_at))
        for link in self._links:
            heard += [(link.hello.name, line, link.heard_at) for line in (link.line, *link.report.parts)]
        return [
            PartStatus(name, line, not is_this_build(line), round(now - at, 1)) for name, line, at in heard
        ]

    def _offline(self, parts: list[PartStatus]) -> Offline | None:
        if failure := self._desk.window_failure:
            return Offline("window_failed", failure)
        late = [part for part in parts if part.heartbeat_seconds_ago > LATE_SECONDS]
        return Offline("silent", late[0].name) if late else None

    def _problems(self) -> list[str]:
        settings = self._desk.settings
        problems = [settings.problem, self._log.problem, self._upgrade.problem]
        if keys := ", ".join(settings.loosening):
            problems.append(f"config.toml loosens {keys}: confirm it in the window (`shell-bridge open`).")
        problems += [f"{link.hello.name}: {text}" for link in self._links for text in link.report.problems]
        return [problem for problem in problems if problem]

    def _snapshot(self) -> Diagnostics:
        status, log = self.status(), list(self._log.recent)
        return Diagnostics(status, log, "\n".join([describe(status), "", "Log", *log]))

    def _push_now(self) -> None:
        self._push = None
        snapshot = self._snapshot()
        for peer in self._watchers:
            peer.notify("diagnostics", snapshot)
