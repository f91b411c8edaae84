import os
import re
import subprocess
import sys

import pytest

from shell_bridge.setup import dsh_checks, engine_checks
from tests.faults.scene import UNPRIVILEGED


def doctor(environment, *prefix):
    """Returns the exit status, and each subject's lines."""
    command = [*prefix, sys.executable, "-m", "shell_bridge", "doctor"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    findings = re.findall(r"^(\w+) +(\w+) +(.*(?:\n +→.*)?)", done.stdout, re.MULTILINE)
    return done.returncode, {subject: f"{verdict} {text}" for verdict, subject, text in findings}


def program(folder, name, prints):
    (folder / name).write_text(f"#!/bin/sh\necho '{prints}'\n")
    (folder / name).chmod(0o755)


def test_for_an_ordinary_user_all_is_well_and_pages_are_sandboxed(make_bridge, screen, tmp_path):
    bridge = make_bridge(screen)
    hostile = {"QTWEBENGINE_DISABLE_SANDBOX": "1", "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox"}
    status, found = doctor(bridge.environment | hostile | {"DSH_HOME": str(tmp_path)}, *UNPRIVILEGED)
    assert "shell-bridge install" in found.pop("plugin")
    subjects = ("screen", "libraries", "engine", "sandbox", "folders", "settings", "daemon", "DSH")
    assert {subject: text.split()[0] for subject, text in found.items()} == dict.fromkeys(subjects, "ok"), (
        found
    )
    assert (status, bridge.home.address_file.exists()) == (0, False)


def test_each_fault_comes_with_its_remedy(make_bridge, tmp_path):
    bridge = make_bridge(settings="browserPolicy = allow")
    program(tmp_path, "ldd", "\tlibnss3.so => not found")
    program(tmp_path, "dsh", "0.3.0")
    profile = tmp_path / "profiles" / "web"
    profile.mkdir(parents=True)
    (profile / "package.json").write_text('{"dependencies": {"dsh-shell-bridge": "*"}}')
    # Qt cannot load, as when a library is missing.
    (tmp_path / "PySide6").mkdir()
    (tmp_path / "PySide6" / "__init__.py").write_text("raise SystemExit('libnss3.so: cannot open')")
    broken = {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "PYTHONPATH": str(tmp_path),
        "DSH_HOME": str(tmp_path),
    }
    status, found = doctor(bridge.environment | broken)
    assert status == 1
    for subject, words in {
        "screen": "note DISPLAY is not set",
        "libraries": "FAIL missing libnss3.so",
        "engine": "libnss3.so: cannot open",
        "settings": "line 1",
        "DSH": "Use DSH 0.2.1-rc.2 or later, before 0.3.0",
        "plugin": "shell-bridge install --profile web",
    }.items():
        assert (words in found[subject], "→" in found[subject]) == (True, True), found[subject]


@pytest.mark.parametrize(
    ("version", "verdict"),
    [("0.2.1-rc.1", "FAIL"), ("0.2.1-rc.10", "ok"), ("0.2.1", "ok"), ("0.3.0-rc.1", "FAIL"), ("odd", "FAIL")],
)
def test_dsh_versions_are_ordered_as_semantic_versions(tmp_path, monkeypatch, version, verdict):
    program(tmp_path, "dsh", version)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert dsh_checks.check_dsh().verdict == verdict


def test_a_process_with_no_confined_renderer_does_not_pass_for_sandboxed(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    ours = engine_checks._status_of(os.getpid())
    monkeypatch.setattr(engine_checks, "_renderers_under", lambda _: [ours])
    assert engine_checks._check_sandbox(os.getpid()).verdict == "FAIL"
