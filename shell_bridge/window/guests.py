"""Opens and closes the guest views, which hold every untrusted page, and hears what they ask."""

import itertools
from pathlib import Path

import shiboken6
from PySide6.QtCore import Property, QObject, QUrl, Slot
from PySide6.QtWebEngineCore import QWebEngineDownloadRequest
from PySide6.QtWebEngineQuick import QQuickWebEngineProfile

from shell_bridge.base.home import Home
from shell_bridge.base.urls import LOCAL_SCHEME
from shell_bridge.protocol import window as wire
from shell_bridge.settings.sites import SiteRules
from shell_bridge.sidebar.model import STORED_PROFILE
from shell_bridge.window.downloads import Downloads
from shell_bridge.window.interface import Interface
from shell_bridge.window.local_scheme import LocalScheme
from shell_bridge.window.pipe import DaemonPipe
from shell_bridge.window.popups import Popups
from shell_bridge.window.profiles import Profiles
from shell_bridge.window.sign_in import SignIn
from shell_bridge.window.stage import Stage

_HOSTLESS_SCHEMES = ("about", "blob", "data", LOCAL_SCHEME)
_PDF_VIEWER_SCHEME = "chrome-extension"


class Guests(QObject):
    """Its slots and properties are `host` in QML."""

    def __init__(self, stage: Stage, interface: Interface, home: Home, pipe: DaemonPipe) -> None:
        super().__init__(stage)
        self.files = LocalScheme(pipe)
        self.native_popups = Popups(stage, interface)
        self.sign_in = SignIn(stage, interface)
        self.profiles = Profiles(stage, home, self._equip)
        self._downloads = Downloads(home.downloads, self._report_download)
        self._stage = stage
        self._interface = interface
        self._pipe = pipe
        self._sites = SiteRules()
        self._open: set[int] = set()
        self._popup_numbers = itertools.count(-1, -1)
        stage.start(self)

    popups = Property(QObject, lambda self: self.native_popups, constant=True)
    signIn = Property(QObject, lambda self: self.sign_in, constant=True)

    def open(self, order: wire.OpenView) -> None:
        view = self._stage.root.open(order.view, self.profiles.named(order.profile), order.for_files)
        view.setProperty("url", QUrl("about:blank"))
        self._open.add(order.view)
        self._pipe.report(wire.ViewOpened(order.view, view.property("devToolsId")))

    def close(self, number: int) -> None:
        if view := self._stage.view(number):
            self._stage.root.forget(number)
            shiboken6.delete(view)  # at once, since its profile may be the next to go
        self._open.discard(number)
        self._downloads.forget(number)
        self.sign_in.forget(number)

    def close_all(self) -> None:
        for number in list(self._open):
            self.close(number)
        self.profiles.keep_only(frozenset())

    def arrange(self, order: wire.Arrange) -> None:
        self._sites = order.sites
        self._stage.arrange(order)
        self.profiles.keep_only(order.profiles | {STORED_PROFILE})

    @Slot(result=int)
    def nextPopup(self) -> int:
        return next(self._popup_numbers)

    @Slot(int, str, int)
    def opened(self, view: int, target: str, opener: int) -> None:
        self._open.add(view)
        self._pipe.report(wire.ViewOpened(view, target, opener))

    @Slot(int, str, int, bool, bool)
    def changed(self, view: int, title: str, progress: int, can_go_back: bool, can_go_forward: bool) -> None:
        self._pipe.report(wire.ViewChanged(view, title, progress, can_go_back, can_go_forward))

    @Slot(int, float)
    def zoomed(self, view: int, factor: float) -> None:
        self._interface.notify("zoomed", view=view, factor=factor)

    @Slot(int, int, int)
    def found(self, view: int, current: int, total: int) -> None:
        self._interface.notify("found", view=view, current=current, total=total)

    @Slot(int)
    def closedItself(self, view: int) -> None:
        self._pipe.report(wire.ViewClosed(view))

    @Slot(int, QUrl, bool, bool, result=bool)
    def mayLoad(self, view: int, url: QUrl, main_frame: bool, for_files: bool) -> bool:
        """Asked for every frame, pop-up and redirect, and too early to wait for the daemon."""
        shows_pdf = for_files and not main_frame and url.scheme() == _PDF_VIEWER_SCHEME
        if not (shows_pdf or self._permits(url)):
            self._pipe.report(wire.Blocked(view, url.toString(), main_frame))
            return False
        if main_frame:
            self.sign_in.withdraw(view)
        return True

    def _permits(self, url: QUrl) -> bool:
        if url.scheme() in ("http", "https"):
            return self._sites.permits_host(url.host(QUrl.ComponentFormattingOption.FullyEncoded))
        return url.scheme() in _HOSTLESS_SCHEMES

    def _equip(self, profile: QQuickWebEngineProfile) -> None:
        profile.installUrlSchemeHandler(LOCAL_SCHEME.encode(), self.files)
        profile.downloadRequested.connect(self._download)

    def _download(self, request: QWebEngineDownloadRequest) -> None:
        refusal = None if self._permits(request.url()) else "the site lists do not allow its site"
        self._downloads.begin(self._stage.root.numberOf(request), request, refusal)

    def _report_download(self, download: wire.Download) -> None:
        self._pipe.report(download)
        name = Path(download.path).name
        self._interface.notify("download", name=name, finished=download.finished, failure=download.failure)
