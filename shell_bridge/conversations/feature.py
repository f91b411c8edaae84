"""Where side conversations and boards join the daemon."""

from shell_bridge.base.clock import Clock
from shell_bridge.base.home import Home
from shell_bridge.protocol.link import Link
from shell_bridge.settings.store import SettingsStore


class Conversations:
    def __init__(self, home: Home, settings: SettingsStore, clock: Clock) -> None:
        self._folder = home.data / "dsh"
        self._settings = settings
        self._clock = clock

    def attach(self, link: Link) -> None:
        """Each link gets conversations of its own, so no client can reach another's."""
        if link.part != "dsh-host":
            return
        from shell_bridge.conversations.boards import Boards
        from shell_bridge.conversations.panel import Panel
        from shell_bridge.conversations.shelf import Shelf

        shelf = Shelf(self._folder)
        Panel(link, shelf, self._settings, self._clock)
        Boards(link, shelf, self._settings)
