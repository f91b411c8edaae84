"""Both halves in the real DSH, with probe features bundled in, against a stand-in for the daemon."""

import base64
import io
import json
import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest
from PIL import Image as Picture
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from shell_bridge.base.errors import BridgeError
from shell_bridge.protocol.line import line_for
from shell_bridge.protocol.messages import Image, Result
from shell_bridge.settings.schema import Features
from tests.dsh.stand_in import StandIn
from tests.rig.dsh import Dsh
from tests.rig.model import Use
from tests.rig.waiting import eventually

ROOT = Path(__file__).parents[2]
CORE_FEATURES = {"tools", "diagnostics", "page-link", "link", "badge", "cards", "plugin-page"}


def bundle_with_probes(root):
    def other_features(folder, names):
        return set(names) - CORE_FEATURES if Path(folder).name == "features" else ()

    source = shutil.copytree(ROOT / "native/dsh-plugin", root / "native/dsh-plugin", ignore=other_features)
    for shared in ("node_modules", "shell_bridge"):
        (root / shared).symlink_to(ROOT / shared)
    for half in ("host", "client"):
        shutil.copytree(Path(__file__).parent / "probe" / half, source / half / "features/probe")
        (source / half / "features/unloadable").mkdir()
        (source / half / "features/unloadable/index.ts").write_text(
            f"throw Error('bad {half}'); export default []"
        )
    script = "(await import(process.argv[1])).default({ root: process.cwd(), out: process.cwd() })"
    bundler = (ROOT / "packaging/bundles/dsh-plugin.mjs").as_uri()
    subprocess.run(["node", "--input-type=module", "--eval", script, bundler], cwd=root, check=True)
    return root / "dsh-plugin"


@pytest.fixture(scope="module")
def rig(tmp_path_factory, model):
    with Dsh(tmp_path_factory.mktemp("dsh"), model) as dsh, closing(StandIn(dsh.bridge_home)) as daemon:
        with mock.patch(
            "shell_bridge.dsh.package.PLUGIN", bundle_with_probes(tmp_path_factory.mktemp("build"))
        ):
            dsh.install()
        yield dsh.start(), daemon
        dsh.stop()


@pytest.fixture(scope="module")
def dsh(rig):
    return rig[0]


@pytest.fixture
def daemon(rig):
    rig[1].result = Result("Fine.")
    return rig[1]


def ask(ui, method, **params):
    call = "([method, params]) => probe.bridge.request(method, params).catch((error) => error.code)"
    return ui.page.evaluate(call, [method, params])


def test_a_call_carries_its_session_workspace_and_arguments(dsh, daemon, model):
    script = model.script("find the button", Use("browser_find", query="发送", limit=3.0))
    session = dsh.new_session()
    dsh.api.call("session/rename", sessionId=session, title="Checkout")
    assert dsh.run_turn(session, script.prompt) == "completed"
    call = daemon.calls[-1]
    assert (call.name, json.loads(bytes(call.arguments))) == ("browser_find", {"query": "发送", "limit": 3})
    assert (call.session.id, call.session.label, call.session.parent) == (session, "Checkout", None)
    assert (call.session.workspace, call.patience_seconds) == (str(dsh.workspace), 600)
    assert call.call_id in script.requests[-1].text
    assert (script.results[0].text, script.results[0].is_error) == ("Fine.", False)
    assert daemon.their_line == line_for("dsh-host")


def test_a_failure_reaches_the_model_as_an_error(dsh, daemon, model):
    daemon.result = Result("Step 1 failed.", "not_found")
    script = model.script("fail a step", Use("browser_read"))
    dsh.run_turn(dsh.new_session(), script.prompt)
    assert (script.results[0].text, script.results[0].is_error) == ("Error: Step 1 failed.", True)


def test_images_go_only_to_a_model_that_takes_them(dsh, daemon, model):
    Picture.new("RGB", (40, 30), "teal").save(png := io.BytesIO(), "PNG")
    daemon.result = Result(
        "A screenshot.", image=Image("image/png", base64.b64encode(png.getvalue()).decode())
    )
    script = model.script("take a screenshot", Use("browser_read", view="screenshot"))
    session = dsh.new_session()
    dsh.run_turn(session, script.prompt)
    assert daemon.calls[-1].takes_images
    assert len(script.results[0].images) == 1

    daemon.result = Result("No image.")
    dsh.api.call(
        "session/selectModel", sessionId=session, provider="deepseek-official", model="deepseek-v4-pro"
    )
    dsh.run_turn(session, script.prompt)
    assert not daemon.calls[-1].takes_images


def test_a_subagent_names_its_parent_and_its_session_ends_with_it(dsh, daemon, model):
    child = model.script("the child's errand", Use("browser_read"))
    model.script("delegate it", Use("subagent", description="Errand", prompt=child.prompt))
    session = dsh.new_session()
    dsh.run_turn(session, "delegate it")
    call = eventually(lambda: [call for call in daemon.calls if call.session.parent == session])[0]
    assert call.session.id != session
    eventually(lambda: call.session.id in daemon.ended)
    assert session not in daemon.ended


def test_the_card_shows_the_wait_across_a_reload_and_stop_cancels_the_call(ui, daemon, model):
    daemon.result = None
    actions = [{"type": "fill", "selector": "e3", "text": "hunter2"}, {"type": "press", "key": "Enter"}]
    ui.send(model.script("log in", Use("browser_act", actions=actions)).prompt)
    card = ui.page.locator(".sb-card")
    expect(card).to_contain_text("Waiting for your answer in the sidebar window")
    expect(card).to_contain_text("fill e3 → press Enter")
    expect(card).not_to_contain_text("hunter2")
    ui.page.reload()
    expect(card.get_by_role("status")).to_be_visible()
    expect(ui.badge).to_contain_text("Waiting for you")
    ui.stop_turn()
    eventually(lambda: daemon.calls[-1].call_id in daemon.cancelled)
    ui.wait_until_online()
    expect(card.get_by_role("status")).to_have_count(0)


def test_cards_survive_any_arguments_and_keep_text_as_text(ui, daemon, model):
    daemon.result = Result("<img src=x>")
    odd = [Use("browser_act", actions=[None, 3, {"type": {}}]), Use("browser_navigate", url=["<b>"])]
    ui.run_turn(model.script("odd arguments", odd).prompt)
    expect(ui.page.locator(".sb-card")).to_have_count(2)
    assert not [problem for problem in daemon.report.problems if "cards" in problem]


def test_a_cards_summary_names_the_default_mode_or_the_error(ui, daemon, model):
    summary = ui.page.locator(".sb-card-summary").last
    daemon.result = Result("Shown.")
    ui.run_turn(model.script("show it", Use("sidebar_reveal")).prompt)
    expect(summary).to_have_text("changes")
    daemon.result = Result("Note: The page moved.\nNothing matches.\nRead the page.", "not_found")
    ui.run_turn(model.script("find it", Use("browser_find", query="it")).prompt, 2)
    expect(summary).to_have_text("Nothing matches.")


def test_a_call_in_flight_fails_when_the_link_drops_and_is_not_replayed(dsh, daemon, model):
    daemon.result = None
    before = len(daemon.calls)
    script = model.script("lose the link", Use("browser_read"), Use("browser_find", query="next"))
    dsh.api.prompt(session := dsh.new_session(), script.prompt)
    eventually(lambda: len(daemon.calls) > before)
    daemon.result = Result("Back.")
    daemon.hang_up()
    dsh.wait_for_turn(session)
    assert script.results[0].is_error and "outcome is unknown" in script.results[0].text
    assert script.results[1].text == "Back."
    assert [call.name for call in daemon.calls[before:]] == ["browser_read", "browser_find"]


def test_a_page_calls_the_daemon_under_its_own_identity(ui, daemon):
    me = ask(ui, "probe.whoAmI")
    assert ask(ui, "probe.echo", page="another", text="你好") == {"page": me, "text": "你好"}
    assert (
        ui.page.evaluate("probe.bridge.request('probe.echo', { text: '😀'.slice(0, 1) })")["text"] == "\ufffd"
    )
    assert ask(ui, "probe.nothing") == "unknown_method"


def test_a_page_can_cancel_its_call_to_the_daemon(ui, daemon):
    cancel = """async () => {
      const stop = new AbortController();
      const hanging = probe.bridge.request("probe.hang", {}, stop.signal).catch((error) => error.name);
      await probe.bridge.request("probe.echo");
      stop.abort();
      return hanging;
    }"""
    assert ui.page.evaluate(cancel) == "AbortError"
    me = ask(ui, "probe.whoAmI")
    eventually(lambda: me in daemon.cancelled)


@pytest.mark.parametrize("method", ["tools.call", "hello", "session.end", "pages", "report"])
def test_a_page_cannot_speak_as_the_host_half(shared_page, method):
    assert ask(shared_page, method) == "forbidden"


def test_the_daemon_reaches_one_page_or_all_and_hears_when_one_goes(ui, daemon, dsh, model, open_page):
    ui.run_turn("Hello")
    other = open_page(dsh)
    elsewhere = other.new_session()
    first, second = ask(ui, "probe.whoAmI"), ask(other, "probe.whoAmI")
    eventually(lambda: (daemon.pages.showing(ui.session), daemon.pages.showing(elsewhere)) == (first, second))
    daemon.run(lambda: daemon.pages.notify(None, "probe.hear", {"to": "all"}))
    assert daemon.run(lambda: daemon.pages.request(second, "probe.hear", {"to": "one"}, int)) == 2
    ui.page.wait_for_function("probe.heard.length")
    assert ui.page.evaluate("probe.heard") == [{"to": "all"}]

    other.page.evaluate("probe.bridge.request('probe.hang'); probe.bridge.request('probe.echo')")
    other.page.close()
    eventually(lambda: second in daemon.closed_pages and second in daemon.cancelled)
    with pytest.raises(BridgeError, match="closed or reloaded"):
        daemon.run(lambda: daemon.pages.request(second, "probe.hear", {}, int))


def test_features_follow_their_switch_in_both_halves(shared_page, daemon):
    page = shared_page.page
    expect(page.locator("#switched")).to_have_count(1)
    daemon.set(features=Features(board=False))
    expect(page.locator("#switched")).to_have_count(0)
    page.wait_for_function("probe.bridge.topic('probe').get() === undefined")
    with pytest.raises(BridgeError, match="may be off"):
        daemon.ask("probe.double", number=2)
    daemon.set()
    page.wait_for_function("probe.bridge.topic('probe').get() === 'published'")
    expect(page.locator("#switched")).to_have_count(1)
    assert daemon.ask("probe.double", number=2) == 4


def test_a_new_prefix_renames_tools_and_their_mentions(dsh, daemon, model):
    daemon.set(tool_prefix="sb_")
    daemon.ask("probe.double", number=0)
    script = model.script("use the prefix", Use("sb_browser_read"))
    dsh.run_turn(dsh.new_session(), script.prompt)
    daemon.set()
    request = script.requests[0]
    assert "sb_browser_read" in request.tools and "browser_read" not in request.tools
    assert "call sb_browser_navigate, then sb_browser_act" in request.system
    assert daemon.calls[-1].name == "browser_read"


def test_broken_features_fail_alone_and_diagnostics_says_why(ui, daemon):
    expect(ui.page.locator("#fallback")).to_have_count(1)
    expected = [
        "unloadable feature is off: bad host",
        "unloadable feature is off: bad client",
        "needy feature is off: this DSH has no time machine",
        "clumsy feature failed (RangeError)",
        "broken view feature failed (SyntaxError)",
    ]
    eventually(lambda: all(each in str(daemon.report.problems) for each in expected))
    assert "what the user typed" not in str(daemon.report.problems)
    assert daemon.report.parts == [line_for("dsh-client")]


def test_a_missing_service_is_named_once_dsh_has_had_time_to_start(ui, daemon):
    ui.page.clock.install()
    ui.reload()
    ui.page.clock.fast_forward("00:11")
    eventually(
        lambda: "unserved feature is off: this DSH has no timeMachine service" in str(daemon.report.problems)
    )


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("shell-bridge/1 daemon/0.0.1", "The daemon is stale. Run `shell-bridge stop`"),
        ("shell-bridge/1 daemon/99.0.0", "Both halves of the plugin are stale. Run `shell-bridge install`"),
        ("shell-bridge/2 daemon/99.0.0", "daemon/99.0.0 cannot talk to shell-bridge/1 dsh-host/"),
    ],
)
def test_a_stale_part_is_named_with_what_to_restart(shared_page, dsh, model, daemon, line, remedy):
    panel = shared_page.open_plugin_page()
    daemon.line = line
    daemon.hang_up()
    expect(panel).to_contain_text(remedy)
    expect(shared_page.badge).not_to_have_attribute("data-state", "online")
    daemon.line = line_for("daemon")
    daemon.hang_up()
    dsh.run_turn(dsh.new_session(), model.script("reconnect now", Use("browser_read")).prompt)
    shared_page.wait_until_online()


def page_socket(dsh, **headers):
    return connect(
        dsh.api.origin.replace("http", "ws") + "/api/shell-bridge.ws", additional_headers=headers, proxy=None
    )


def test_the_page_link_needs_dshs_cookie_and_origin(dsh):
    with pytest.raises(InvalidStatus, match="401"):
        page_socket(dsh)
    with pytest.raises(InvalidStatus, match="403"):
        page_socket(dsh, Cookie=dsh.api.cookie, Origin="http://elsewhere.test")


def test_the_page_link_refuses_another_protocol_and_outlives_junk(dsh):
    with (
        page_socket(dsh, Cookie=dsh.api.cookie) as socket,
        pytest.raises(ConnectionClosed, match="restart DSH"),
    ):
        socket.send("shell-bridge/2 dsh-client/2.0.0")
        socket.recv()
    with page_socket(dsh, Cookie=dsh.api.cookie) as socket:
        socket.send(line_for("dsh-client"))
        assert socket.recv() == line_for("dsh-host")
        for junk in (
            "{",
            "null",
            "[]",
            '{"id": 5}',
            '{"method": "$/cancel"}',
            '{"method": "page.state", "params": 1}',
        ):
            socket.send(junk)
        socket.send(json.dumps({"jsonrpc": "2.0", "id": "last", "method": "probe.whoAmI"}))
        assert next(frame for frame in map(json.loads, socket) if frame.get("id") == "last")["result"]
