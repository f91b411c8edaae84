"""Where DSH has no sidebar, or is not to use it, reveals go to our window."""

from contextlib import closing

import pytest

from tests.reveal import looks
from tests.reveal.workspaces import repository, write
from tests.rig.dsh import Dsh
from tests.rig.model import Use
from tests.rig.screen import Screen
from tests.rig.user import User


@pytest.fixture
def rig(tmp_path, model):
    """The workspace's one uncommitted change is a removal, and the agent's will be an addition."""
    with closing(Screen()) as screen, Dsh(tmp_path, model, environment={"DISPLAY": screen.display}) as dsh:
        write(repository(dsh.workspace, {"old.txt": "old\n"}), {"old.txt": ""})
        yield dsh, User(screen)


def test_with_the_switch_off_the_window_shows_the_turns_diff(rig, model):
    dsh, user = rig
    dsh.configure(theme="light", features={"revealInDsh": False})
    dsh.install()
    edit = Use("write", file_path="new.txt", content="new\n")
    script = model.script("show it in the window", edit, Use("sidebar_reveal", mode="changes"))
    dsh.run_turn(dsh.start().new_session(), script.prompt)
    assert "It opens then in the sidebar window" in script.results[-1].text
    looks.wait_to_see(user, looks.ADDED_LINE)
    assert not looks.shows(user, looks.REMOVED_LINE)


def test_headless_dsh_shows_the_working_tree(rig, model):
    dsh, user = rig
    dsh.configure(theme="light")
    dsh.install("headless")
    script = model.script("show it headless", Use("sidebar_reveal", mode="changes"))
    dsh.headless(script.prompt)
    assert script.results[0].text == "The diff is shown in the sidebar window."
    looks.wait_to_see(user, looks.REMOVED_LINE)
