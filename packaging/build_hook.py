"""Bundles the TypeScript while the wheel is built, so that the wheel itself needs no Node."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # ./dev bundles a checkout before each command
            return
        node, npm = shutil.which("node"), shutil.which("npm")
        if not (node and npm):
            raise RuntimeError("Building Shell Bridge from source needs Node.js 20.11 or newer, with npm.")
        if not Path(self.root, "node_modules").is_dir():
            subprocess.run([npm, "ci", "--omit=dev"], cwd=self.root, check=True)
        # A checkout's own bundles hold chunks that earlier builds left behind.
        self._fresh = tempfile.TemporaryDirectory()
        subprocess.run([node, "packaging/bundle.mjs", self._fresh.name], cwd=self.root, check=True)
        build_data["force_include"][self._fresh.name] = "shell_bridge/bundles"

    def finalize(self, version: str, *_: object) -> None:
        if version != "editable":
            self._fresh.cleanup()
