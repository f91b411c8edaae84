import json
import re
import shutil
import sys
import tarfile

import pytest

from shell_bridge.base.errors import BridgeError
from shell_bridge.dsh import package
from shell_bridge.dsh.install import install, uninstall
from shell_bridge.dsh.profiles import Profile
from tests.rig.dsh import PROGRAMS


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and ".plugin-manager" not in path.parts]
    found = {str(path.relative_to(folder)): path.read_text() for path in files}
    # pnpm drops an empty list of dependencies.
    return found | {"package.json": {"dependencies": {}} | json.loads(found["package.json"])}


def test_install_replaces_older_code_and_uninstall_leaves_dsh_as_it_was(own_dsh, tmp_path, monkeypatch):
    with own_dsh.as_user():
        profile = Profile.named("web")
        profile.run_plugin_command("list", "--depth=0")
        before = contents(profile.folder)

        assert "restart" in install(own_dsh.bridge_home, "web")
        recorded = json.loads(own_dsh.installed("installation.json").read_text())
        assert recorded["command"] == [sys.executable, "-P", "-m", "shell_bridge", "serve"]
        assert recorded["environment"] == {"SHELL_BRIDGE_HOME": str(own_dsh.bridge_home.data)}

        upgraded = shutil.copytree(package.PLUGIN, tmp_path / "upgraded")
        (upgraded / "host.js").write_text("// new code, same version")
        monkeypatch.setattr(package, "PLUGIN", upgraded)
        for _ in range(2):
            install(own_dsh.bridge_home, "web")
        assert own_dsh.installed("host.js").read_text() == "// new code, same version"
        assert len(list(profile.folder.glob(".shell-bridge/*"))) == 1

        assert "Removed" in uninstall(own_dsh.bridge_home, None)
        assert contents(profile.folder) == before
        assert "not installed" in uninstall(own_dsh.bridge_home, "web")


def test_desktop_gets_a_file_and_the_steps(own_dsh):
    steps = own_dsh.install("desktop")
    with tarfile.open(re.search(r"\S+\.tgz", steps)[0]) as archive:
        assert {"package/host.js", "package/client.js", "package/installation.json"} <= set(
            archive.getnames()
        )
    assert "Add plugin" in steps
    assert not own_dsh.dsh_home.exists()


@pytest.mark.parametrize(("present", "remedy"), [([], "Install DeepSeek Harness"), (["dsh"], "npm install")])
def test_a_missing_program_gives_the_remedy_and_leaves_nothing(
    own_dsh, tmp_path, monkeypatch, present, remedy
):
    for name in present:
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin" / name).symlink_to(PROGRAMS[0] / name)
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(tmp_path / "bin"))
    own_dsh.environment["PATH"] = str(tmp_path / "bin")
    with pytest.raises(BridgeError, match=remedy):
        own_dsh.install()
    assert not own_dsh.dsh_home.exists()


@pytest.mark.parametrize("name", ["", "..", "../web", "--help", "a b"])
def test_a_profile_name_is_not_a_path_or_an_option(own_dsh, name):
    with pytest.raises(BridgeError, match="not a DSH profile's name"):
        own_dsh.install(name)
