"""Each stated limit is refused with its name, and the daemon goes on."""

import json
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import CloseCode

from shell_bridge.daemon.server import MAX_CONNECTIONS
from shell_bridge.protocol.peer import MAX_CALLS_IN_FLIGHT
from shell_bridge.protocol.socket import MAX_FRAME_BYTES
from shell_bridge.sidebar.state import MAX_SESSIONS, MAX_TABS
from shell_bridge.tools.decoding import MAX_ARGUMENT_BYTES
from shell_bridge.tools.definitions import MAX_ACTIONS
from shell_bridge.window.downloads import MAX_BYTES_PER_TAB, MAX_FILES_PER_TAB
from tests.daemon.test_socket import dial, greeted
from tests.faults.scene import ALLOW
from tests.rig.bridge import Bridge
from tests.rig.waiting import eventually


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with closing(Bridge(tmp_path_factory.mktemp("limits"), settings=ALLOW)) as bridge:
        bridge.agent().call("browser_read")
        yield bridge


@pytest.fixture
def bridge(shared):
    shared.close_agents()
    yield shared
    assert shared.agent().call("browser_read").error == "no_page"
    assert "fault:" not in shared.log


def request(number, tool, arguments, session="a"):
    params = f'{{"name": "{tool}", "session": {{"id": "{session}"}}, "arguments": {arguments}}}'
    return f'{{"jsonrpc": "2.0", "id": {number}, "method": "tools.call", "params": {params}}}'


def test_a_frame_is_refused_by_its_header(bridge):
    with greeted(bridge) as ask:
        ask.connection.socket.sendall(b"\x81\xff" + (MAX_FRAME_BYTES + 1).to_bytes(8) + bytes(4))
        with pytest.raises(ConnectionClosed) as closed:
            ask.connection.recv(60)
    assert closed.value.rcvd.code == CloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize("depth", [50, 700, 985, 1_000_000])
def test_nested_arguments_get_an_answer_at_any_depth(bridge, depth):
    with greeted(bridge) as ask:
        ask.connection.send(request(7, "browser_act", f'{{"actions": {"[" * depth}{"]" * depth}}}'))
        answer = json.loads(ask.connection.recv(60))
    code = answer["error"]["data"]["code"] if "error" in answer else answer["result"]["error"]
    assert (answer["id"], code in ("invalid_arguments", "invalid_params", "parse_error")) == (7, True)


def test_arguments_and_actions(bridge):
    agent = bridge.agent()
    assert agent.call("browser_find", query="x" * MAX_ARGUMENT_BYTES).error == "limit"
    refusal = agent.call("browser_act", actions=[{"type": "wait"}] * (MAX_ACTIONS + 1))
    assert f"1 to {MAX_ACTIONS} actions" in refusal.text


def test_calls_in_flight(bridge, site):
    never = json.dumps({"url": site.route("/never", lambda _: site.closing.wait())})
    with greeted(bridge) as ask:
        for number in range(MAX_CALLS_IN_FLIGHT + 1):
            ask.connection.send(request(number, "browser_navigate", never))
        answer = json.loads(ask.connection.recv(60))
    assert (answer["id"], answer["error"]["data"]["code"]) == (MAX_CALLS_IN_FLIGHT, "limit")


def test_connections(bridge):
    with ExitStack() as connections, pytest.raises(InvalidStatus) as refusal:
        for _ in range(MAX_CONNECTIONS + 1):
            connections.enter_context(dial(bridge))
    assert f"{MAX_CONNECTIONS} clients" in refusal.value.response.body.decode()


def test_sessions_without_a_tab_make_room_for_new_ones(bridge, site):
    agent = bridge.agent()
    agent.navigate(site.page("<h1>Kept</h1>"))
    for number in range(MAX_SESSIONS + 10):
        assert agent.with_options(session=f"s{number}").call("browser_read").error == "no_page"
    assert "Kept" in agent.read()


def test_the_size_and_number_of_downloads(bridge, site):
    def huge(request):
        attachment = {"content-disposition": "attachment", "content-length": MAX_BYTES_PER_TAB + 1}
        request.reply(bytes(4096), kind="application/zip", headers=attachment)
        site.closing.wait()

    agent = bridge.agent()
    assert "2 GB at most" in agent.call("browser_navigate", url=site.route("/huge", huge)).text
    small = site.file("/small", "x", headers={"content-disposition": "attachment"})
    for _ in range(MAX_FILES_PER_TAB):
        assert "Saved as" in agent.navigate(small)
    assert f"{MAX_FILES_PER_TAB} files at most" in agent.call("browser_navigate", url=small).text
    assert len(list(bridge.home.downloads.iterdir())) == MAX_FILES_PER_TAB


def test_tabs(bridge, site):
    eventually(lambda: not bridge.status().tabs, "earlier tabs to close")
    agent = bridge.agent()
    never = site.route("/never", lambda _: site.closing.wait())
    for number in range(MAX_TABS):
        agent.with_options(session=f"s{number}").begin("browser_navigate", url=never)
    eventually(lambda: bridge.status().tabs == MAX_TABS, "the tabs")
    refusal = agent.call("browser_navigate", url=never)
    assert (refusal.error, f"{MAX_TABS} tabs" in refusal.text) == ("limit", True)
