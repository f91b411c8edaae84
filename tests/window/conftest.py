"""A module shares one daemon and window. Its `SETTINGS`, if it has any, are their config.toml."""

import subprocess
from contextlib import closing

import pytest

from tests.rig.bridge import Bridge
from tests.rig.screen import Screen
from tests.rig.user import User
from tests.rig.waiting import eventually


@pytest.fixture(scope="module")
def screen():
    with closing(Screen()) as screen:
        yield screen


@pytest.fixture(scope="module")
def shared_bridge(request, screen, tmp_path_factory):
    settings = getattr(request.module, "SETTINGS", "")
    with closing(Bridge(tmp_path_factory.mktemp("window"), screen, settings)) as bridge:
        yield bridge.start_on_scripted_clock()


@pytest.fixture
def user(screen):
    return User(screen)


@pytest.fixture
def bridge(shared_bridge, user):
    yield shared_bridge
    shared_bridge.close_agents()
    eventually(lambda: not (user.windows() and (user.question() or user.sees_grant())), "a clear window")


@pytest.fixture
def agent(bridge):
    return bridge.agent()


@pytest.fixture
def other_program(screen, user):
    """Takes the keyboard when `take_focus()` is called. `has_focus()` tells whether it kept it."""

    class Program:
        def take_focus(self):
            screen.xdotool("windowactivate", window)
            eventually(self.has_focus, "the other program to have the focus")

        def has_focus(self):
            return screen.xdotool("getwindowfocus").strip() == window

    command = ["xev", "-name", "Editor", "-geometry", "200x200+0+0"]
    with subprocess.Popen(command, env=screen.environment, stdout=subprocess.DEVNULL) as process:
        try:
            [window] = eventually(lambda: user.windows("Editor"), "the other program")
            yield Program()
        finally:
            process.terminate()
