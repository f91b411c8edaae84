"""The trusted interface's page: locked down, and linked to the daemon and to this process."""

from collections.abc import Callable
from typing import Any

import msgspec
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWebEngineCore import QWebEngineNavigationRequest, QWebEnginePage, QWebEngineSettings
from PySide6.QtWebEngineWidgets import QWebEngineView

from shell_bridge.base.home import BUNDLES
from shell_bridge.protocol.window import INTERFACE, WINDOW
from shell_bridge.window.page_channel import PageChannel
from shell_bridge.window.pipe import DaemonPipe

_Setting = QWebEngineSettings.WebAttribute


class _Notification(msgspec.Struct):
    method: str
    params: dict[str, Any]


class Interface:
    def __init__(self, view: QWebEngineView, pipe: DaemonPipe) -> None:
        self.view = view
        self.handlers: dict[str, Callable[..., object]] = {}
        """For the page's notifications, whose parameters arrive as keywords."""
        self._pipe = pipe
        self._loaded = False
        # pywebview's own page has its bridge, grants the camera and hands links to the system's browser.
        self.page = page = QWebEnginePage(view.page().profile(), view)
        page.profile().setUrlRequestInterceptor(None)  # type: ignore[arg-type]
        page.settings().setAttribute(_Setting.NavigateOnDropEnabled, False)
        page.settings().setAttribute(_Setting.FocusOnNavigationEnabled, False)
        page.settings().setAttribute(_Setting.AutoLoadIconsForPage, False)
        page.setBackgroundColor(Qt.GlobalColor.transparent)
        page.permissionRequested.connect(lambda permission: permission.deny())
        page.navigationRequested.connect(self._allow_first_load_only)
        self.channel = PageChannel(page, self._hear)
        view.setPage(page)
        view.setAcceptDrops(False)
        page.load(QUrl.fromLocalFile(BUNDLES / "interface" / "index.html"))

    def notify(self, method: str, **params: object) -> None:
        self.channel.send([WINDOW + msgspec.json.encode({"method": method, "params": params})])

    def _allow_first_load_only(self, request: QWebEngineNavigationRequest) -> None:
        if self._loaded:
            request.reject()
        self._loaded = True

    def _hear(self, line: bytes) -> None:
        if line.startswith(INTERFACE):
            self._pipe.write(INTERFACE, line[1:])
        else:
            notification = msgspec.json.decode(line[1:], type=_Notification)
            if handler := self.handlers.get(notification.method):
                handler(**notification.params)
