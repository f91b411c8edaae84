"""sidebar_reveal, for every mode but `browser`."""

from collections.abc import Callable

from shell_bridge.base.errors import BridgeError
from shell_bridge.browser.pages import Pages
from shell_bridge.desk.desk import Desk
from shell_bridge.desk.local_files import LocalFiles
from shell_bridge.desk.visit import Visit
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Result
from shell_bridge.tools.definitions import Reveal


class RevealTool:
    def __init__(self, desk: Desk, pages: Pages, files: LocalFiles, *, redraw: Callable[[], None]) -> None:
        self._desk = desk

    def attach(self, link: Link) -> None:
        """Offers no methods yet."""

    async def run(self, visit: Visit, reveal: Reveal) -> Result:
        raise BridgeError("unsupported", f"Mode {reveal.effective_mode} is not available. Only browser is.")
