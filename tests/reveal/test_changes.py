"""The working tree's diff, from the real git."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shell_bridge.base.errors import BridgeError
from shell_bridge.reveal.changes import MAX_FILE_ROWS, Changes, working_tree_changes
from shell_bridge.reveal.git import NoRepository
from shell_bridge.reveal.patch import FileChange
from tests.reveal.workspaces import git, repository, write

POEM = "".join(f"line {number}\n" for number in range(20))


def summary(root):
    return {
        file.path: (file.status, file.added, file.removed, *filter(None, (file.old_path, file.omitted)))
        for file in working_tree_changes(root, 0).files
    }


def fingerprint(root):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in (root, *root.rglob("*"))}


def test_every_kind_of_change_is_listed_with_its_counts(tmp_path):
    files = {"edited": "a\nb\n", "gone": "x\n", "old name": POEM, "touched": "t\n", ".gitignore": "*.log\n"}
    repository(tmp_path, files | {"logo.png": b"\0a"})
    write(
        tmp_path, {"edited": "a\nc\nd", "touched": "t\n", "logo.png": b"\0b", "noise.log": "n", "empty": ""}
    )
    write(
        tmp_path, {"文档/新 文件.md": "你好\n", "staged": "s\n", "local": "l", ".git/info/exclude": "local"}
    )
    git(tmp_path, "add", "staged")
    (tmp_path / "gone").unlink()
    (tmp_path / "old name").rename(tmp_path / 'new "name"')
    assert summary(tmp_path) == {
        "edited": ("modified", 2, 1),
        "empty": ("new", 0, 0),
        "gone": ("deleted", 0, 1),
        "logo.png": ("modified", 0, 0, "binary"),
        'new "name"': ("renamed", 0, 0, "old name"),
        "staged": ("new", 1, 0),
        "文档/新 文件.md": ("new", 1, 0),
    }


def test_nothing_that_the_repository_names_is_run_and_nothing_in_it_is_written(tmp_path, monkeypatch):
    ran = tmp_path / "ran"
    program = write(tmp_path, {"program": f'#!/bin/sh\necho "$@" >> {ran}\ncat\n'}) / "program"
    program.chmod(0o755)
    attributes = "*.txt filter=local diff=local\n*.md filter=personal\n"
    root = repository(tmp_path / "top", {".gitattributes": attributes, "a.txt": "a\n", "b.md": "b\n"})
    inner = repository(root / "inner", {".gitattributes": attributes, "c.txt": "c\n"})
    write(root, {".gitmodules": '[submodule "inner"]\npath = inner\nurl = ./inner\nignore = none\n'})
    git(root, "add", "--all")
    git(root, "commit", "--message=Second")
    names = "core.fsmonitor core.pager pager.diff diff.external filter.local.clean diff.local.textconv"
    for each in (root, inner):
        for name in (*names.split(), "diff.local.command"):
            git(each, "config", name, program)
        (each / ".git/hooks").mkdir(exist_ok=True)
        (each / ".git/hooks/post-index-change").symlink_to(program)
    home = write(tmp_path / "home", {".gitconfig": f'[filter "personal"]\nclean = {program}\n'})
    monkeypatch.setenv("HOME", str(home))
    write(root, {"a.txt": "A\n", "b.md": "B\n", "new.txt": "n\n", "inner/c.txt": "C\n"})
    before = fingerprint(root)
    assert summary(root).keys() == {"a.txt", "b.md", "new.txt"}
    assert not ran.exists()
    assert fingerprint(root) == before
    git(root, "status")
    assert ran.exists(), "plain git falls for none of these"


def test_a_missing_object_is_not_fetched(tmp_path):
    root, ran = repository(tmp_path / "top", {"a": "a\n"}), tmp_path / "ran"
    blob = git(root, "rev-parse", "HEAD:a").strip()
    (root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    remote = {"url": tmp_path, "promisor": "true", "uploadpack": f"touch {ran};"}
    for name, value in remote.items():
        git(root, "config", f"remote.origin.{name}", value)
    with pytest.raises(BridgeError, match="partial clone"):
        summary(write(root, {"a": "b\n"}))
    assert not ran.exists()


@pytest.mark.parametrize("layout", ["subfolder", "worktree", "split index", "sha256", "autocrlf"])
def test_other_layouts_give_the_same_diff(tmp_path, layout):
    root = tmp_path / "top"
    if layout == "subfolder":
        write(repository(root, {"in/a": "a\n", "b": "b\n"}), {"b": "B\n", "outside": "o"})
        root /= "in"
    else:
        repository(root, {"a": "a\n", "b": "b\n"}, *["--object-format=sha256"] * (layout == "sha256"))
    if layout == "worktree":
        git(root, "worktree", "add", root := tmp_path / "second")
    elif layout == "split index":
        git(root, "update-index", "--split-index")
    elif layout == "autocrlf":
        git(write(root, {"b": "b\r\n"}), "config", "core.autocrlf", "true")
    assert summary(write(root, {"a": "A\n", "c": "c\n"})) == {"a": ("modified", 1, 1), "c": ("new", 1, 0)}


def test_before_the_first_commit_everything_is_new(tmp_path):
    with pytest.raises(NoRepository):
        summary(write(tmp_path, {"a": "a\n"}))
    git(tmp_path, "init")
    assert summary(tmp_path) == {"a": ("new", 1, 0)}


def test_pipes_hang_nothing(tmp_path):
    repository(tmp_path, {"a": "a\n"})
    os.mkfifo(tmp_path / "pipe")
    assert summary(tmp_path) == {}
    (tmp_path / ".git/index").unlink()
    os.mkfifo(tmp_path / ".git/index")
    with pytest.raises(BridgeError, match="cannot be read"):
        summary(tmp_path)


def test_a_huge_change_keeps_its_counts_and_loses_its_lines(tmp_path):
    write(repository(tmp_path, {"a": ""}), {"a": "x\n" * MAX_FILE_ROWS})
    assert summary(tmp_path) == {"a": ("modified", MAX_FILE_ROWS, 0, "huge")}


tricky_lines = st.lists(st.sampled_from(["a", "", "+b", "-- c", "@@ -1 +1 @@", "diff --git x x", "é\f"]))


@settings(max_examples=15)
@given(st.text(' "\\\t\nab文', min_size=1, max_size=6), tricky_lines, tricky_lines)
def test_each_row_is_the_line_that_its_number_names(name, old, new):
    with tempfile.TemporaryDirectory() as folder:
        root = repository(Path(folder), {name: "".join(f"{line}\n" for line in old)})
        changes = working_tree_changes(write(root, {name: "".join(f"{line}\n" for line in new)}), 0)
    assert [file.path for file in changes.files] == [name] * (old != new)
    assert sum(file.added - file.removed for file in changes.files) == len(new) - len(old)
    for row in changes.rows(0, 1000):
        if "number" in row:
            assert (old if row["kind"] == "removed" else new)[row["number"] - 1] == row["text"]


@given(st.lists(st.integers(0, 5), min_size=1), st.lists(st.integers(0, 40)), st.integers(1, 7))
def test_blocks_of_rows_add_up_to_the_whole_however_files_are_folded(sizes, clicks, block):
    files = [FileChange(str(number), lines=["+x"] * size) for number, size in enumerate(sizes)]
    changes = Changes(files, "head", 999)
    assert changes.rows(changes.start_row, changes.start_row + 1)[0]["path"] == files[-1].path
    for row in clicks:
        changes.toggle(row)
    count = changes.describe()["count"]
    pieces = [row for start in range(0, count, block) for row in changes.rows(start, start + block)]
    assert pieces == changes.rows(0, count + 9) and len(pieces) == count
