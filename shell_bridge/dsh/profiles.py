"""DSH's profiles, and its command for changing their plugins."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import NamedTuple, Self

from shell_bridge.base.errors import BridgeError

DESKTOP = "desktop"
COMMAND_SECONDS = 300
_NAME = re.compile(r"\w[\w.-]{0,63}")
_REMEDIES = {
    "dsh": "Install DeepSeek Harness, or put its folder on PATH. For its app, use `--profile desktop`.",
    "pnpm": "DSH manages its plugins with it: run `npm install --global pnpm@10`.",
}


def _profiles_folder() -> Path:
    return Path(os.environ.get("DSH_HOME", "").strip() or "~/.dsh").expanduser().absolute() / "profiles"


def _search_path() -> str:
    """DSH from PyPI may sit in this same environment, which need not be active."""
    return os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])


def find_program(name: str) -> str:
    if found := shutil.which(name, path=_search_path()):
        return found
    raise BridgeError(f"no_{name}", f"`{name}` was not found. {_REMEDIES[name]}")


class Profile(NamedTuple):
    name: str
    folder: Path

    @classmethod
    def named(cls, name: str) -> Self:
        if not _NAME.fullmatch(name):
            raise BridgeError("bad_profile", f"{name!r} is not a DSH profile's name, like web or desktop.")
        return cls(name, _profiles_folder() / name)

    @classmethod
    def all(cls) -> list[Self]:
        return [
            cls(each.parent.name, each.parent) for each in sorted(_profiles_folder().glob("*/package.json"))
        ]

    def packages(self) -> list[str]:
        manifest = self.folder / "package.json"
        try:
            return list(json.loads(manifest.read_bytes()).get("dependencies", {}))
        except FileNotFoundError:
            return []
        except (OSError, ValueError) as error:
            raise BridgeError("bad_profile", f"Cannot read {manifest}: {error}") from error

    def run_plugin_command(self, verb: str, subject: str) -> None:
        command = [find_program("dsh"), "plugin", "--profile", self.name, verb, subject]
        find_program("pnpm")
        try:
            done = subprocess.run(
                command,
                env=os.environ | {"PATH": _search_path()},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=COMMAND_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise BridgeError("dsh_failed", f"`dsh plugin {verb}` failed: {error}") from error
        if done.returncode:
            raise BridgeError("dsh_failed", f"`dsh plugin {verb}` failed:\n{done.stdout.strip()}")
