"""Bundles the TypeScript while the wheel is built, so that the wheel itself needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # ./dev bundles a checkout before each command
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Shell Bridge from source needs Node.js 20.11 or newer, with npm.")
        if not Path(self.root, "node_modules").is_dir():
            subprocess.run([npm, "ci", "--omit=dev"], cwd=self.root, check=True)
        subprocess.run([npm, "run", "bundle"], cwd=self.root, check=True)
