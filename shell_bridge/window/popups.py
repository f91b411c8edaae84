"""Menus, choosers and tooltips. They open only for the user's own mouse and keys, and none blocks."""

import html
import time
from collections.abc import Callable

from PySide6.QtCore import QDir, QEvent, QMimeDatabase, QObject, Qt, Slot
from PySide6.QtGui import QColor, QContextMenuEvent, QCursor
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWidgets import QColorDialog, QDialog, QFileDialog, QMenu, QToolTip

from shell_bridge.window.interface import Interface
from shell_bridge.window.pickers import GESTURE_SECONDS, Pickers
from shell_bridge.window.stage import Stage

MAX_TIP_CHARS = 200

_GESTURES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick, QEvent.Type.KeyPress)


class Popups(QObject):
    def __init__(self, stage: Stage, interface: Interface) -> None:
        super().__init__(stage)
        self.words: dict[str, str] = {}
        """Menu items by the engine's name for their action, in the interface's language."""
        self._stage = stage
        self._interface = interface
        self._gesture: tuple[int | None, float] = (None, 0)
        self._menu_wanted = False
        stage.installEventFilter(self)
        self.pickers = Pickers(stage, lambda: self._just_touched(stage.shown))
        interface.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        interface.view.customContextMenuRequested.connect(self._show_interface_menu)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """An agent's input goes straight to the engine, so only the user's passes here."""
        if event.type() in _GESTURES:
            self._gesture, self._menu_wanted = (self._stage.shown, time.monotonic()), False
            self.pickers.expect()
        elif isinstance(event, QContextMenuEvent):
            self._menu_wanted = True
        return False

    @Slot(int, bool, bool, bool, bool)
    def showMenu(self, view: int, editable: bool, selected: bool, link: bool, image: bool) -> None:
        if not (self._menu_wanted and self._spend_gesture(view)):
            return
        groups = [
            ["CopyLinkToClipboard", "DownloadLinkToDisk"] * link,
            ["CopyImageToClipboard", "DownloadImageToDisk"] * image,
            _editing(editable, selected),
        ]
        self._open_menu(
            groups if any(groups) else [["Back", "Forward", "Reload"], ["SelectAll"]],
            lambda action: (found := self._stage.view(view)) and found.perform(action),
        )

    @Slot(int, str, "QStringList", result=bool)
    def chooseFiles(self, view: int, mode: str, accepted: list[str]) -> bool:
        if not self._spend_gesture(view):
            return False
        dialog = QFileDialog(self._stage.window(), directory=QDir.homePath())
        dialog.setFileMode(QFileDialog.FileMode[mode])
        if patterns := _patterns(accepted):
            dialog.setNameFilters([" ".join(patterns), "*"])
        self._open_chooser(view, dialog, dialog.selectedFiles)
        return True

    @Slot(int, QColor, result=bool)
    def chooseColour(self, view: int, current: QColor) -> bool:
        if not self._spend_gesture(view):
            return False
        dialog = QColorDialog(current, self._stage.window())
        self._open_chooser(view, dialog, lambda: dialog.currentColor().name())
        return True

    @Slot(int, str)
    def showTip(self, view: int, text: str) -> None:
        if text and view == self._stage.shown and self._stage.underMouse():
            QToolTip.showText(QCursor.pos(), f"<qt>{html.escape(text[:MAX_TIP_CHARS])}</qt>", self._stage)
        else:
            QToolTip.hideText()

    def _just_touched(self, view: int | None) -> bool:
        touched, at = self._gesture
        return touched is not None and touched == view and time.monotonic() - at < GESTURE_SECONDS

    def _spend_gesture(self, view: int) -> bool:
        if not self._just_touched(view):
            return False
        self._gesture = (None, 0)
        return True

    def _show_interface_menu(self) -> None:
        request = self._interface.view.lastContextMenuRequest()
        if actions := _editing(request.isContentEditable(), bool(request.selectedText())):
            page = self._interface.page
            self._open_menu([actions], lambda action: page.triggerAction(QWebEnginePage.WebAction[action]))

    def _open_menu(self, groups: list[list[str]], perform: Callable[[str], object]) -> None:
        menu = QMenu(self._stage.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for group in filter(None, groups):
            menu.addSeparator()
            for action in group:
                menu.addAction(self.words[action]).setData(action)
        menu.triggered.connect(lambda item: perform(item.data()))
        menu.popup(QCursor.pos())

    def _open_chooser(self, view: int, dialog: QDialog, choice: Callable[[], object]) -> None:
        def finish(accepted: int) -> None:
            if found := self._stage.view(view):
                found.choose(choice() if accepted else "")
            dialog.deleteLater()

        dialog.finished.connect(finish)
        dialog.open()


def _editing(editable: bool, selected: bool) -> list[str]:
    return ["Cut"] * (editable and selected) + ["Copy"] * selected + ["Paste", "SelectAll"] * editable


def _patterns(accepted: list[str]) -> list[str]:
    """For an `accept` attribute's entries: `.pdf`, `text/csv`, `image/*`."""
    prefixes = tuple(entry.removesuffix("*") for entry in accepted if "/" in entry)
    kinds = [kind for kind in QMimeDatabase().allMimeTypes() if kind.name().startswith(prefixes)]
    by_kind = [pattern for kind in kinds for pattern in kind.globPatterns()]
    return [f"*{entry}" for entry in accepted if entry.startswith(".")] + by_kind
