"""The engine shows a select's list or a date picker in a window of its own, which a page can aim anywhere."""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtQuick import QQuickWindow

from shell_bridge.window.stage import Stage

GESTURE_SECONDS = 5
"""As long as the engine lets a page act on a click or a key."""
LOOK_MS = 100
_WANTED = "wantedByUser"


class Pickers:
    """Hides those that the user did not open, and keeps the rest off the prompt."""

    def __init__(self, stage: Stage, by_hand: Callable[[], bool]) -> None:
        self._stage = stage
        self._by_hand = by_hand
        self._possible_until = 0.0
        self._looking = QTimer(stage, interval=LOOK_MS)
        self._looking.timeout.connect(self._look)

    def expect(self) -> None:
        """Qt announces no picker, so we look for as long as one could open, or is open."""
        self._possible_until = time.monotonic() + GESTURE_SECONDS + 1
        if not self._looking.isActive():
            self._looking.start()

    def _look(self) -> None:
        for window in QGuiApplication.topLevelWindows():
            if isinstance(window, QQuickWindow) and window.isVisible():  # ours are all widgets
                self._confine(window)
                self.expect()
        if time.monotonic() > self._possible_until:
            self._looking.stop()

    def _confine(self, window: QQuickWindow) -> None:
        if window.property(_WANTED) is None:
            window.setProperty(_WANTED, self._by_hand())
        bottom = self._stage.mapToGlobal(self._stage.rect().bottomLeft()).y()
        if not window.property(_WANTED):
            window.hide()
        elif window.y() + window.height() > bottom:
            window.setY(bottom - window.height())
