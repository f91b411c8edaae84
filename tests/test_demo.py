import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
from PIL import Image

from tests.reveal import looks
from tests.rig.screen import Screen
from tests.rig.user import User

# The shipped command, without the pauses that let a person follow.
HURRIED = """
from shell_bridge.cli.main import main
from shell_bridge.demo import narrator
narrator.STEP_SECONDS, narrator.ANSWER_SECONDS = 0, {patience}
main()
"""


@pytest.fixture
def own_screen():
    with closing(Screen()) as screen:
        yield screen


def run_hurried(bridge, *options, patience=120):
    command = [sys.executable, "-c", HURRIED.format(patience=patience), "demo", *options]
    done = subprocess.run(
        command, env=bridge.environment, cwd=bridge.workspace, capture_output=True, text=True, timeout=170
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return " ".join(done.stdout.split())


def processes_with(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            found += [process.cmdline()] * (process.environ().get("TMPDIR") == str(folder))
    return found


def test_with_no_screen_it_runs_by_itself_and_leaves_only_a_screenshot(make_bridge, tmp_path):
    bridge = make_bridge()
    done = bridge.run("demo", env=bridge.environment | {"TMPDIR": str(tmp_path)})
    assert done.returncode == 0, done.stderr
    said = " ".join(done.stdout.split())
    assert 'throw-away home set to "allow"' in said and "$34.00" in said and "nobody would see it" in said
    with Image.open(bridge.workspace / "shell-bridge-demo.png") as screenshot:
        assert len(screenshot.getcolors(1 << 24)) > 100
    assert [command for command in processes_with(tmp_path) if "shell_bridge" in " ".join(command)] == []
    assert list(tmp_path.glob("shell-bridge-*")) == list(bridge.home.data.iterdir()) == []


def test_with_yes_it_asks_nothing_on_a_screen_either(make_bridge, own_screen):
    assert "order.md is shown in the sidebar window" in run_hurried(make_bridge(own_screen), "--yes")


def test_the_user_answers_the_real_prompt_and_any_answer_ends_kindly(make_bridge, own_screen):
    bridge, user = make_bridge(own_screen, 'theme = "light"'), User(own_screen)
    with ThreadPoolExecutor() as background:
        denied = background.submit(run_hurried, bridge)
        user.answer("deny")
        assert "You said no" in denied.result()
        allowed = background.submit(run_hurried, bridge)
        user.answer("allow")
        assert "order.md is shown in the sidebar window" in allowed.result()
    looks.wait_to_see(user, looks.CODE_BLOCK)
    assert "Nobody answered" in run_hurried(bridge, patience=0.5)
    assert list(bridge.workspace.iterdir()) == []
