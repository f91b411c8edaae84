"""The working tree against HEAD, without trusting the repository.

Its config can name programs for git to run: fsmonitor, filters, textconv, external diffs, hooks, remotes.
So there git only says where things are. The diff is made in a scratch git directory, which borrows the
objects and copies the index. That has none of those, and whatever git writes lands in it.
"""

import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from shell_bridge.base.errors import BridgeError
from shell_bridge.reveal.disk import read_regular

GIT_SECONDS = 20
MAX_OUTPUT_BYTES = 64 << 20
MAX_INDEX_BYTES = 512 << 20
MAX_NEW_FILES = 5000
# These name no program, and decide what counts as a change.
_KEPT_SETTINGS = r"^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile)$"
_DIFF = ("diff", "--find-renames", "--relative", "--no-prefix", "--ignore-submodules=dirty")


class NoRepository(Exception):
    pass


def working_tree_patch(workspace: Path) -> tuple[bytes, int]:
    """The patch, untracked files included, and how many of those were left out. It blocks."""
    git = _Git(workspace)
    places = ("--show-toplevel", "--absolute-git-dir", "--git-common-dir", "--show-object-format")
    found = os.fsdecode(git.run("rev-parse", *places, check=False)).splitlines()
    if len(found) != len(places):
        raise NoRepository
    top, own, common, hash_name = found
    head = git.run("rev-parse", "--verify", "--quiet", "HEAD", check=False).decode().strip()
    settings = os.fsdecode(git.run("config", "--null", "--get-regexp", _KEPT_SETTINGS, check=False))
    with tempfile.TemporaryDirectory(prefix="shell-bridge-git-") as scratch:
        _furnish(Path(scratch), Path(own), workspace / common, hash_name)
        git.confine(scratch, top, settings)
        untracked = git.run("ls-files", "-z", "--others", "--exclude-standard", "--full-name").split(b"\0")
        new = [name for name in untracked if name and not name.endswith(b"/")]  # not nested repositories
        if new:
            # An entry with no timestamps makes git look at the file itself.
            entry = b"100644 " + git.run("hash-object", "--stdin").strip() + b"\t%s\0"
            entries = b"".join(entry % name for name in new[:MAX_NEW_FILES])
            git.run("update-index", "-z", "--index-info", feed=entries)
        base = head or git.run("hash-object", "-t", "tree", "--stdin").decode().strip()
        return git.run(*_DIFF, base, "--"), len(new[MAX_NEW_FILES:])


def _furnish(scratch: Path, own: Path, common: Path, hash_name: str) -> None:
    for folder in ("refs", "info", "objects/info"):
        (scratch / folder).mkdir(parents=True)
    (scratch / "HEAD").write_bytes(b"ref: refs/heads/none\n")
    (scratch / "objects/info/alternates").write_bytes(os.fsencode(common / "objects") + b"\n")
    # Larger files count as binary, so git neither loads nor prints them.
    config = "[core]\nrepositoryformatversion = 1\nbigFileThreshold = 4m\n[extensions]\nobjectFormat = {}\n"
    (scratch / "config").write_text(config.format(hash_name))
    borrowed = {path: path.name for path in (own / "index", *own.glob("sharedindex.*"))}
    for source, name in (borrowed | {common / "info/exclude": "info/exclude"}).items():
        with suppress(FileNotFoundError):
            # Git distrusts entries as new as the index itself, so the copy must be no newer.
            written = source.stat().st_mtime_ns
            (scratch / name).write_bytes(read_regular(source, MAX_INDEX_BYTES))
            os.utime(scratch / name, ns=(written, written))


class _Git:
    def __init__(self, workspace: Path) -> None:
        program = shutil.which("git")
        if program is None:
            raise BridgeError("no_git", "The changes cannot be shown, because git is not installed.")
        self._command = [str(Path(program).absolute()), "--no-pager", "-C", str(workspace)]
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        self._environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}

    def confine(self, git_directory: str, work_tree: str, settings: str) -> None:
        """The user's own config goes too, since the repository's attributes could pick a filter from it."""
        self._environment |= {
            "GIT_DIR": git_directory,
            "GIT_WORK_TREE": work_tree,
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        for setting in filter(None, settings.split("\0")):
            self._command += ["-c", setting.replace("\n", "=", 1)]

    def run(self, *arguments: str, feed: bytes = b"", check: bool = True) -> bytes:
        """Git's own complaints are dropped, because they can quote files."""
        with tempfile.TemporaryFile() as source:
            source.write(feed)
            source.seek(0)
            process = subprocess.Popen(
                [*self._command, *arguments],
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=self._environment,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        deadline = threading.Timer(GIT_SECONDS, process.kill)
        deadline.start()
        with process:
            assert process.stdout
            output = process.stdout.read(MAX_OUTPUT_BYTES)
        overran = deadline.finished.is_set()
        deadline.cancel()
        if overran:
            raise BridgeError("git_failed", f"git {arguments[0]} took more than {GIT_SECONDS} s.")
        if len(output) == MAX_OUTPUT_BYTES:
            raise BridgeError("limit", f"The diff is larger than {MAX_OUTPUT_BYTES >> 20} MB.")
        if check and process.returncode:
            raise BridgeError(
                "git_failed", f"git {arguments[0]} failed. The repository may be damaged, or a partial clone."
            )
        return output
