"""The plugin with the real daemon: starting it, losing it, and the plugin page."""

import os
import re
import subprocess
import sys
import tomllib

from playwright.sync_api import expect

from shell_bridge.protocol.line import line_for
from shell_bridge.settings.schema import Settings
from tests.rig.dsh import API_KEY
from tests.rig.model import Use
from tests.rig.waiting import eventually


def test_the_daemon_starts_detached_at_home_without_dshs_key(dsh):
    daemon = eventually(dsh.daemon)
    assert API_KEY not in str(daemon.environ())
    assert not [name for name in daemon.environ() if name.startswith(("DSH_", "DEEPSEEK_", "NODE_OPTIONS"))]
    assert daemon.cwd() == dsh.environment["HOME"]
    assert os.getsid(daemon.pid) == daemon.pid


def test_the_plugin_page_shows_the_line_the_parts_and_the_live_log(shared_page, dsh, model):
    panel = shared_page.open_plugin_page()
    expect(panel).to_contain_text(re.compile(r"Browser bridge online · last heartbeat \d+ s ago"))
    lines = [line_for(part) for part in ("dsh-client", "dsh-host", "daemon")]
    expect(panel.locator("dd")).to_have_text(lines)
    assert set(lines) <= {part["line"] for part in dsh.status()["parts"]}

    dsh.run_turn(dsh.new_session(), model.script("leave a log line", Use("browser_find", limit="x")).prompt)
    panel.get_by_role("searchbox").fill("BROWSER_FIND")
    expect(panel.get_by_role("log")).to_contain_text("browser_find")
    expect(panel.get_by_role("log")).not_to_contain_text("connected")
    expect(panel.get_by_role("alert")).to_have_count(0)


def test_each_feature_has_a_switch_that_is_saved(shared_page, dsh):
    panel = shared_page.open_plugin_page()
    keys = Settings().as_table()["features"]
    expect(panel.get_by_role("switch")).to_have_count(len(keys))
    assert not set(keys) & set(panel.locator("label").all_inner_texts()), "a switch has no label"
    switch = panel.get_by_role("switch", name="Delete a message")
    for on in (False, True):
        switch.click()
        expect(switch).to_be_checked(checked=on)
        assert tomllib.loads(dsh.bridge_home.settings_file.read_text())["features"]["deleteMessage"] is on


def test_the_plugin_speaks_chinese_when_dsh_does(dsh, open_page):
    ui = open_page(dsh, locale="zh-CN")
    expect(ui.badge).to_contain_text("在线")
    expect(ui.open_plugin_page()).to_contain_text("浏览器桥接在线")


def test_a_killed_daemon_is_replaced(shared_page, dsh):
    killed = eventually(dsh.daemon)
    killed.kill()
    eventually(lambda: dsh.daemon() not in (None, killed))
    shared_page.wait_until_online()


def test_after_stop_only_a_call_the_user_or_another_client_brings_it_back(shared_page, dsh, model):
    def stop():
        shared_page.wait_until_online()
        dsh.cli("stop")
        expect(shared_page.badge).to_contain_text("Stopped")
        eventually(lambda: dsh.daemon() is None)

    stop()
    shared_page.page.reload()
    panel = shared_page.open_plugin_page()
    dsh.run_turn(dsh.new_session(), "A turn that calls no tool")
    expect(panel).to_contain_text("Browser bridge stopped")
    assert dsh.daemon() is None
    panel.get_by_role("button", name="Start").click()

    stop()
    script = model.script("wake the daemon", Use("browser_find", limit="many"))
    dsh.run_turn(dsh.new_session(), script.prompt)
    assert "limit" in script.results[0].text

    stop()
    command = [sys.executable, "-m", "shell_bridge", "serve"]
    with subprocess.Popen(command, env=dsh.bridge_home.environment, stdout=subprocess.DEVNULL) as other:
        try:
            shared_page.wait_until_online()
            assert dsh.daemon().pid == other.pid
        finally:
            other.kill()
    eventually(dsh.daemon)


def test_an_open_page_reconnects_when_dsh_restarts(shared_page, dsh):
    # After a restart, DSH's own hot reload blanks its page, with or without the plugin.
    shared_page.page.route("**/plugins/events", lambda route: route.abort())
    dsh.stop()
    expect(shared_page.badge).to_have_attribute("data-state", "hostLost")
    dsh.start()
    shared_page.wait_until_online()
