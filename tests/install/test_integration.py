"""What Shell Bridge tells other programs about itself: MCP clients, the desktop and shells."""

import configparser
import json
import shlex
import subprocess
import sys
import tomllib

import pytest

from shell_bridge.base.home import Home
from shell_bridge.cli.main import MCP_CLIENTS
from shell_bridge.setup.mcp_settings import settings_for
from tests.rig.waiting import eventually


@pytest.mark.parametrize("client", MCP_CLIENTS)
def test_each_clients_settings_name_this_python_and_this_home(client, tmp_path):
    text = settings_for(client, Home.at(tmp_path / 'a "home"')).text
    [servers] = (tomllib.loads if client == "codex" else json.loads)(text).values()
    server = servers["shell-bridge"]
    assert sys.executable in server["command"]
    assert (server.get("env") or server["environment"])["SHELL_BRIDGE_HOME"] == str(tmp_path / 'a "home"')


def test_the_printed_settings_work_for_a_client_that_hands_on_nothing(make_bridge, screen):
    bridge = make_bridge(screen)
    printed = bridge.run("mcp", "--print-config", "claude-desktop", "--workspace", ".").stdout
    server = json.loads(printed)["mcpServers"]["shell-bridge"]
    assert server["args"][-2:] == ["--workspace", str(bridge.workspace)]
    with subprocess.Popen(
        [server["command"], *server["args"]], env=server["env"], stdin=subprocess.PIPE, cwd="/"
    ):
        eventually(lambda: bridge.home.log_file.exists() and "window/" in bridge.log, "the window")
    assert "on screen" in bridge.log


def test_the_menu_entry_comes_and_goes(make_bridge, tmp_path):
    bridge = make_bridge()
    home = str(tmp_path / '100% "mine"')
    environment = bridge.environment | {"XDG_DATA_HOME": str(tmp_path), "SHELL_BRIDGE_HOME": home}
    assert bridge.run("desktop", env=environment).returncode == 0
    entry = configparser.ConfigParser()
    entry.read(tmp_path / "applications" / "shell-bridge.desktop", encoding="utf-8")
    command = shlex.split(entry["Desktop Entry"]["Exec"].replace("\\\\", "\\"))
    assert (command[1:3], command[-1]) == ([f"SHELL_BRIDGE_HOME={home}", sys.executable], "open")
    assert list(tmp_path.glob(f"icons/hicolor/scalable/apps/{entry['Desktop Entry']['Icon']}.svg"))
    bridge.run("desktop", "--remove", env=environment)
    assert not list(tmp_path.rglob("shell-bridge.*"))


def test_bash_completes_commands_and_choices(make_bridge):
    script = make_bridge().run("completion", "bash").stdout
    probe = """
    complete_line() {
        COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _shtab_shell_bridge; echo "${COMPREPLY[@]}"
    }
    complete_line shell-bridge doc
    complete_line shell-bridge mcp --print-config vs
    """
    done = subprocess.run(["bash"], input=script + probe, capture_output=True, text=True)
    assert done.stdout.split() == ["doctor", "vscode"], done.stderr


def test_the_command_line_loads_nothing_heavy_before_it_knows_the_command():
    probe = "import sys; from shell_bridge.cli import main; main.build_parser(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", probe], text=True).split())
    assert "argparse" in loaded
    assert not loaded & {"asyncio", "msgspec", "websockets", "loguru", "shtab", "mcp", "PySide6"}


def test_uninstall_clears_the_packed_file_of_a_plugin_that_dsh_itself_removed(make_bridge, tmp_path):
    profile = tmp_path / "profiles" / "web"
    (profile / ".shell-bridge").mkdir(parents=True)
    (profile / ".shell-bridge" / "plugin.tgz").touch()
    (profile / "package.json").write_text("{}")
    bridge = make_bridge()
    assert (
        "not installed"
        in bridge.run("uninstall", env=bridge.environment | {"DSH_HOME": str(tmp_path)}).stdout
    )
    assert [path.name for path in profile.iterdir()] == ["package.json"]
