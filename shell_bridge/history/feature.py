"""Where control of history joins the daemon."""

from shell_bridge.protocol.link import Link
from shell_bridge.settings.store import SettingsStore


class History:
    def __init__(self, settings: SettingsStore) -> None:
        self._settings = settings

    def attach(self, link: Link) -> None:
        """Offers no methods yet."""
