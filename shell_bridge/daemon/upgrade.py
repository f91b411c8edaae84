"""Notices that another build has been installed over the running one, and makes way for it."""

from collections.abc import Callable
from pathlib import Path

from loguru import logger

from shell_bridge import version
from shell_bridge.base.errors import BridgeError
from shell_bridge.desk.desk import Desk
from shell_bridge.protocol.link import Link

_ADVICE = "Run `shell-bridge stop` to finish, which closes the sidebar's tabs."


def _installed_build() -> object:
    """Two builds can share a version, but every installer writes the file anew."""
    try:
        status = Path(version.__file__).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


class Upgrade:
    def __init__(self, desk: Desk, links: list[Link], retire: Callable[[], None]) -> None:
        self._desk = desk
        self._links = links
        self._retire = retire
        self._running_build = _installed_build()
        desk.opening.connect(self._refuse_to_mix_builds)

    @property
    def problem(self) -> str | None:
        replaced = _installed_build() != self._running_build
        return f"Shell Bridge was updated while it ran. {_ADVICE}" if replaced else None

    def make_way(self) -> bool:
        """Ends an outdated daemon, unless that would cost a tab or a conversation in DSH."""
        in_use = self._desk.sidebar.tabs or any(link.part == "dsh-host" for link in self._links)
        if in_use or not self.problem:
            return False
        logger.info("making way for the build that is installed now")
        self._retire()
        return True

    def _refuse_to_mix_builds(self) -> None:
        """The window and the pages' scripts are loaded from disk, so they would be the other build's."""
        if self.make_way():
            raise BridgeError(
                "updated", "Shell Bridge was updated, and restarts. Nothing was done: call again."
            )
        if problem := self.problem:
            raise BridgeError("updated", problem)
