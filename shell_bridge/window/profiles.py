"""Browser profiles: one in memory for each session, and one on disk for `keepLogins`."""

from collections.abc import Callable
from typing import Any

import shiboken6
from PySide6.QtWebEngineQuick import QQuickWebEngineProfile

from shell_bridge.base.home import Home
from shell_bridge.sidebar.model import STORED_PROFILE
from shell_bridge.window.stage import Stage

STORED_FOLDER = "profile-1"


class Profiles:
    def __init__(self, stage: Stage, home: Home, equip: Callable[[QQuickWebEngineProfile], None]) -> None:
        self._stage = stage
        self._folder = home.data / STORED_FOLDER
        self._equip = equip
        self._made: dict[str, tuple[Any, QQuickWebEngineProfile]] = {}

    @property
    def on_disk(self) -> bool:
        return STORED_PROFILE in self._made

    def named(self, name: str) -> QQuickWebEngineProfile:
        if name not in self._made:
            prototype = self._stage.root.makeProfile(str(self._folder) if name == STORED_PROFILE else "")
            self._made[name] = (prototype, profile := self._stage.root.profileOf(prototype))
            self._equip(profile)
        return self._made[name][1]

    def keep_only(self, names: frozenset[str]) -> None:
        """Close their views first."""
        for name in self._made.keys() - names:
            shiboken6.delete(self._made.pop(name)[0])
