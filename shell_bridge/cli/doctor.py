"""`doctor`."""

import tempfile
from argparse import Namespace
from collections.abc import Iterator

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.cli.control import current_status
from shell_bridge.protocol.line import is_this_build
from shell_bridge.settings.store import SettingsStore
from shell_bridge.setup.dsh_checks import check_dsh, check_plugin
from shell_bridge.setup.engine_checks import check_engine, check_libraries, check_screen
from shell_bridge.setup.finding import Finding


def run_doctor(_: Namespace) -> int:
    failed = False
    for finding in _examine(Home.find()):
        print(finding, flush=True)
        failed |= finding.verdict == "FAIL"
    return int(failed)


def _examine(home: Home) -> Iterator[Finding]:
    yield check_screen()
    yield from check_libraries()
    yield from check_engine()
    yield _check_folders(home)
    settings = SettingsStore(home.settings_file)
    if settings.problem:
        yield Finding("settings", "FAIL", settings.problem, "Mend the file, or delete it for the defaults.")
    else:
        yield Finding(
            "settings", "ok", f"browserPolicy is {settings.current.browser_policy} ({settings.path})"
        )
    yield from _check_daemon(known_problem=settings.problem)
    yield check_dsh()
    yield from check_plugin(home)


def _check_folders(home: Home) -> Finding:
    try:
        home.create()
        for folder in (home.data, home.logs):
            with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
                trial.write(b"trial")
    except OSError as error:
        remedy = "Make the folder writable, free some space, or set SHELL_BRIDGE_HOME to another."
        return Finding("folders", "FAIL", f"cannot write: {error}", remedy)
    return Finding("folders", "ok", str(home.data))


def _check_daemon(known_problem: str | None) -> Iterator[Finding]:
    stop = "Run `shell-bridge stop`. The next call starts it again."
    try:
        status = current_status()
    except BridgeError as error:
        yield Finding("daemon", "FAIL", error.message, stop)
        return
    if status.offline is None:
        yield Finding("daemon", "ok", f"running (pid {status.pid})")
    elif status.offline.reason == "not_running":
        yield Finding("daemon", "ok", "not running; the first call starts it")
    elif status.offline.reason == "window_failed":
        again = "The next call opens it again. The engine's line above says whether it can."
        yield Finding("daemon", "note", f"its window ended: {status.offline.detail}", again)
    else:
        yield Finding("daemon", "FAIL", f"{status.offline.detail} does not answer", stop)
    for part in status.parts:
        if not is_this_build(part.line):
            restart = stop if part.name in ("Daemon", "Window") else f"Update and restart {part.name}."
            yield Finding("daemon", "FAIL", f"{part.line} is another build than this command", restart)
    yield from (Finding("daemon", "FAIL", each) for each in status.problems if each != known_problem)
