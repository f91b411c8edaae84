"""The widget that lies over the interface and holds the guest views. native/guest/Stage.qml fills it."""

from typing import Any

from PySide6.QtCore import QMargins, QObject, QRectF, QUrl
from PySide6.QtGui import QColor
from PySide6.QtQuickWidgets import QQuickWidget
from PySide6.QtWidgets import QWidget

from shell_bridge.base.home import BUNDLES
from shell_bridge.protocol import window as wire

USUAL_MARGINS = QMargins(0, 86, 0, 34)
"""The interface's tab strip and toolbar, and its footer. Pages can load before it has drawn them."""


class Stage(QQuickWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.root: Any = None
        self.shown: int | None = None
        """The view that the user sees, if any."""
        self._margins = USUAL_MARGINS
        self.setResizeMode(QQuickWidget.ResizeMode.SizeRootObjectToView)

    def start(self, host: QObject) -> None:
        self.setInitialProperties({"host": host})
        self.setSource(QUrl.fromLocalFile(BUNDLES / "guest" / "Stage.qml"))
        self.root = self.rootObject()
        self.fit()
        self.lower()

    def view(self, number: int | None) -> Any:
        return self.root.view(number or 0)

    def place(self, view: int | None, held: bool, top: int, bottom: int) -> None:
        """With no view to show it goes under the interface. Hiding it would stop the pages' frames."""
        self.shown = view
        self._margins = QMargins(0, top, 0, bottom) if view else USUAL_MARGINS
        fitted = 0 if held else view or 0
        if fitted != self.root.property("fitted"):
            self.root.setProperty("fitted", 0)
        self.fit()
        self.root.setProperty("fitted", fitted)
        if view:
            self.raise_()
        else:
            self.lower()

    def fit(self) -> None:
        whole = self.window().rect()
        self.root.setProperty("usualHeight", whole.marginsRemoved(USUAL_MARGINS).height())
        self.setGeometry(whole.marginsRemoved(self._margins))

    def arrange(self, order: wire.Arrange) -> None:
        self.root.setProperty("front", order.front or 0)
        self.root.setProperty("layoutWidths", {str(view): px for view, px in order.layout_widths.items()})

    def mark(self, order: wire.Mark) -> None:
        self.root.mark(order.view, QRectF(*order.box))

    def set_backdrop(self, rgb: list[int]) -> None:
        self.root.setProperty("backdrop", QColor(*rgb))

    def focus_page(self) -> None:
        if view := self.view(self.root.property("front")):
            self.setFocus()
            view.forceActiveFocus()

    def find_text(self, view: int, text: str, backward: bool) -> None:
        if found := self.view(view):
            found.find(text, backward)

    def zoom(self, view: int, factor: float) -> None:
        if found := self.view(view):
            found.setProperty("zoomFactor", factor)
