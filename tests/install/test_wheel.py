"""The wheel and the git URL, installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.daemon.test_socket import greeted
from tests.faults.scene import ALLOW, Scene, wait_until_gone
from tests.rig.bridge import Bridge
from tests.rig.waiting import eventually

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")

# The first run downloads Qt.
pytestmark = pytest.mark.timeout(900)


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed or not, in a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    unconfigured = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.test"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message=Snapshot"]):
        run("git", *step, cwd=folder, env=unconfigured)
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    """Built in a checkout that has been worked in."""
    (repository / "node_modules").symlink_to(ROOT / "node_modules")
    (repository / "shell_bridge/bundles/interface").mkdir(parents=True)
    (repository / "shell_bridge/bundles/interface/stale.js").touch()
    run(UV, "build", "--wheel", cwd=repository)
    return next(repository.glob("dist/*.whl"))


class Environment:
    """Empty but for the declared dependencies, which uv links from its cache: pip would unpack Qt again."""

    def __init__(self, folder):
        self.python = folder / "bin" / "python"
        self.command = folder / "bin" / "shell-bridge"
        run(UV, "venv", "--python", sys.executable, folder)
        run(UV, "pip", "install", "--python", self.python, "--requirements", ROOT / "pyproject.toml")

    def install(self, source, *options):
        run(sys.executable, "-m", "pip", "--python", self.python, "install", *options, source)

    def run_demo(self, folder):
        bare = {"PATH": str(folder / "no programs"), "HOME": str(folder)}
        run(self.command, "demo", "--yes", cwd=folder, env=bare)
        assert (folder / "shell-bridge-demo.png").read_bytes().startswith(b"\x89PNG")


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("elsewhere") / "a folder with spaces")
    environment.install(wheel)
    return environment


def test_the_wheel_holds_the_package_and_fresh_bundles_and_nothing_else(repository, wheel):
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    bundles = {name for name in names if name.startswith("shell_bridge/bundles/")}
    assert names - bundles == set(run("git", "ls-files", "shell_bridge", cwd=repository).split())
    needed = ("interface/index.html", "guest/Guest.qml", "dsh-plugin/host.js", "desktop/shell-bridge.svg")
    assert {f"shell_bridge/bundles/{name}" for name in needed} <= bundles
    assert not [name for name in bundles if name.endswith(("tsconfig.json", "stale.js", ".ts"))]


def test_the_wheel_gives_a_working_demo_with_no_node(installed, tmp_path):
    installed.run_demo(tmp_path)


def test_the_git_url_gives_a_working_demo(repository, tmp_path):
    environment = Environment(tmp_path / "environment")
    environment.install(f"git+{repository.as_uri()}")
    environment.run_demo(tmp_path)


def test_an_upgrade_costs_no_tab_and_mixes_no_builds(installed, wheel, tmp_path, site):
    with closing(Bridge(tmp_path, settings=ALLOW)) as bridge:
        run(
            installed.command,
            "call",
            "browser_navigate",
            f'{{"url": "{site.page("Old")}"}}',
            env=bridge.environment,
        )
        scene, old = Scene(bridge, site).open(), bridge.daemon
        installed.install(wheel, "--force-reinstall", "--no-deps")
        assert "was updated while it ran" in bridge.status().problems[0]
        scene.works_again()

        run(
            installed.command,
            "call",
            "browser_act",
            '{"actions": [{"type": "tab", "close": true}]}',
            env=bridge.environment,
        )
        scene.agent.do("tab", close=True)
        assert scene.agent.call("browser_navigate", url=scene.url).error == "updated"
        wait_until_gone([old])
        scene.works_again()


def test_an_outdated_daemon_opens_no_window_while_dsh_holds_it_and_then_makes_way(installed, tmp_path, site):
    with closing(Bridge(tmp_path)) as bridge:
        subprocess.run(
            [installed.command, "call", "browser_read"], env=bridge.environment, capture_output=True
        )
        old = bridge.daemon
        version = next(installed.python.parents[1].glob("lib/*/site-packages/shell_bridge/version.py"))
        with greeted(bridge, line="shell-bridge/1 dsh-host/0.1.0") as ask:
            version.touch()
            call = {"name": "browser_navigate", "session": {"id": "a"}, "arguments": {"url": site.page("")}}
            assert "Run `shell-bridge stop`" in ask("tools.call", **call)["text"]
            assert (bridge.daemon, old.children()) == (old, [])
        eventually(lambda: "disconnected: shell-bridge/1 dsh-host" in bridge.log, "DSH to go")
        assert bridge.agent().call("browser_read").error == "no_page"
        wait_until_gone([old])
