"""A home with its real daemon, and agents that call it."""

import asyncio
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from shell_bridge import BridgeError, Client
from shell_bridge.base.environment import SCREEN_VARIABLES
from shell_bridge.base.home import Home
from shell_bridge.protocol.address import read_address

_loop = asyncio.new_event_loop()
threading.Thread(target=_loop.run_forever, daemon=True).start()

# The shipped daemon, on a clock that the test can put forward.
_ON_SCRIPTED_CLOCK = """
import sys, time, pathlib
from shell_bridge.base.home import Home
from shell_bridge.daemon.main import serve
serve(Home.find(), lambda: time.monotonic() + float(pathlib.Path(sys.argv[1]).read_text()))
"""


def start(coroutine):
    """Runs it in the background, and returns a concurrent future."""
    return asyncio.run_coroutine_threadsafe(coroutine, _loop)


def inside(reply):
    return reply.partition("<untrusted-page>\n")[2].rpartition("\n</untrusted-page>")[0]


def ref(text, name):
    """The ref of the first control in a reply whose description holds `name`."""
    found = re.search(rf"\[(e\d+)\](?:(?!\[e\d+\]).)*?{re.escape(name)}", text)
    assert found, f"no control {name!r} in:\n{text}"
    return found[1]


class Tools:
    """The five tools over `begin`. Each returns the reply's text, and fails the test on an error."""

    def call(self, tool, **arguments):
        return self.begin(tool, **arguments).result(120)

    def succeed(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert result.error is None, result.text
        return result.text

    def navigate(self, url):
        return self.succeed("browser_navigate", url=url)

    def read(self, **arguments):
        return self.succeed("browser_read", **arguments)

    def find(self, **arguments):
        return self.succeed("browser_find", **arguments)

    def act(self, *actions):
        return self.succeed("browser_act", actions=actions)

    def reveal(self, **arguments):
        return self.succeed("sidebar_reveal", **arguments)

    def do(self, kind, selector=None, **fields):
        return self.act({"type": kind, "selector": selector, **fields})

    def refused(self, kind, selector=None, **fields):
        """Returns the Result of an action that must fail."""
        result = self.call("browser_act", actions=[{"type": kind, "selector": selector, **fields}])
        assert result.error, result.text
        return result


class Agent(Tools):
    def __init__(self, client, **options):
        self.client, self.options = client, options

    def begin(self, tool, **arguments):
        """Returns a future Result. Cancelling it cancels the call."""
        return start(self.client.call(tool, arguments, **self.options))

    def with_options(self, **options):
        """The same connection, with another `session`, `label` or `patience_seconds`."""
        return Agent(self.client, **self.options | options)

    def close(self):
        start(self.client.close()).result()


class Bridge:
    def __init__(self, folder, screen=None, settings=""):
        self.folder = Path(folder)
        self.home = Home.at(self.folder / "home")
        self.home.create()
        self.workspace = self.folder / "project"
        self.workspace.mkdir(exist_ok=True)
        self.screen = screen
        self.screen_variables = {"DISPLAY": screen.display} if screen else {}
        inherited = {name: value for name, value in os.environ.items() if name not in SCREEN_VARIABLES}
        self.environment = inherited | self.home.environment | self.screen_variables
        self._agents = []
        self._clock = self.folder / "clock"
        self._clock.write_text("0")
        if settings:
            self.home.settings_file.write_text(settings)

    def start_on_scripted_clock(self):
        command = [sys.executable, "-c", _ON_SCRIPTED_CLOCK, self._clock]
        daemon = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE)
        with daemon.stdout:
            assert b"listening" in daemon.stdout.readline()
        threading.Thread(target=daemon.wait, daemon=True).start()
        return self

    def advance_clock(self, seconds):
        draft = self._clock.with_suffix(".new")
        draft.write_text(str(float(self._clock.read_text()) + seconds))
        draft.replace(self._clock)

    def agent(self, name="Test agent", **options):
        options = {
            "workspace": self.workspace,
            "home": self.home.data,
            "screen": self.screen_variables,
        } | options
        self._agents.append(Agent(Client(name, **options)))
        return self._agents[-1]

    def run(self, *arguments, **options):
        """The `shell-bridge` command."""
        options = {"env": self.environment, "cwd": self.workspace, "timeout": 120} | options
        return subprocess.run(
            [sys.executable, "-m", "shell_bridge", *arguments], capture_output=True, text=True, **options
        )

    def status(self):
        return self._ask(Client.status)

    @property
    def log(self):
        return self.home.log_file.read_text()

    @property
    def daemon(self):
        return psutil.Process(read_address(self.home).pid)

    @property
    def window_process(self):
        return next(child for child in self.daemon.children() if "shell_bridge.window" in child.cmdline())

    def close_agents(self):
        while self._agents:
            self._agents.pop().close()

    def close(self):
        self.close_agents()
        with suppress(BridgeError):
            self._ask(Client.stop)

    def _ask(self, request):
        async def ask():
            async with Client("Test rig", home=self.home.data) as client:
                return await request(client)

        return start(ask()).result(60)
