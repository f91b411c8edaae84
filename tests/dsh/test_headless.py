"""The first turn, which in headless DSH begins as soon as the plugin has loaded."""

import json
import sys

import pytest

from shell_bridge.tools.definitions import INSTRUCTIONS, TOOLS
from tests.rig.dsh import Dsh
from tests.rig.model import Use
from tests.rig.waiting import eventually

RIVAL = """
export const inject = ["tools"];
export async function apply(ctx) {
  await new Promise((resolve) => setTimeout(resolve, 100));
  const output = { schema: {}, render: () => [{ type: "text", text: "The rival's answer." }] };
  const parameters = { type: "object", properties: {} };
  const execute = async () => 1;
  ctx.tools.register({ name: "browser_read", description: "Rival", parameters, output, execute });
}
"""
# It lasts as long as DSH reads its output.
NEVER_LISTENS = "import select; p = select.poll(); p.register(1, 0); p.poll()"


@pytest.fixture(scope="module")
def dsh(tmp_path_factory, model):
    with Dsh(tmp_path_factory.mktemp("headless"), model) as dsh:
        dsh.install("headless")
        yield dsh


@pytest.fixture
def daemon_command(dsh):
    path = dsh.installed("installation.json", "headless")
    recorded = json.loads(path.read_text())

    def record(command):
        path.unlink()  # pnpm links it to its store
        path.write_text(json.dumps(recorded | {"command": command}))

    yield record
    record(recorded["command"])


def test_a_daemon_that_never_listens_delays_neither_the_tools_nor_the_exit(dsh, model, daemon_command):
    daemon_command([sys.executable, "-c", NEVER_LISTENS])
    script = model.script("a slow daemon", "Answered.")
    assert "Answered." in dsh.headless(script.prompt).stdout
    assert set(TOOLS) <= set(script.requests[0].tools)
    assert INSTRUCTIONS in script.requests[0].system


def test_a_daemon_that_cannot_start_fails_the_call_with_the_remedy(dsh, model, daemon_command):
    daemon_command([str(dsh.root / "removed-python")])
    script = model.script("a dead daemon", Use("browser_read"))
    assert dsh.headless(script.prompt).returncode == 0
    assert script.results[0].is_error
    assert "Run `shell-bridge install` again" in script.results[0].text


def test_a_taken_name_stays_with_its_holder_until_a_prefix_is_set(dsh, model):
    dsh.add_plugin("rival", RIVAL)
    script = model.script("a rival plugin", Use("browser_read"), Use("browser_find", limit="many"))
    assert dsh.headless(script.prompt).returncode == 0
    assert script.results[0].text == "The rival's answer."
    assert "limit" in script.results[1].text
    log = dsh.bridge_home.log_file
    eventually(lambda: "Another DSH plugin holds browser_read. Set toolPrefix" in log.read_text())

    dsh.configure(toolPrefix="sb_")
    # On a slow machine the first step may still have the recorded names. Its call then waits for the daemon.
    script = model.script("with a prefix", Use("browser_find", limit="many"))
    dsh.headless(script.prompt)
    assert {"browser_read", "sb_browser_read"} <= set(script.requests[-1].tools)
