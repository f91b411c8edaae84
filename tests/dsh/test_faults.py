"""DSH and the daemon, each killed under the other, and DSH's key on its way to nowhere."""

import json
import socket
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from shell_bridge.setup.dsh_checks import check_plugin
from tests.daemon.test_socket import greeted
from tests.faults.scene import BUTTON, CLICK, CLICK_WAIT_CLICK, family_of, wait_until_gone
from tests.rig.dsh import API_KEY, Dsh
from tests.rig.model import Use
from tests.rig.screen import Screen
from tests.rig.user import User
from tests.rig.waiting import eventually


@pytest.fixture(scope="module")
def user():
    with closing(Screen()) as screen:
        yield User(screen)


@pytest.fixture(scope="module")
def dsh(tmp_path_factory, model, user):
    """It starts beside the bridge.json of a daemon that was killed, whose port another program now has."""
    with (
        Dsh(tmp_path_factory.mktemp("faults"), model, environment={"DISPLAY": user.screen.display}) as dsh,
        socket.create_server(("127.0.0.1", 0)) as dsh.stranger,
    ):
        dsh.install()
        with subprocess.Popen([sys.executable, "-c", ""]) as dead:
            url = f"ws://127.0.0.1:{dsh.stranger.getsockname()[1]}"
        stale = {"url": url, "token": "token", "pid": dead.pid, "protocol": 1}
        dsh.bridge_home.address_file.write_text(json.dumps(stale))
        yield dsh.start()


def begin(dsh, model, site, name, actions):
    """Starts a turn, and returns once its prompt is up."""
    steps = Use("browser_navigate", url=site.page(BUTTON)), Use("browser_act", actions=actions)
    script, session = model.script(name, *steps), dsh.new_session()
    dsh.api.prompt(session, script.prompt)
    eventually(lambda: dsh.status()["prompts"], "the prompt")
    return script, session


def test_a_dead_daemons_port_is_never_dialled(dsh):
    eventually(lambda: "DSH" in [part["name"] for part in dsh.status()["parts"]], "DSH to connect")
    dsh.stranger.setblocking(False)
    with pytest.raises(BlockingIOError):
        dsh.stranger.accept()


def test_doctor_knows_this_builds_plugin_from_another(dsh):
    code = dsh.installed("client.js")
    with dsh.as_user():
        assert [each.verdict for each in check_plugin(dsh.bridge_home)] == ["ok"]
        aside = code.rename(code.with_suffix(".aside"))
        code.write_text("// older")
        [finding] = check_plugin(dsh.bridge_home)
        aside.replace(code)
    assert (finding.verdict, "another build" in finding.detail) == ("FAIL", True)


def test_dshs_key_reaches_no_process_reply_log_or_report(dsh, model, site, user):
    script, session = begin(dsh, model, site, "look for the key", [CLICK])
    user.answer("allow")
    assert dsh.wait_for_turn(session) == "completed"
    assert API_KEY in psutil.Process(dsh.process.pid).environ().values()

    with greeted(SimpleNamespace(home=dsh.bridge_home)) as ask:
        ask.connection.send('{"jsonrpc": "2.0", "method": "diagnostics.watch", "params": {"on": true}}')
        report = json.loads(ask.connection.recv(60))["params"]["report"]
    assert "browser_act" in report
    files = [path.read_text(errors="replace") for path in dsh.bridge_home.data.rglob("*") if path.is_file()]
    processes = [(each.environ(), each.cmdline()) for each in (dsh.daemon(), *dsh.daemon().children())]
    requests = [str(request.headers) for request in site.requests]
    assert API_KEY not in str([report, files, processes, requests, script.results, dsh.status()])


def test_a_daemon_killed_mid_action_fails_the_call_and_the_next_turn_is_asked_again(dsh, model, site, user):
    script, session = begin(dsh, model, site, "lose the daemon", CLICK_WAIT_CLICK)
    user.answer("always")
    site.heard()
    family = family_of(dsh.daemon())
    family[0].kill()
    assert dsh.wait_for_turn(session) == "completed"
    assert (script.results[1].is_error, "outcome is unknown" in script.results[1].text) == (True, True)
    wait_until_gone(family)

    again = model.script("try once more", Use("browser_navigate", url=site.page(BUTTON)))
    dsh.run_turn(session, again.prompt)
    assert again.results[-1].text.endswith("once the user allows it.")
    assert site.told == ["clicked"]


def test_a_killed_dsh_takes_its_calls_prompts_tabs_and_grants_along(dsh, model, site, user):
    """One session is at rest, one in mid-action and one at its prompt."""
    dsh.run_turn(dsh.new_session(), model.script("rest", Use("browser_navigate", url=site.page(""))).prompt)
    begin(dsh, model, site, "be mid-action", CLICK_WAIT_CLICK)
    user.answer("always")
    site.heard()
    begin(dsh, model, site, "be mid-prompt", [CLICK])
    daemon = dsh.daemon()
    dsh.kill()
    eventually(lambda: [dsh.status()[key] for key in ("tabs", "prompts", "grants")] == [0, 0, []])

    dsh.start()
    script, session = begin(dsh, model, site, "after the kill", [CLICK])
    user.answer("allow")
    assert (dsh.wait_for_turn(session), script.results[1].is_error) == ("completed", False)
    assert (site.heard(2), dsh.daemon()) == (["clicked"] * 2, daemon)
