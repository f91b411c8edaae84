import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shell_bridge.window.downloads import MAX_BYTES_PER_TAB, MAX_FILES_PER_TAB, new_path

SETTINGS = 'browserPolicy = "allow"'


@given(st.text(max_size=400))
def test_any_name_gives_a_plain_file_in_the_folder(name):
    path = new_path(Path("/nowhere"), name)
    assert path.parent == Path("/nowhere")
    assert path.name.isprintable() and path.name[0] not in ".-" and len(path.name.encode()) < 255


@pytest.mark.parametrize(
    ("suggested", "saved"),
    [
        ("../../.bashrc", "bashrc"),
        ("C:\\x\\NUL.txt", "_NUL.txt"),
        ("报告.pdf", "报告.pdf"),
        ("a.tar.gz", "a (2).tar.gz"),
    ],
)
def test_names_stay_recognisable(tmp_path, suggested, saved):
    (tmp_path / "a.tar.gz").touch()
    assert new_path(tmp_path, suggested).name == saved


def test_a_download_never_overwrites_an_earlier_one(agent, site, bridge):
    saved = []
    for content in ("first", "second"):
        url = site.file(
            f"/{content}", content, headers={"content-disposition": "attachment; filename=twice.txt"}
        )
        agent.navigate(site.page(f"<a href={url}>Get</a>"))
        saved.append(Path(re.search("Saved as (.+)", agent.do("click", "a"))[1]))
    assert [path.read_text() for path in saved] == ["first", "second"]
    assert {path.parent for path in saved} == {bridge.home.downloads}


def test_a_file_past_the_limit_is_refused_before_it_is_fetched(agent, site, bridge):
    headers = {
        "content-length": MAX_BYTES_PER_TAB + 1,
        "content-disposition": "attachment; filename=huge.bin",
    }
    url = site.file("/huge", b"\0" * 4096, kind="application/zip", headers=headers)
    agent.navigate(site.page(f"<a href={url}>Get</a>"))
    assert "2 GB at most" in agent.refused("click", "a").text
    assert not list(bridge.home.downloads.glob("huge*"))


def test_a_flood_of_files_is_cut_off(agent, site, bridge):
    url = site.file("/flood.txt", "x", headers={"content-disposition": "attachment"})
    agent.navigate(site.page(f"<a href={url}>Get</a>"))
    for _ in range(MAX_FILES_PER_TAB // 50):
        agent.act(*[{"type": "click", "selector": "a"}] * 50)
    assert f"{MAX_FILES_PER_TAB} files at most" in agent.refused("click", "a").text
    assert len(list(bridge.home.downloads.glob("flood*"))) == MAX_FILES_PER_TAB
