import os

from shell_bridge.reveal.listing import PAGE_ENTRIES, list_folder, search
from tests.reveal.workspaces import git, write


def paths(listing):
    return [entry.path for entry in listing.entries]


def test_the_tree_hides_what_git_ignores(tmp_path):
    names = "a.log keep.log top src/top src/b.log src/c.log src/x.tmp build/out src/build docs/a/b.html mine"
    write(tmp_path, dict.fromkeys(names.split(), ""))
    git(tmp_path, "init")
    rules = "\ufeff*.log\r\n!keep.log\r\n/top\r\nbuild/\r\ndocs/**/*.html\r\n!\r\n[z-a]\r\nodd\\\n"
    write(tmp_path, {".gitignore": rules, "src/.gitignore": "!b.log\n*.tmp", ".git/info/exclude": "mine"})
    as_git_sees_it = git(tmp_path, "ls-files", "--others", "--exclude-standard").split()
    assert sorted(paths(search(tmp_path, ""))) == as_git_sees_it
    assert paths(list_folder(tmp_path, "", 0)) == ["docs", "src", ".gitignore", "keep.log"]
    assert paths(list_folder(tmp_path / "src", "", 0)) == [".gitignore", "b.log", "build", "top"]
    assert paths(list_folder(tmp_path / "build", "", 0)) == ["out"]


def test_a_search_needs_every_word_and_follows_no_link(tmp_path):
    write(tmp_path, {"src/Main.py": "", "src/other.py": "", "main.py": "", "文档/说明.md": ""})
    (tmp_path / "src/loop").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to("self")
    os.mkfifo(tmp_path / ".gitignore")
    assert paths(search(tmp_path, "MAIN")) == ["main.py", "src/Main.py"]
    assert paths(search(tmp_path, "main src\\")) == ["src/Main.py"]
    assert paths(search(tmp_path, "说明")) == ["文档/说明.md"]


def test_a_long_folder_comes_in_pages_and_a_long_search_says_so(tmp_path):
    names = [f"{number:05}" for number in range(PAGE_ENTRIES + 1)]
    write(tmp_path, dict.fromkeys(names, ""))
    first, second = list_folder(tmp_path, "", 0), list_folder(tmp_path, "", PAGE_ENTRIES)
    assert (paths(first) + paths(second), first.more, second.more) == (names, True, False)
    assert search(tmp_path, "0").more and not search(tmp_path, "0001").more
