"""Opens the pywebview window, and routes each line from the daemon to the part that it is for."""

import os
from typing import Any

import msgspec
import webview
import webview.platforms.qt
from PySide6.QtCore import Qt
from PySide6.QtWebEngineCore import QWebEngineProfile

from shell_bridge.base.home import BUNDLES, Home
from shell_bridge.protocol import window as wire
from shell_bridge.protocol.line import line_for
from shell_bridge.window.engine import start_engine
from shell_bridge.window.guests import Guests
from shell_bridge.window.page_channel import PageChannel
from shell_bridge.window.pipe import DaemonPipe
from shell_bridge.window.relay import Relay

_decode_order = msgspec.json.Decoder(wire.Order).decode


class Window:
    def __init__(self, native: Any, relay_profile: QWebEngineProfile, pipe: DaemonPipe) -> None:
        self._native = native
        self._pipe = pipe
        page = native.webview.page()
        page.loadFinished.disconnect()  # pywebview's bridge is not used
        self._interface = PageChannel(page, self._hear)
        self._relay = Relay(relay_profile, page, lambda message: pipe.write(wire.DEVTOOLS, message))
        self._guests = Guests(native, Home.find(), pipe)
        self._guests.widget.setGeometry(0, 84, 560, 700)
        pipe.received.connect(self._route, Qt.ConnectionType.QueuedConnection)
        pipe.closed.connect(lambda: os._exit(0))
        pipe.start()

    def _hear(self, line: bytes) -> None:
        if line.startswith(wire.INTERFACE):
            self._pipe.write(wire.INTERFACE, line[1:])
            return
        stage, widget = msgspec.json.decode(line[1:])["params"], self._guests.widget
        height = self._native.height() - stage["top"] - stage["bottom"]
        widget.setGeometry(0, stage["top"], self._native.width(), height)
        widget.raise_() if stage["view"] else widget.lower()

    def _route(self, lines: list[bytes]) -> None:
        for line in lines:
            if line.startswith(wire.WINDOW):
                self._obey(_decode_order(line[1:]))
        self._relay.channel.send([line[1:] for line in lines if line.startswith(wire.DEVTOOLS)])
        self._interface.send([line for line in lines if line.startswith(wire.INTERFACE)])

    def _obey(self, order: wire.Order) -> None:
        match order:
            case wire.Ping():
                self._pipe.report(wire.Alive(line_for("window")))
            case wire.OpenView():
                self._guests.open(order)
            case wire.CloseView():
                self._guests.close(order)
            case wire.Arrange():
                self._guests.arrange(order)
            case wire.Mark():
                self._guests.mark(order)
            case wire.Serve():
                self._guests.files.serve(order)
            case wire.Present():
                self._native.show()


def main() -> None:
    pipe = DaemonPipe()
    relay_profile = start_engine()
    url = (BUNDLES / "interface" / "index.html").as_uri()
    window = webview.create_window("Shell Bridge", url, width=560, height=784, hidden=True, text_select=True)
    assert window
    parts = []
    window.events.before_show += lambda: parts.append(Window(window.native, relay_profile, pipe))
    webview.start(gui="qt")
    os._exit(0)
