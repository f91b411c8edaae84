"""The guest views, which lie over the interface and hold every untrusted page."""

import itertools
from typing import Any

from PySide6.QtCore import QObject, QRectF, QUrl, Slot
from PySide6.QtQuickWidgets import QQuickWidget
from PySide6.QtWebEngineQuick import QQuickWebEngineProfile
from PySide6.QtWidgets import QWidget

from shell_bridge.base.home import BUNDLES, Home
from shell_bridge.base.urls import LOCAL_SCHEME
from shell_bridge.protocol import window as wire
from shell_bridge.settings.sites import SiteRules
from shell_bridge.window.local_scheme import LocalScheme
from shell_bridge.window.pipe import DaemonPipe

_HOSTLESS_SCHEMES = ("about", "blob", "data", LOCAL_SCHEME)
_PDF_VIEWER_SCHEME = "chrome-extension"


class Guests(QObject):
    def __init__(self, parent: QWidget, home: Home, pipe: DaemonPipe) -> None:
        super().__init__(parent)
        self.files = LocalScheme(pipe)
        self._home = home
        self._pipe = pipe
        self._sites = SiteRules()
        self._profiles: dict[str, Any] = {}
        self._popup_numbers = itertools.count(-1, -1)
        self.widget = QQuickWidget(parent)
        self.widget.setResizeMode(QQuickWidget.ResizeMode.SizeRootObjectToView)
        self.widget.setInitialProperties({"host": self})
        self.widget.setSource(QUrl.fromLocalFile(BUNDLES / "guest" / "Stage.qml"))
        self._stage: Any = self.widget.rootObject()

    def open(self, order: wire.OpenView) -> None:
        view = self._stage.open(order.view, self._profile(order.profile), order.for_files)
        view.setProperty("url", QUrl("about:blank"))
        self._pipe.report(wire.ViewOpened(order.view, view.property("devToolsId")))

    def close(self, order: wire.CloseView) -> None:
        self._stage.close(order.view)

    def arrange(self, order: wire.Arrange) -> None:
        self._sites = order.sites
        self._stage.setProperty("front", order.front or 0)
        self._stage.setProperty(
            "layoutWidths", {str(view): width for view, width in order.layout_widths.items()}
        )
        for name in self._profiles.keys() - order.profiles - {"stored"}:
            self._profiles.pop(name).deleteLater()

    def mark(self, order: wire.Mark) -> None:
        self._stage.mark(order.view, QRectF(*order.box))

    def _profile(self, name: str) -> QQuickWebEngineProfile:
        if name not in self._profiles:
            self._profiles[name] = self._stage.makeProfile(
                str(self._home.data / "profile") if name == "stored" else ""
            )
            self._stage.profileOf(self._profiles[name]).installUrlSchemeHandler(
                LOCAL_SCHEME.encode(), self.files
            )
        return self._stage.profileOf(self._profiles[name])

    @Slot(result=int)
    def nextPopup(self) -> int:
        return next(self._popup_numbers)

    @Slot(int, str, int)
    def opened(self, view: int, target: str, opener: int) -> None:
        self._pipe.report(wire.ViewOpened(view, target, opener))

    @Slot(int, str, int, bool, bool)
    def changed(self, view: int, title: str, progress: int, can_go_back: bool, can_go_forward: bool) -> None:
        self._pipe.report(wire.ViewChanged(view, title, progress, can_go_back, can_go_forward))

    @Slot(int)
    def closedItself(self, view: int) -> None:
        self._pipe.report(wire.ViewClosed(view))

    @Slot(int, QUrl, bool, result=bool)
    def mayLoad(self, view: int, url: QUrl, main_frame: bool) -> bool:
        """Asked for every frame, pop-up and redirect, and too early to wait for the daemon."""
        if url.scheme() in ("http", "https"):
            permitted = self._sites.permits_host(url.host(QUrl.ComponentFormattingOption.FullyEncoded))
        else:
            permitted = url.scheme() in _HOSTLESS_SCHEMES or (
                url.scheme() == _PDF_VIEWER_SCHEME and not main_frame
            )
        if not permitted:
            self._pipe.report(wire.Blocked(view, url.toString(), main_frame))
        return permitted
