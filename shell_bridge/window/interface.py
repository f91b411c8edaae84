"""The trusted interface's page: locked down, and linked to the daemon and to this process."""

from collections.abc import Callable
from typing import Any

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtWebEngineCore import QWebEngineNavigationRequest, QWebEngineSettings
from PySide6.QtWebEngineWidgets import QWebEngineView

from shell_bridge.base.home import BUNDLES
from shell_bridge.protocol.window import INTERFACE, WINDOW
from shell_bridge.window.page_channel import PageChannel
from shell_bridge.window.pipe import DaemonPipe

INTERFACE_URL = (BUNDLES / "interface" / "index.html").as_uri()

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
        self.page = page = view.page()
        # pywebview would inject its bridge, grant the camera and hand links to the system's browser.
        page.loadFinished.disconnect()
        page.featurePermissionRequested.disconnect()
        page.setWebChannel(None)  # type: ignore[arg-type]
        page.createWindow = lambda _kind: None  # type: ignore[method-assign, assignment, return-value]
        page.profile().setUrlRequestInterceptor(None)  # type: ignore[arg-type]
        page.settings().setAttribute(_Setting.NavigateOnDropEnabled, False)
        page.settings().setAttribute(_Setting.FocusOnNavigationEnabled, False)
        page.settings().setAttribute(_Setting.AutoLoadIconsForPage, False)
        page.setBackgroundColor(Qt.GlobalColor.transparent)
        page.permissionRequested.connect(lambda permission: permission.deny())
        page.navigationRequested.connect(self._refuse_navigation)
        self.channel = PageChannel(page, self._hear)
        view.setAcceptDrops(False)

    def notify(self, method: str, **params: object) -> None:
        self.channel.send([WINDOW + msgspec.json.encode({"method": method, "params": params})])

    def _refuse_navigation(self, request: QWebEngineNavigationRequest) -> None:
        if self.channel.is_open:
            request.reject()

    def _hear(self, line: bytes) -> None:
        if line.startswith(INTERFACE):
            self._pipe.write(INTERFACE, line[1:])
        else:
            notification = msgspec.json.decode(line[1:], type=_Notification)
            if handler := self.handlers.get(notification.method):
                handler(**notification.params)
