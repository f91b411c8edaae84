"""The renderer, the window, the daemon and the screen, each lost at rest, mid-action and mid-prompt."""

import os
import subprocess
from contextlib import closing

import pytest

from shell_bridge import BridgeError
from tests.faults.scene import ALLOW, Scene, family_of, wait_until_gone
from tests.rig.bridge import Bridge
from tests.rig.user import User
from tests.rig.waiting import eventually

ERRORS = {"window": "window_failed", "daemon": "disconnected"}
# A server that is shutting down can outlast the window, which then looks closed by the user.
SCREEN_ERRORS = ("window_failed", "tab_closed")


class DoomedScreen:
    """Its number is far from those that servers pick, so that no other test's screen takes it over."""

    display = f":{10_000 + os.getpid() % 40_000}"

    def __init__(self):
        command = ["Xvfb", self.display, "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        self._server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self._server.stdout.readline(), "Xvfb did not start"

    def close(self):
        self._server.terminate()
        self._server.wait()
        self._server.stdout.close()


def error_of(call):
    try:
        return call.result(60).error
    except BridgeError as error:
        return error.code


def kill(victim, bridge):
    """Returns once all that depended on the victim has ended."""
    doomed = family_of(bridge.daemon if victim == "daemon" else bridge.window_process)
    if victim == "screen":
        bridge.screen.close()
    else:
        doomed[0].kill()
    wait_until_gone(doomed)
    if victim != "daemon":
        eventually(lambda: not bridge.status().tabs, "the daemon to notice")


@pytest.fixture(scope="module")
def sturdy(tmp_path_factory):
    with closing(Bridge(tmp_path_factory.mktemp("sturdy"), settings=ALLOW)) as bridge:
        yield bridge


@pytest.mark.parametrize("victim", ["window", "daemon"])
def test_a_kill_at_rest_or_mid_action_replays_nothing_and_the_next_call_works(sturdy, site, victim):
    scene = Scene(sturdy, site).open()
    kill(victim, sturdy)
    scene.works_again()

    call = scene.mid_action()
    kill(victim, sturdy)
    assert error_of(call) == ERRORS[victim]
    scene.works_again()
    assert site.told == ["clicked"]
    assert sturdy.status().offline is None
    sturdy.close_agents()


def test_a_killed_renderer_costs_only_its_page(scene):
    scene = scene(settings=ALLOW).open()
    window = scene.bridge.window_process
    scene.renderer().kill()
    assert error_of(scene.agent.begin("browser_read")) == "crashed"
    scene.works_again()

    call = scene.mid_action()
    scene.renderer().kill()
    assert error_of(call) == "crashed"
    scene.works_again()
    assert (scene.site.told, scene.bridge.window_process) == (["clicked"], window)


def test_a_kill_mid_prompt_runs_nothing_and_no_grant_outlives_its_process(scene, screen):
    scene, user = scene(screen), User(screen)
    bridge = scene.bridge
    for victim in ("window", "daemon"):
        call = scene.open().mid_prompt()
        kill(victim, bridge)
        assert error_of(call) == ERRORS[victim]

    for victim in ("window", "daemon"):
        scene.open()
        assert (bridge.status().prompts, bridge.status().grants) == (0, [])
        reading = scene.agent.begin("browser_read")
        user.answer("always")
        assert "Healthy" in reading.result(60).text
        kill(victim, bridge)
    assert "Healthy" not in scene.agent.navigate(scene.url)

    call = scene.mid_prompt()
    scene.renderer().kill()
    user.answer("allow")
    assert error_of(call) == "crashed"
    scene.works_again()
    assert scene.site.told == []


def test_without_its_screen_a_call_fails_and_the_next_goes_on_unseen(scene):
    with closing(DoomedScreen()) as screen:
        scene = scene(screen, ALLOW).open()
        call = scene.mid_action()
        kill("screen", scene.bridge)
    assert error_of(call) in SCREEN_ERRORS
    scene.works_again()
    assert scene.site.told == ["clicked"]


def test_a_prompt_goes_with_its_screen_and_comes_back_with_it(scene):
    with closing(DoomedScreen()) as screen:
        scene = scene(screen).open()
        call = scene.mid_prompt()
        kill("screen", scene.bridge)
    assert error_of(call) in SCREEN_ERRORS
    assert error_of(scene.open().agent.begin("browser_read")) == "no_screen"
    with closing(DoomedScreen()):
        scene.open().mid_prompt().cancel()
    assert scene.site.told == []


def test_stop_fails_the_call_in_flight_and_leaves_no_process(sturdy, site):
    call = Scene(sturdy, site).open().mid_action()
    family = family_of(sturdy.daemon)
    assert sturdy.run("stop").stdout == "Stopped.\n"
    wait_until_gone(family)
    assert error_of(call) in ("tab_closed", "disconnected")
    assert not sturdy.home.address_file.exists()


def test_stored_logins_and_settings_survive_a_killed_daemon(scene):
    settings = f"{ALLOW}\nkeepLogins = true"
    scene = scene(settings=settings)
    login = scene.site.page("Welcome", headers={"set-cookie": "user=ada; Max-Age=3600"})
    scene.agent.navigate(login)
    kill("daemon", scene.bridge)
    scene.works_again()
    assert scene.site.requests[-1].headers["cookie"] == "user=ada"
    assert scene.bridge.home.settings_file.read_text() == settings
