"""The DevTools protocol with no debugging port.

A hidden DevTools page inspects the interface, and the daemon attaches to each guest view through it.
"""

from collections.abc import Callable

from PySide6.QtWebEngineCore import (
    QWebEnginePage,
    QWebEngineProfile,
    QWebEngineScript,
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
)

from shell_bridge.base.home import BUNDLES
from shell_bridge.window.page_channel import PageChannel


class _NoFrontEnd(QWebEngineUrlRequestInterceptor):
    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        info.block(info.resourceType() != info.ResourceType.ResourceTypeMainFrame)


class Relay:
    def __init__(
        self, profile: QWebEngineProfile, inspected: QWebEnginePage, receive: Callable[[bytes], None]
    ) -> None:
        profile.setUrlRequestInterceptor(_NoFrontEnd(profile))
        script = QWebEngineScript()
        script.setSourceCode((BUNDLES / "guest" / "relay.js").read_text(encoding="utf-8"))
        script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
        script.setWorldId(QWebEngineScript.ScriptWorldId.MainWorld)
        self.page = QWebEnginePage(profile, profile)
        self.page.scripts().insert(script)
        self.channel = PageChannel(self.page, receive)
        inspected.setDevToolsPage(self.page)
