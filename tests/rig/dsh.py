"""The real DSH in a folder of its own, with the plugin put in by the product's own install."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from unittest import mock

import psutil
import tomlkit

from shell_bridge.base.home import Home
from shell_bridge.dsh.install import install
from shell_bridge.protocol.address import read_address
from tests.rig.dsh_api import DshApi
from tests.rig.waiting import eventually

DEADLINE_SECONDS = 60
API_KEY = "sk-scripted-canary"
PROGRAMS = [Path(sys.executable).parent, Path(__file__).parents[2] / "node_modules" / ".bin"]

# DSH's wheel nests one package where the workspace controller cannot import it, so its page never loads.
WHEEL_FIX = """
const picker = "@deepseek-ai/dsh-host-directory-picker";
const nested = "file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules";
const url = `${nested}/${picker}-browse/node_modules/${picker}/lib/index.js`;
require("node:module").registerHooks({
  resolve: (name, context, next) =>
    name === picker ? { url, format: "module", shortCircuit: true } : next(name, context),
});
"""

# Tells the rig of each turn's end, which DSH's HTTP API only streams.
TURN_RECORDER = """
import { appendFileSync } from "node:fs";
export function apply(ctx, { file }) {
  ctx.on("session/event", (session, { type, data }) => {
    if (type === "turn/end") appendFileSync(file, `${JSON.stringify({ session: session.id, ...data })}\\n`);
  });
}
"""


class Dsh:
    """`environment` adds to DSH's own, such as a DISPLAY. Leaving the `with` block ends the daemon too."""

    def __init__(self, root, model=None, *, environment=None):
        self.root = Path(root)
        self.model = model
        self.bridge_home = Home.at(self.root / "bridge")
        self.dsh_home = self.root / "dsh"
        self.workspace = self.root / "documents" / "deepseek-harness" / "default-workspace"
        self.log_file = self.root / "dsh.log"
        self.process = self.url = self.api = None
        self._port = 0
        self._plugins = {}
        for folder in (self.root / "user", self.workspace):
            folder.mkdir(parents=True, exist_ok=True)
        self.bridge_home.create()
        self.environment = {
            "PATH": os.pathsep.join([*map(str, PROGRAMS), os.environ["PATH"]]),
            "HOME": str(self.root / "user"),
            "LANG": "C.UTF-8",
            "DSH_HOME": str(self.dsh_home),
            "DSH_TELEMETRY_DISABLED": "1",
            "npm_config_update_notifier": "false",
            **({"DEEPSEEK_BASE_URL": model.url, "DEEPSEEK_API_KEY": API_KEY} if model else {}),
            **(environment or {}),
        }
        self._turns = self.root / "turns.jsonl"
        self._turns.touch()
        self.add_plugin("turn-recorder", TURN_RECORDER, file=str(self._turns))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        if daemon := self.daemon():
            _end(daemon)

    def as_user(self):
        """A block in which this process has DSH's environment."""
        return mock.patch.dict(os.environ, self.environment, clear=True)

    def install(self, profile="web"):
        with self.as_user():
            return install(self.bridge_home, profile)

    def installed(self, name, profile="web"):
        return self.dsh_home / "profiles" / profile / "node_modules" / "dsh-shell-bridge" / name

    def add_plugin(self, name, source, **config):
        """Another host plugin, loaded from the next start."""
        path = self.root / f"{name}.mjs"
        path.write_text(source)
        self._plugins[name] = {"id": name, "name": str(path), "config": config}

    def configure(self, **settings):
        """Replaces config.toml. A safety setting can be loosened only before the daemon starts."""
        draft = self.root / "config.draft"
        draft.write_text(tomlkit.dumps(settings))
        draft.replace(self.bridge_home.settings_file)

    def start(self):
        """Starts `dsh web`. After a stop it keeps its home and port, so an open page finds it again."""
        (shim := self.root / "wheel-fix.cjs").write_text(WHEEL_FIX)
        rows = [
            {"id": "office-to-pdf", "disabled": True},
            {"id": "workspace-controller", "config": {"documentsDirectory": str(self.root / "documents")}},
            {"id": "ui-settings-general", "config": {"welcomeNoticeVersion": "2026-09-28.1"}},
        ]
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                [*self._command("web", rows), "--no-open", "--port", str(self._port)],
                cwd=self.workspace,
                env=self.environment | {"NODE_OPTIONS": f"--require {json.dumps(str(shim))}"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        found = eventually(self._printed_address, "dsh web to print its address", DEADLINE_SECONDS)
        self.url, self._port = found[1], int(found[2])
        self.api = DshApi(self.url)
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(15)
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

    def headless(self, prompt):
        """Runs `dsh headless` to its end. Install into that profile first."""
        command = [*self._command("headless", []), prompt]
        options = {
            "capture_output": True,
            "text": True,
            "timeout": DEADLINE_SECONDS,
            "stdin": subprocess.DEVNULL,
        }
        return subprocess.run(command, cwd=self.workspace, env=self.environment, **options)

    def new_session(self, workspace=None):
        return self.api.new_session(workspace or self.workspace)

    def run_turn(self, session, prompt):
        """Prompts through the HTTP API, and returns how the turn ended, such as "completed"."""
        number = len(self.turns(session)) + 1
        self.api.prompt(session, prompt)
        return self.wait_for_turn(session, number)

    def turns(self, session):
        ended = map(json.loads, self._turns.read_text().split("\n")[:-1])
        return [turn["reason"]["kind"] for turn in ended if turn["session"] == session]

    def wait_for_turn(self, session, number=1):
        return eventually(lambda: self.turns(session)[number - 1 :], f"turn {number} to end")[0]

    def daemon(self):
        """The daemon's process, if it runs."""
        with suppress(psutil.NoSuchProcess):
            if (address := read_address(self.bridge_home)) and _runs(process := psutil.Process(address.pid)):
                return process
        return None

    def cli(self, *arguments):
        """Runs `shell-bridge` on this home, and returns what it printed."""
        command = [sys.executable, "-m", "shell_bridge", *arguments]
        environment = self.environment | self.bridge_home.environment
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=DEADLINE_SECONDS
        ).stdout

    def status(self):
        return json.loads(self.cli("status", "--json"))

    def _command(self, profile, rows):
        uploads = ("session-log-deepseek", "plugin-package-inventory-deepseek")
        silenced = [{"id": upload, "config": {"enabled": False}} for upload in uploads]
        patch = self.root / f"{profile}.yml"
        patch.write_text(json.dumps([*silenced, *rows, {"insert": list(self._plugins.values())}]))
        return [str(PROGRAMS[0] / "dsh"), profile, "--patch", str(patch)]

    def _printed_address(self):
        log = self.log_file.read_text()
        assert self.process.poll() is None, f"dsh web ended:\n{log}"
        return re.search(r"(http://127\.0\.0\.1:(\d+)/\?token=\S+)\s", log)


def _runs(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def _end(process):
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        process.resume()
    eventually(lambda: not _runs(process), "the daemon to end")
