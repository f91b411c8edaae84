"""How files are read, coloured and rendered, short of the window."""

import asyncio
import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shell_bridge.base.errors import BridgeError
from shell_bridge.reveal import worker
from shell_bridge.reveal.colours import colour_excerpts
from shell_bridge.reveal.content import MAX_ROW_CHARS, MAX_ROWS
from shell_bridge.reveal.disk import read_regular
from shell_bridge.reveal.markdown import render_markdown
from shell_bridge.reveal.target import target_of
from shell_bridge.reveal.text import text_content
from shell_bridge.tools.definitions import Reveal
from tests.reveal.workspaces import write


def content(name, text, line=None):
    return text_content(Path(name), text.encode(), line)


@pytest.mark.parametrize(
    "written", ["文档/a b.txt", "./文档/a b.txt", "文档\\a b.txt", "{root}/文档/a b.txt"]
)
def test_a_path_may_be_written_in_any_usual_way(tmp_path, written):
    write(tmp_path, {"文档/a b.txt": ""})
    target = target_of(Reveal(path=written.format(root=tmp_path), line=-3.5), tmp_path)
    assert (target.mode, target.short_path, target.line) == ("file", "文档/a b.txt", 1)


def test_a_folder_is_a_tree(tmp_path):
    assert target_of(Reveal("file", "."), tmp_path).place == ("files", tmp_path)


def test_a_pipe_put_in_a_files_place_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="regular"):
        read_regular(tmp_path / "pipe", 10)


@pytest.mark.parametrize("text", ["a\n\fb\n", "\ufeffa\r\n\fb", "a\r\fb\r"])
def test_lines_are_counted_as_editors_count_them(text):
    code = content("a.txt", text, line=99)
    assert (code.rows(0, 9), code.start_row) == (["a", "\fb"], 1)


def test_what_cannot_be_shown_is_announced():
    assert content("a", "x" * (MAX_ROW_CHARS + 7)).rows(0, 1)[0].endswith("x … +7")
    assert content("a", "a\0").describe()["reason"] == "binary"
    assert content("a", "\n" * (MAX_ROWS + 1)).describe()["reason"] == "huge"


@pytest.mark.parametrize(("name", "between"), [("a.csv", ","), ("a.CSV", ";"), ("a.tsv", "\t")])
def test_a_table_is_read_as_spreadsheets_save_it(name, between):
    table = content(name, '\ufeffname|note\r\n茶|"a,""b""\r\nc"\r\n\r\nshort\r\n'.replace("|", between))
    assert table.describe()["head"] == ["name", "note"]
    assert table.rows(0, 9) == [["茶", 'a,"b"\nc'], ["short"]]


@pytest.mark.parametrize(("text", "line"), [('a,"b\nc,d', None), ("", None), ("a,b", 1)])
def test_a_broken_table_or_one_with_a_line_is_shown_as_text(text, line):
    assert content("a.csv", text, line).describe()["kind"] == "code"


@pytest.mark.parametrize("before", [0, 5000])
def test_a_block_that_starts_inside_a_string_is_coloured_as_one(before):
    code = content("a.py", "x = 1\n" * before + '\ntext = """\n' + "import this\n" * 50 + '"""\n')
    first, excerpts = code.excerpts(before + 10, before + 11)
    assert colour_excerpts(excerpts)[before + 10 - first] == [("string", "import this")]


@given(
    st.sampled_from(["a.py", "a.md", "a.html", "a.rb", "a.c", "a"]),
    st.text("`'\"#<>/*\\ \ta\n=%", max_size=40),
)
def test_colouring_never_changes_the_text(name, text):
    lines = text.split("\n")
    assert ["".join(piece for _, piece in runs) for runs in colour_excerpts([(name, lines)])] == lines


def test_markdown_keeps_what_readmes_use():
    html = render_markdown(
        "---\ntitle: x\n---\n# Get started!\n- [x] done\n\n|a|\n|-:|\n|1|\n\n```python\nimport x\n```\n"
        "<details open><summary>More</summary></details>\n\n[next](docs/a%20b.md#top) ![](logo.png)"
    )
    wanted = ['id="get-started"', "☑ done", 'align="right"', '"syntax-keyword">import', "<details open"]
    for piece in (*wanted, 'href="#open=docs/a%20b.md"', 'src="logo.png"', '"syntax-tag">title'):
        assert piece in html


pieces = [
    "<script>",
    "</script>",
    "<meta http-equiv=refresh>",
    "<link>",
    "<svg>",
    "<!--",
    "-->",
    "<a",
    "<img",
]
pieces += [
    " href=javascript:x",
    " onerror=x",
    " src=//x",
    " style=x",
    ">",
    "<",
    '"',
    "\n\n",
    "```",
    "<style>",
]


@given(st.lists(st.sampled_from(pieces), max_size=12))
def test_markdown_yields_nothing_that_runs_or_fetches(parts):
    for tag, attributes in re.findall(r"<(\w+)([^>]*)>", render_markdown("".join(parts))):
        assert tag in ("p", "a", "img", "pre", "code", "span", "blockquote")
        for name, value in re.findall(r' (\w+)="([^"]*)"', attributes):
            assert name == "class" or not re.match("javascript|//", value)
            assert name in ("class", "href", "src")


def test_a_runaway_job_is_killed_and_the_next_one_runs(monkeypatch):
    async def scenario():
        helper = worker.Worker()
        with monkeypatch.context() as patched, pytest.raises(BridgeError, match="too complex"):
            patched.setattr(worker, "JOB_SECONDS", 0.3)
            await helper.run(re.findall, "(a+)+b", "a" * 99)
        answer = await helper.run(len, "abc")
        helper.stop()
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        return answer

    assert asyncio.run(scenario()) == 3
