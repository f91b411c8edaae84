"""The socket, as a client that holds the token meets it."""

import json
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from shell_bridge.protocol.address import read_address
from tests.rig.bridge import Bridge
from tests.rig.waiting import eventually


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    with closing(Bridge(tmp_path_factory.mktemp("socket")).start_on_scripted_clock()) as bridge:
        yield bridge


def dial(bridge, host="127.0.0.1", token=None, **options):
    address = read_address(bridge.home)
    port = urlsplit(address.url).port
    headers = {"Authorization": f"Bearer {token or address.token}"}
    return connect(
        f"ws://{host}:{port}",
        sock=socket.create_connection(("127.0.0.1", port)),
        additional_headers=headers,
        **options,
    )


@contextmanager
def greeted(bridge, line="shell-bridge/1 raw/0.0.1", name="Raw"):
    with dial(bridge) as connection:
        connection.send(line)
        connection.recv()

        def ask(method, **params):
            connection.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
            while "id" not in (frame := json.loads(connection.recv(60))):
                pass
            return frame.get("error") or frame["result"]

        ask("hello", key="k" * 32, name=name)
        ask.connection = connection
        yield ask


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"token": "wrong"}, 401),
        ({"token": "é"}, 401),
        ({"origin": "http://127.0.0.1"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "rebound.test"}, 403),
    ],
)
def test_pages_and_strangers_are_turned_away(bridge, options, status):
    with pytest.raises(InvalidStatus) as refusal:
        dial(bridge, **options)
    assert refusal.value.response.status_code == status


def test_only_one_loopback_port_listens_and_its_token_is_private(bridge):
    listening = [each.laddr for each in bridge.daemon.net_connections() if each.status == psutil.CONN_LISTEN]
    assert [f"ws://{host}:{port}" for host, port in listening] == [read_address(bridge.home).url]
    assert stat.S_IMODE(bridge.home.address_file.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("shell-bridge/2 raw/9.0", "shell-bridge/2 raw/9.0 cannot talk to shell-bridge/1 daemon/"),
        ("{}", "protocol line"),
    ],
)
def test_a_wrong_first_frame_is_refused_with_the_reason(bridge, line, reason):
    with dial(bridge) as connection:
        connection.send(line)
        assert connection.recv().startswith("shell-bridge/1 daemon/")
        with pytest.raises(ConnectionClosed) as closed:
            connection.recv()
    assert reason in closed.value.rcvd.reason


def test_bad_frames_get_errors_and_the_connection_goes_on(bridge):
    with greeted(bridge) as ask:
        for frame, code in [("{", -32700), ("[]", -32600), (b"\xff", -32700)]:
            ask.connection.send(frame)
            assert json.loads(ask.connection.recv())["error"]["code"] == code
        assert "`session`" in ask("tools.call", name="browser_read")["message"]
        assert ask("tools.call", name="browser_read", session={"id": "a"})["error"] == "no_page"


def test_no_socket_message_answers_a_prompt_or_loosens_a_setting(bridge):
    with greeted(bridge) as ask:
        for method in (
            "prompt.answer",
            "prompt.shown",
            "settings.answer",
            "tab.give",
            "tab.go",
            "dialog.answer",
        ):
            assert ask(method)["code"] == -32601
        for key, value in {
            "browserPolicy": "allow",
            "allowScripts": True,
            "keepLogins": True,
            "blockedSites": [],
            "allowedSites": [],
        }.items():
            assert ask("settings.change", key=key, value=value)["data"]["code"] == "forbidden"


def test_settings_apply_without_a_restart_but_a_loosening_waits(bridge):
    with greeted(bridge) as ask:
        bridge.home.settings_file.write_text('toolPrefix = "sb_"\nbrowserPolicy = "allow"')
        pushed = json.loads(ask.connection.recv(60))["params"]
        assert (pushed["toolPrefix"], pushed["browserPolicy"]) == ("sb_", "ask")
        assert "confirm it in the window" in bridge.status().problems[0]
    bridge.home.settings_file.write_text("oops = yes\n")
    eventually(lambda: "line 1" in str(bridge.status().problems))
    assert "config.toml is ignored" in bridge.agent().call("browser_read").text
    bridge.home.settings_file.unlink()
    eventually(lambda: not bridge.status().problems)


def test_status_flags_another_build_and_names_stay_text_in_the_log(bridge):
    with greeted(bridge, name="Raw\n2027 ERROR forged\x1b[31m") as ask:
        ask("report", problems=["one\n2027 ERROR forged"])
        shown = bridge.run("status").stdout
    assert shown.startswith("Browser bridge online · last heartbeat ")
    assert "raw/0.0.1" in next(line for line in shown.splitlines() if "another build" in line)
    assert "connected: shell-bridge/1 raw/0.0.1" in bridge.run("logs").stdout
    assert "\n2027 ERROR" not in bridge.log + shown


def test_the_log_rotates(bridge):
    with greeted(bridge) as ask:
        for batch in range(20):
            ask("report", problems=[f"{batch} {number} " + "x" * 4000 for number in range(32)])
    assert len(list(bridge.home.logs.glob("shell-bridge*.log"))) == 2


def test_clients_that_start_together_share_one_daemon(make_bridge):
    bridge = make_bridge()
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: bridge.run("call", "browser_read"), range(5)))
    assert all("No page is open" in reply.stdout for reply in replies), replies
    assert bridge.log.count("listening:") == 1
