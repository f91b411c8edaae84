"""What neither a page nor an agent can get from the window."""

import json
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.rig.waiting import eventually


@pytest.fixture
def granted(bridge, user, site):
    """`granted(html)` gives a new agent that is allowed to use this page."""

    def granted(html, **options):
        agent = bridge.agent()
        agent.navigate(site.page(html, **options))
        reading = agent.begin("browser_read")
        user.answer("allow")
        assert reading.result(60).error is None
        return agent

    return granted


def processes(bridge):
    return [bridge.window_process, *bridge.window_process.children(recursive=True)]


def test_nothing_of_the_page_gets_out_before_a_grant(bridge, agent, user, site):
    page = site.page(
        "<title>canary</title><script>console.error('canary'); alert('canary')</script>", "/canary"
    )
    url = site.route("/start", lambda request: request.reply("", status=302, headers={"location": page}))
    replies = [agent.call("browser_navigate", url=url).text]
    hasty = agent.with_options(patience_seconds=0.1)
    replies += [hasty.call("browser_read", view=view).text for view in ("page", "console", "screenshot")]
    user.wait_for_question()
    assert "canary" not in "".join([*replies, bridge.log, bridge.run("status", "--json").stdout])


def test_an_agents_keys_reach_neither_shortcuts_nor_the_clipboard(granted, bridge, user, site):
    driver = granted("<textarea oninput='tell(value)'>page text</textarea>")
    for selection in ("clipboard", "primary"):
        user.copy("the user's", selection)
    waiting = bridge.agent()
    waiting.navigate(site.page("Private"))
    reading = waiting.begin("browser_read")
    user.wait_for_question()
    user.focus()

    driver.do("click", "textarea", button="middle")  # pastes the primary selection, for a person
    for key in ("Alt+1", "Alt+2", "Control+w", "Control+t", "Control+a"):
        driver.do("press", "textarea", key=key)
    for key in ("Control+c", "Control+x", "Control+v", "Shift+Insert", "Control+Shift+v"):
        assert driver.refused("press", "textarea", key=key).error == "clipboard"
    assert "the user's" not in driver.read()
    assert user.clipboard == "the user's"

    user.answer("deny")
    assert reading.result(60).error == "denied"
    assert bridge.status().tabs == 1


def test_a_page_gets_no_bridge_device_clipboard_or_file(granted, site, tmp_path):
    (file := tmp_path / "private.js").write_text("tell('ran')")
    agent = granted(f"""<button>Try</button><script>
        const loads = tag => new Promise((onload, onerror) =>
            document.body.append(Object.assign(document.createElement(tag), {{ src: "{file.as_uri()}", onload, onerror }})));
        const permitted = async name => {{ if ((await navigator.permissions.query({{ name }})).state != "granted") throw 0 }};
        const tries = {{
            camera: () => navigator.mediaDevices.getUserMedia({{ video: true }}),
            microphone: () => navigator.mediaDevices.getUserMedia({{ audio: true }}),
            cameraPermission: () => permitted("camera"),
            location: () => new Promise((yes, no) => navigator.geolocation.getCurrentPosition(yes, e => e.code == 1 ? no() : yes())),
            clipboard: () => navigator.clipboard.readText(),
            fetch: () => fetch("{file.as_uri()}"),
            script: () => loads("script"),
            bridge: async () => {{ if (!["pywebview", "qt", "receive", "DevToolsHost"].some(name => name in window)) throw 0 }},
        }};
        document.querySelector("button").onclick = async () => tell(Object.fromEntries(await Promise.all(
            Object.entries(tries).map(async ([name, run]) => [name, await run().then(() => "got it", () => "refused")]))));
    </script>""")  # noqa: E501
    agent.do("click", "button")
    [outcomes] = site.heard()
    assert set(outcomes.values()) == {"refused"}, outcomes


def test_sessions_share_no_logins_and_an_ended_one_leaves_no_process(granted, bridge, site):
    whoami = site.route("/whoami", lambda request: request.reply(f"You are {request.headers['cookie']}"))
    first = granted("", headers={"set-cookie": "login=ada; max-age=999"})
    second = granted("")
    assert "You are login=ada" in first.navigate(whoami)
    assert "You are None" in second.navigate(whoami)
    assert not list(bridge.home.data.glob("profile*"))
    running = len(processes(bridge))
    bridge.close_agents()
    eventually(lambda: len(processes(bridge)) <= running - 2, "both renderers to end")


def test_the_window_listens_on_no_port(bridge, agent, site):
    agent.navigate(site.page(""))
    for process in processes(bridge):
        with suppress(psutil.NoSuchProcess):
            assert [each for each in process.net_connections() if each.status == psutil.CONN_LISTEN] == []


# Starts the engine as on Arch, where pywebview switches the sandbox off, and as an ordinary user.
_ENGINE_FLAGS = """
import json, os, sys
from PySide6.QtCore import QSysInfo
QSysInfo.productType = staticmethod(lambda: "arch")
import webview, webview.platforms.qt
assert "--no-sandbox" in os.environ["QTWEBENGINE_CHROMIUM_FLAGS"]
from shell_bridge.window import engine
os.geteuid = lambda: 1000
os.environ["QTWEBENGINE_DISABLE_SANDBOX"] = "1"
profile = engine.start_engine()
print(json.dumps(os.environ["QTWEBENGINE_CHROMIUM_FLAGS"].split()), flush=True)
os._exit(0)
"""


def test_pywebviews_flags_do_not_reach_the_engine(bridge, agent, site):
    agent.navigate(site.page(""))
    command_lines = ""
    for process in processes(bridge):
        with suppress(psutil.Error):
            command_lines += " ".join(process.cmdline())
    assert "--use-fake-ui-for-media-stream" not in command_lines

    run = subprocess.run(
        [sys.executable, "-c", _ENGINE_FLAGS], env=bridge.environment, capture_output=True, timeout=60
    )
    flags = json.loads(run.stdout)
    assert "--site-per-process" in flags and "--no-sandbox" not in flags
