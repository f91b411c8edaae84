"""Where side conversations join the daemon."""

from shell_bridge.base.clock import Clock
from shell_bridge.base.home import Home
from shell_bridge.protocol.link import Link
from shell_bridge.settings.store import SettingsStore


class Conversations:
    def __init__(self, home: Home, settings: SettingsStore, clock: Clock) -> None:
        self._settings = settings

    def attach(self, link: Link) -> None:
        """Offers no methods yet."""
