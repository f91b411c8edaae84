"""Whether DSH is a version that the plugin knows, and has this installation's plugin."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.base.launch import COMMAND, DAEMON_COMMAND
from shell_bridge.dsh.package import PACKAGE_NAME, PLUGIN
from shell_bridge.dsh.profiles import Profile, find_program
from shell_bridge.setup.finding import Finding

ANSWER_SECONDS = 60


def check_dsh() -> Finding:
    try:
        program = find_program("dsh")
    except BridgeError:
        return Finding("DSH", "note", "`dsh` is not on PATH. MCP clients and DSH Desktop do not need it")
    try:
        with tempfile.TemporaryDirectory() as folder:  # DSH from PyPI does nothing without a home
            version = subprocess.check_output(
                [program, "--version"],
                env=os.environ | {"DSH_HOME": folder},
                stdin=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                timeout=ANSWER_SECONDS,
            ).strip()
    except (OSError, subprocess.SubprocessError) as error:
        return Finding("DSH", "FAIL", f"{program} does not run: {error}", "Install DeepSeek Harness again.")
    oldest, too_new = re.findall(
        r"\d\S+", json.loads((PLUGIN / "package.json").read_bytes())["engines"]["dsh"]
    )
    if _order(oldest) <= _order(version) < _order(too_new):
        return Finding("DSH", "ok", version)
    remedy = f"Use DSH {oldest} or later, before {too_new.partition('-')[0]}."
    return Finding("DSH", "FAIL", f"the plugin does not support {version}", remedy)


def _order(version: str) -> tuple[list[int], bool, list[tuple[bool, str]]]:
    """Semantic versions: a release comes after its candidates, and in their tags a word after a number."""
    release, _, tag = version.partition("+")[0].partition("-")
    parts = [(not part.isdigit(), part.zfill(9) if part.isdigit() else part) for part in tag.split(".")]
    return [*map(int, re.findall(r"\d+", release))], not tag, parts


def check_plugin(home: Home) -> Iterator[Finding]:
    try:
        holders = [profile for profile in Profile.all() if PACKAGE_NAME in profile.packages()]
    except BridgeError as error:
        yield Finding("plugin", "FAIL", error.message, "Mend that file.")
        return
    if not holders:
        yield Finding("plugin", "note", "in no DSH profile", "To use DSH, run `shell-bridge install`.")
    for profile in holders:
        if fault := _fault_of(profile.folder / "node_modules" / PACKAGE_NAME, home):
            remedy = f"Run `shell-bridge install --profile {profile.name}`, and restart DSH."
            yield Finding("plugin", "FAIL", f"in {profile.name}, but {fault}", remedy)
        else:
            yield Finding("plugin", "ok", f"in {profile.name}")


def _fault_of(installed: Path, home: Home) -> str | None:
    try:
        recorded = json.loads((installed / "installation.json").read_bytes())
        if tuple(recorded["command"]) not in (DAEMON_COMMAND, (*COMMAND, "serve")):
            return f"it starts another installation ({recorded['command'][0]})"
        if recorded["addressFile"] != str(home.address_file):
            return f"it looks for the daemon elsewhere ({recorded['addressFile']})"
        if any((installed / each.name).read_bytes() != each.read_bytes() for each in PLUGIN.glob("*.js")):
            return "it is from another build"
    except (OSError, ValueError, LookupError, TypeError):
        return "its files are missing or damaged"
    return None
