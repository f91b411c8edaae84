"""The window as the desktop sees it: its place, its shortcuts, and showing it without taking the focus."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow

from shell_bridge.base.home import Home
from shell_bridge.protocol.window import Present
from shell_bridge.window.placement import (
    MIN_HEIGHT_PX,
    MIN_WIDTH_PX,
    Area,
    choose_place,
    read_place,
    save_place,
)

SAVE_DELAY_MS = 500
HEADLESS_PLACE = Area(0, 0, 560, 860)


class Frame(QObject):
    resized = Signal()
    closed = Signal()

    def __init__(self, window: QMainWindow, home: Home, on_shortcut: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window = window
        self._place_file = home.data / "window.json"
        self._on_screen = QApplication.platformName() != "offscreen"
        self._on_shortcut = on_shortcut
        self._shortcuts: dict[str, QShortcut] = {}
        self._saving = QTimer(self, singleShot=True, interval=SAVE_DELAY_MS)
        self._saving.timeout.connect(self.save)
        window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        window.setMinimumSize(MIN_WIDTH_PX, MIN_HEIGHT_PX)
        self._take_place()
        window.installEventFilter(self)

    def present(self, order: Present) -> None:
        window = self._window
        if window.isMinimized() and order.raised:
            # Window managers focus a window that is restored, but not one that is shown afresh.
            window.hide()
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        if not window.isVisible():
            window.show()
        if order.raised:
            window.raise_()
        if order.urgent:
            QApplication.alert(window)

    def listen_for(self, keys: list[str]) -> None:
        """Shortcuts hear only the real keyboard, wherever the focus is in the window."""
        for key in set(keys) - self._shortcuts.keys():
            self._shortcuts[key] = shortcut = QShortcut(QKeySequence(key), self._window)
            shortcut.setAutoRepeat(False)  # a held key must not answer the next prompt
            shortcut.activated.connect(lambda key=key: self._on_shortcut(key))
        for key, shortcut in self._shortcuts.items():
            shortcut.setEnabled(key in keys)

    def save(self) -> None:
        window = self._window
        if self._on_screen and window.isVisible() and window.windowState() == Qt.WindowState.WindowNoState:
            place = window.geometry()
            save_place(self._place_file, Area(place.x(), place.y(), place.width(), place.height()))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Move, QEvent.Type.Resize):
            self._saving.start()
        if kind == QEvent.Type.Resize:
            self.resized.emit()
        if kind == QEvent.Type.Close:
            self.closed.emit()
        return kind == QEvent.Type.Close

    def _take_place(self) -> None:
        areas = [screen.availableGeometry() for screen in QApplication.screens()]
        screens = [Area(area.x(), area.y(), area.width(), area.height()) for area in areas]
        place = choose_place(read_place(self._place_file), screens) if self._on_screen else HEADLESS_PLACE
        self._window.setGeometry(place.x, place.y, place.width, place.height)
