"""Opens the pywebview window, and routes each message to the part that it is for."""

import os
import traceback
from typing import Any

import msgspec
import webview
import webview.platforms.qt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWebEngineCore import QWebEngineProfile
from PySide6.QtWidgets import QApplication

from shell_bridge.base.home import Home
from shell_bridge.protocol import window as wire
from shell_bridge.protocol.line import line_for
from shell_bridge.window.capture import capture
from shell_bridge.window.engine import start_engine
from shell_bridge.window.frame import Frame
from shell_bridge.window.guests import Guests
from shell_bridge.window.interface import INTERFACE_URL, Interface
from shell_bridge.window.pipe import DaemonPipe
from shell_bridge.window.relay import Relay
from shell_bridge.window.stage import Stage

RENDERER_DIED = 70

_decode_order = msgspec.json.Decoder(wire.Order).decode


class Window:
    def __init__(self, native: Any, relay_profile: QWebEngineProfile, pipe: DaemonPipe) -> None:
        home = Home.find()
        self.status = 0
        self._pipe = pipe
        self._interface = interface = Interface(native.webview, pipe)
        self._relay = Relay(relay_profile, interface.page, lambda message: pipe.write(wire.DEVTOOLS, message))
        self._frame = Frame(native, home, lambda keys: interface.notify("shortcut", keys=keys))
        self._stage = stage = Stage(native)
        self._guests = Guests(stage, interface, home, pipe)
        interface.handlers = {
            "stage": stage.place,
            "find": stage.find_text,
            "zoom": stage.zoom,
            "focusPage": stage.focus_page,
            "focusInterface": interface.view.setFocus,
            "shortcuts": self._frame.listen_for,
            "signIn": self._guests.sign_in.answer,
            "appearance": self._dress,
            "copy": lambda text: QApplication.clipboard().setText(text),
            "showDownloads": lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(home.downloads)),
        }
        self._frame.resized.connect(stage.fit)
        self._frame.closed.connect(lambda: self._leave(0))
        for page in (interface.page, self._relay.page):
            page.renderProcessTerminated.connect(lambda *_: self._leave(RENDERER_DIED))
        pipe.received.connect(self._route, Qt.ConnectionType.QueuedConnection)
        pipe.closed.connect(self._frame.closed, Qt.ConnectionType.QueuedConnection)
        pipe.start()

    def _route(self, lines: list[bytes]) -> None:
        # Commands go first, since a call waits on them. They come back to this thread only after the orders.
        if commands := [line[1:] for line in lines if line.startswith(wire.DEVTOOLS)]:
            self._relay.channel.send(commands)
            self._guests.native_popups.pickers.expect()
        for line in lines:
            if line.startswith(wire.WINDOW):
                self._obey(_decode_order(line[1:]))
        self._interface.channel.send([line for line in lines if line.startswith(wire.INTERFACE)])

    def _obey(self, order: wire.Order) -> None:
        match order:
            case wire.Ping():
                self._pipe.report(wire.Alive(line_for("window")))
            case wire.OpenView():
                self._guests.open(order)
            case wire.CloseView():
                self._guests.close(order.view)
            case wire.Arrange():
                self._guests.arrange(order)
            case wire.Mark():
                self._stage.mark(order)
            case wire.Capture():
                capture(self._stage, order, self._pipe.report)
            case wire.Serve():
                self._guests.files.serve(order)
            case wire.Present():
                self._frame.present(order)

    def _dress(self, theme: str, backdrop: list[int], words: dict[str, str]) -> None:
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        QApplication.styleHints().setColorScheme(schemes.get(theme, Qt.ColorScheme.Unknown))
        self._stage.set_backdrop(backdrop)
        self._guests.native_popups.words = words

    def _leave(self, status: int) -> None:
        self._frame.save()
        if not self._guests.profiles.on_disk:
            os._exit(status)
        # The engine writes its last cookies only as it shuts down in order.
        self.status = status
        self._pipe.received.disconnect()
        self._guests.close_all()
        QApplication.exit()


def main() -> None:
    pipe = DaemonPipe()
    relay_profile = start_engine()
    frame = webview.create_window("Shell Bridge", INTERFACE_URL, hidden=True)
    assert frame
    windows: list[Window] = []

    def build() -> None:
        try:
            windows.append(Window(frame.native, relay_profile, pipe))
        except Exception:  # pywebview would log it and go on, with a window that never answers
            traceback.print_exc()
            os._exit(1)

    frame.events.before_show += build
    webview.start(gui="qt")
    if application := QApplication.instance():
        application.shutdown()
    os._exit(windows[0].status)
