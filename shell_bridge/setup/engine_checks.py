"""Whether the window can run here: the screen, the system's libraries, the engine and its sandbox."""

import asyncio
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from loguru import logger

from shell_bridge.base.clock import seconds_including_sleep
from shell_bridge.base.environment import has_screen, living, screen_of
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import BUNDLES, Home
from shell_bridge.browser.pages import Pages
from shell_bridge.desk.desk import Desk
from shell_bridge.settings.store import SettingsStore
from shell_bridge.setup.finding import Finding

START_SECONDS = 60
QT_BINARIES = (
    "libexec/QtWebEngineProcess",
    "lib/libQt6WebEngineQuick.so.6",
    "lib/libQt6WebEngineWidgets.so.6",
    "plugins/platforms/libqxcb.so",
)
_REINSTALL = "Install Shell Bridge again."
_ALLOW_NAMESPACES = (
    "Chromium's sandbox needs unprivileged user namespaces: `unshare --user true` must succeed. "
    "docs/install.md says how to allow them."
)


def check_screen() -> Finding:
    screen = screen_of(os.environ)
    displays = {name: value for name, value in screen.items() if name.endswith("DISPLAY")}
    if has_screen(screen):
        shown = [f"{name}={value}" for name, value in displays.items() if name in living(screen)]
        return Finding("screen", "ok", " ".join(shown) or "the desktop")
    return Finding(
        "screen",
        "note",
        f"nothing answers at {' or '.join(displays.values())}" if displays else "DISPLAY is not set",
        'Nobody can answer a prompt. Work inside a desktop session, or set browserPolicy = "allow".',
    )


def check_libraries() -> Iterator[Finding]:
    """The wheels for macOS and Windows bring all that they need."""
    pyside = importlib.util.find_spec("PySide6")
    if not (pyside and pyside.origin):
        yield Finding("libraries", "FAIL", "PySide6 is not installed", _REINSTALL)
    elif sys.platform == "linux" and shutil.which("ldd"):
        binaries = [Path(pyside.origin).parent / "Qt" / name for name in QT_BINARIES]
        listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True).stdout
        missing = sorted(set(re.findall(r"(\S+) => not found", listing)))
        if not missing:
            yield Finding("libraries", "ok", "all that Qt links to are present")
            return
        packages = (BUNDLES / "desktop" / "debian-packages.txt").read_text(encoding="utf-8").split()
        # Unlike `install`, this accepts a name that renamed packages only provide.
        apt = f'Run: sudo apt-get satisfy "{", ".join(packages)}"'
        remedy = apt if shutil.which("apt-get") else "Install the packages that provide them."
        yield Finding("libraries", "FAIL", f"missing {', '.join(missing)}", remedy)


def check_engine() -> list[Finding]:
    """Runs a script in a real guest view, in a window that stays hidden and has a home of its own."""
    logger.remove()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return asyncio.run(_try_engine(Home.at(folder)))


async def _try_engine(home: Home) -> list[Finding]:
    desk = Desk(home, SettingsStore(home.settings_file), seconds_including_sleep)
    pages = Pages(desk)
    desk.start_window(screen_of(os.environ))
    tab = desk.sidebar.open_tab(None)
    desk.commit()
    try:
        async with asyncio.timeout(START_SECONDS), (page := pages.of(tab)).attended():
            answer = await page.send("Runtime.evaluate", expression="navigator.userAgent")
        engine = ", ".join(re.findall(r"(?:QtWebEngine|Chrome)/\S+", answer["result"]["value"]))
        assert desk.window and desk.window.pid
        return [Finding("engine", "ok", f"ran a script in {engine}"), _check_sandbox(desk.window.pid)]
    except (BridgeError, TimeoutError):
        cause = desk.window_failure or "it gave no page"
        return [Finding("engine", "FAIL", f"the window did not start: {cause}", _remedy_for(cause))]
    finally:
        await desk.close()


def _remedy_for(cause: str) -> str:
    if re.search("sandbox|zygote|namespace", cause, re.IGNORECASE):
        return _ALLOW_NAMESPACES
    if re.search("platform plugin|display", cause, re.IGNORECASE):
        return "Check DISPLAY, XAUTHORITY and the libraries above, and unset QT_QPA_PLATFORM."
    return f"Mend whatever failed above. If nothing did: {_REINSTALL}"


def _check_sandbox(window: int) -> Finding:
    if sys.platform != "linux":
        return Finding("sandbox", "note", "on by default, but it can be checked only on Linux")
    elif os.geteuid() == 0:  # noqa: RET505 (mypy follows the platform only through if/else)
        return Finding("sandbox", "note", "off: Chromium cannot use it as root", "Run as an ordinary user.")
    else:
        renderers = _renderers_under(window)
        if renderers and all(_is_confined(each, _status_of(window)) for each in renderers):
            return Finding("sandbox", "ok", "pages run in their own namespaces, under a system call filter")
        return Finding("sandbox", "FAIL", "pages are not confined", _ALLOW_NAMESPACES)


def _status_of(pid: int | str) -> dict[str, list[str]]:
    rows = Path(f"/proc/{pid}/status").read_text(errors="replace").splitlines()
    return {name: value.split() for name, _, value in (row.partition(":") for row in rows)}


def _renderers_under(window: int) -> list[dict[str, list[str]]]:
    renderers = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            # A renderer keeps its zygote's command line, but has a thread that no other process has.
            if any(name.read_bytes() == b"Compositor\n" for name in process.glob("task/*/comm")):
                ancestor = status = _status_of(process.name)
                while ancestor["PPid"] != [str(window)]:
                    ancestor = _status_of(ancestor["PPid"][0])  # past the first process, there is no file
                renderers.append(status)
    return renderers


def _is_confined(renderer: dict[str, list[str]], window: dict[str, list[str]]) -> bool:
    """Compared with the window, because a container puts both under namespaces and filters of its own."""
    filtered = renderer["Seccomp"] == ["2"] and any(
        renderer.get(key) != window.get(key) for key in ("Seccomp", "Seccomp_filters")
    )
    return filtered and len(renderer["NSpid"]) > len(window["NSpid"])
