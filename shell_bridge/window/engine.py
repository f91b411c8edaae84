"""Starts Qt WebEngine with our flags alone."""

import os
import sys
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWebEngineCore import QWebEngineProfile, QWebEngineUrlScheme
from PySide6.QtWebEngineQuick import QtWebEngineQuick
from PySide6.QtWidgets import QApplication

from shell_bridge.base.home import ICON
from shell_bridge.base.urls import LOCAL_SCHEME

_FLAGS = [
    "--site-per-process",
    # An agent's tab is often out of sight, and must be no slower there.
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--disable-backgrounding-occluded-windows",
    "--disable-smooth-scrolling",
    "--disable-features=BackForwardCache,PaintHolding,DeferRendererTasksAfterInput",
]


def start_engine() -> QWebEngineProfile:
    """Returns the first profile, whose creation is when the engine reads its flags for good.

    pywebview adds flags that switch off the sandbox (on import) and grant the camera (with its window),
    so this must run after the first and before the second.
    """
    flags = list(_FLAGS)
    if sys.platform == "linux":
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium refuses to start as root without it
        if os.environ.get("QT_QPA_PLATFORM") == "offscreen" or not Path("/dev/dri").exists():
            # With no graphics card, emulating one is slower and larger than drawing directly.
            os.environ.setdefault("QT_QUICK_BACKEND", "software")
            os.environ.setdefault("QT_XCB_GL_INTEGRATION", "none")
            flags.append("--disable-gpu")
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = " ".join(flags)

    scheme = QWebEngineUrlScheme(LOCAL_SCHEME.encode())
    scheme.setSyntax(QWebEngineUrlScheme.Syntax.Host)
    flag = QWebEngineUrlScheme.Flag
    scheme.setFlags(flag.SecureScheme | flag.CorsEnabled | flag.FetchApiAllowed)
    QWebEngineUrlScheme.registerScheme(scheme)
    QtWebEngineQuick.initialize()
    application = QApplication(["shell-bridge"])
    application.setWindowIcon(QIcon(str(ICON)))
    application.setDesktopFileName("shell-bridge")  # Wayland finds the icon by the menu entry
    return QWebEngineProfile(application)
