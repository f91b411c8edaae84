"""Every action, view and reveal mode through DSH, MCP and the command line, on an untuned page."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks import pages
from benchmarks.contenders import ShellBridge
from benchmarks.side_by_side import running
from tests.rig.bridge import Bridge
from tests.rig.dsh import Dsh
from tests.rig.model import ScriptedModel, Use
from tests.rig.screen import Screen
from tests.rig.site import Site

ROUNDS = 3
SETTINGS = {"browserPolicy": "allow", "allowScripts": True}
SETTINGS_TEXT = "".join(f"{key} = {json.dumps(value)}\n" for key, value in SETTINGS.items())
WIDGETS = """<p><input id=text aria-label=Text><input id=box type=checkbox><input id=file type=file>
<select id=list><option>One<option>Two</select><button id=plain>Plain</button><button
    id=ask onclick=confirm()>Ask</button>
<p id=cargo draggable=true>Cargo<p id=dock ondragover='return false' ondrop='return false'>Dock"""


def _act(kind, selector=None, **fields):
    return "browser_act", {
        "actions": [{"type": kind, **({"selector": selector} if selector else {}), **fields}]
    }


def _calls(site):
    """One round. Python's `json` page, with a row of widgets put at its top."""
    url = pages.documentation(site, "library/json.html")
    html = (pages.PYTHON_DOCS / "library/json.html").read_text()
    site.file("/library/json.html", html.replace('role="main">', f'role="main">{WIDGETS}'))
    other = pages.small(site)
    return {
        "navigate, small page": ("browser_navigate", {"url": other}),
        "navigate": ("browser_navigate", {"url": url}),
        "read": ("browser_read", {}),
        "read console": ("browser_read", {"view": "console"}),
        "read network": ("browser_read", {"view": "network"}),
        "read screenshot": ("browser_read", {"view": "screenshot"}),
        "find by query": ("browser_find", {"query": "JSONDecodeError"}),
        "find by selector": ("browser_find", {"selector": "h2"}),
        "click": _act("click", "#plain"),
        "fill": _act("fill", "#text", text="hello"),
        "type (10 keys)": _act("type", "#text", text="0123456789"),
        "press": _act("press", key="Backspace"),
        "select": _act("select", "#list", value="Two"),
        "check": _act("check", "#box"),
        "hover": _act("hover", "#plain"),
        "drag": _act("drag", "#cargo", to="#dock"),
        "upload": _act("upload", "#file", paths=["notes.py"]),
        "click that opens a dialog": _act("click", "#ask"),
        "dialog": _act("dialog", accept=True),
        "scroll": _act("scroll"),
        "wait for a text": _act("wait", text="JSON"),
        "evaluate": _act("evaluate", script="1 + 1"),
        "viewport": _act("viewport", width="desktop"),
        "viewport reset": _act("viewport"),
        "tab": _act("tab"),
        "reload": _act("reload"),
        "back": _act("back"),
        "forward": _act("forward"),
        "reveal file": ("sidebar_reveal", {"mode": "file", "path": "notes.py"}),
        "reveal changes": ("sidebar_reveal", {"mode": "changes"}),
        "reveal files": ("sidebar_reveal", {"mode": "files"}),
        "reveal terminal": ("sidebar_reveal", {"mode": "terminal"}),
        "reveal browser": ("sidebar_reveal", {"mode": "browser", "url": url}),
    }


def _furnish(workspace):
    (workspace / "notes.py").write_text("value = 1\n" * 100)
    (workspace / ".gitignore").write_text("*\n!notes.py\n")
    subprocess.run(["git", "init", "--quiet", workspace], check=True)


def _medians(calls, durations):
    """The first round warms up."""
    count = len(calls)
    return {label: statistics.median(durations[count + at :: count]) * 1000 for at, label in enumerate(calls)}


def _timed(calls, call):
    durations = []
    for tool, arguments in [*calls.values()] * (ROUNDS + 1):
        time.sleep(0.1)
        began = time.perf_counter()
        call(tool, arguments)
        durations.append(time.perf_counter() - began)
    return _medians(calls, durations)


def _over_mcp(calls, screen):
    class WithScripts(ShellBridge):
        settings = SETTINGS_TEXT

    with running(WithScripts, screen) as mcp:
        _furnish(mcp.workspace)
        return _timed(calls, lambda tool, arguments: mcp.server.call(tool, **arguments))


def _by_command(calls, screen):
    with tempfile.TemporaryDirectory() as folder, closing(Bridge(folder, screen, SETTINGS_TEXT)) as bridge:
        _furnish(bridge.workspace)
        command = [Path(sys.executable).with_name("shell-bridge"), "call"]
        options = {
            "env": bridge.environment | {"TMPDIR": folder},
            "cwd": bridge.workspace,
            "check": True,
            "capture_output": True,
        }
        return _timed(
            calls, lambda tool, arguments: subprocess.run([*command, tool, json.dumps(arguments)], **options)
        )


def _in_dsh(calls, screen):
    """From the model's tool call to its next request, so DSH's own work between steps is included."""
    moments = []

    def reply(answer):
        def at_its_turn(request):
            moments.append(time.perf_counter())
            time.sleep(0.1)
            moments.append(time.perf_counter())
            return answer

        return at_its_turn

    with (
        tempfile.TemporaryDirectory() as folder,
        ScriptedModel() as model,
        Dsh(Path(folder), model, environment={"DISPLAY": screen.display}) as dsh,
    ):
        dsh.configure(**SETTINGS)
        dsh.install()
        _furnish(workspace := Path(tempfile.mkdtemp(dir=folder)))
        dsh.start()
        durations = []
        for number in range(ROUNDS + 1):
            moments.clear()
            uses = [Use(tool, **arguments) for tool, arguments in calls.values()]
            script = model.script(prompt := f"Round {number}.", *map(reply, [*uses, "Done."]))
            dsh.run_turn(dsh.new_session(workspace), prompt)
            assert not [result.text for result in script.results if result.is_error]
            durations += [end - start for start, end in zip(moments[1::2], moments[2::2], strict=False)]
    return _medians(calls, durations)


def measure():
    with closing(Screen()) as screen, closing(Site()) as site:
        calls = _calls(site)
        ways = {"MCP, ms": _over_mcp, "DSH, ms": _in_dsh, "Command line, ms": _by_command}
        return {heading: way(calls, screen) for heading, way in ways.items()}
