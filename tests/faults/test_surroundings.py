"""Leftovers of a killed daemon, a folder that takes no writes, and a daemon or client that has stalled."""

import json
import os
import shutil
import socket
import subprocess
import sys
from argparse import Namespace

import msgspec
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from shell_bridge import BridgeError
from shell_bridge.cli import control
from shell_bridge.protocol.address import Address
from shell_bridge.protocol.socket import MAX_UNREAD_BYTES
from tests.daemon.test_socket import dial, greeted
from tests.faults.scene import ALLOW, UNPRIVILEGED, wait_until_gone

CALL = [sys.executable, "-m", "shell_bridge", "call", "browser_read"]


def answers(agent):
    return agent.call("browser_read").error == "no_page"


def test_the_listener_that_inherited_a_dead_daemons_port_is_never_dialled(make_bridge):
    bridge = make_bridge()
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        stale = Address(f"ws://127.0.0.1:{stranger.getsockname()[1]}", "token", os.getpid(), 1)
        bridge.home.address_file.write_bytes(msgspec.json.encode(stale))
        bridge.home.lock_file.touch()
        assert "not running" in bridge.run("stop").stdout
        assert answers(bridge.agent())
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.accept()


def test_a_file_in_the_folders_place_is_named_and_kept(make_bridge):
    bridge = make_bridge()
    bridge.home.data.rmdir()
    bridge.home.data.write_text("mine")
    agent = bridge.agent()
    with pytest.raises(BridgeError, match=f"cannot use its folder {bridge.home.data}"):
        agent.call("browser_read")
    assert bridge.home.data.read_text() == "mine"
    bridge.home.data.unlink()
    assert answers(agent)


def test_an_unwritable_folder_is_named(make_bridge):
    bridge = make_bridge()
    bridge.home.data.chmod(0o500)
    result = subprocess.run([*UNPRIVILEGED, *CALL], env=bridge.environment, capture_output=True, text=True)
    bridge.home.data.chmod(0o700)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert f"cannot use its folder {bridge.home.data}: [Errno 13]" in result.stderr


def test_a_full_disk_at_the_start_is_named_and_leaves_no_half_file(make_bridge):
    bridge = make_bridge()
    command = ["prlimit", "--fsize=0", sys.executable, "-m", "shell_bridge", "serve"]
    result = subprocess.run(command, env=bridge.environment, capture_output=True, text=True, timeout=60)
    assert (result.returncode, "cannot use its folder" in result.stderr) == (1, True)
    assert not list(bridge.home.data.glob("*bridge.json*"))
    assert answers(bridge.agent())


def test_when_the_disk_fills_calls_go_on_and_the_settings_stay_whole(scene):
    scene = scene(settings=ALLOW).open()
    bridge = scene.bridge
    bridge.daemon.rlimit(psutil.RLIMIT_FSIZE, (8, psutil.RLIM_INFINITY))
    with greeted(bridge) as ask:
        assert "theme was not saved" in ask("settings.change", key="theme", value="dark")["message"]
        assert [path.read_text() for path in bridge.home.config.glob("*config.toml*")] == [ALLOW]
        scene.works_again()
        assert "The log cannot be written" in bridge.status().problems[0]

        bridge.daemon.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        assert ask("settings.change", key="theme", value="dark") is None
        assert bridge.status().problems == []


def test_a_daemon_whose_folder_was_deleted_leaves_its_successor_alone(make_bridge):
    bridge = make_bridge()
    assert answers(bridge.agent())
    old = bridge.daemon
    shutil.rmtree(bridge.home.data)
    assert answers(bridge.agent())
    new = bridge.daemon
    old.terminate()
    wait_until_gone([old])
    assert bridge.daemon == new != old


def test_a_client_that_stops_reading_delays_nobody_and_is_dropped(make_bridge):
    bridge = make_bridge()
    agent = bridge.agent()
    assert answers(agent)
    size, sent = 4 << 20, 0
    # With a full queue, the library reads no more. Each answer is as long as the id that it repeats.
    with dial(bridge, max_size=None, max_queue=1, ping_interval=None, close_timeout=0) as stalled:
        stalled.send("shell-bridge/1 raw/0.0.1")
        with pytest.raises(ConnectionClosed):
            while sent < 2 * MAX_UNREAD_BYTES:
                stalled.send(json.dumps({"jsonrpc": "2.0", "id": str(sent).ljust(size), "method": "any"}))
                sent += size
                assert answers(agent)
    assert sent > MAX_UNREAD_BYTES
    assert answers(agent)


def test_stop_ends_a_daemon_that_hangs(make_bridge, monkeypatch, capsys):
    bridge = make_bridge()
    assert answers(bridge.agent())
    daemon = bridge.daemon
    daemon.suspend()
    monkeypatch.setenv("SHELL_BRIDGE_HOME", str(bridge.home.data))
    monkeypatch.setattr(control, "POLITE_SECONDS", 0.2)
    control.run_stop(Namespace())
    assert capsys.readouterr().out == "Stopped.\n"
    wait_until_gone([daemon])


def test_a_daemon_started_by_hand_drops_the_keys_in_its_environment(make_bridge):
    bridge = make_bridge()
    command = [sys.executable, "-m", "shell_bridge", "serve"]
    environment = bridge.environment | {"DEEPSEEK_API_KEY": "canary", "QTWEBENGINE_DISABLE_SANDBOX": "canary"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as daemon:
        daemon.stdout.readline()
        inherited = bridge.daemon.environ()
        daemon.terminate()
    assert ("PATH" in inherited, "canary" in inherited.values()) == (True, False)
