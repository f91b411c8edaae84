"""Reveals in the real window, judged by what is on the screen."""

import asyncio
import os
import sys
from contextlib import closing

import psutil
import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

from shell_bridge import BridgeError
from shell_bridge.reveal.gallery import MAX_FILE_TABS_PER_SESSION
from shell_bridge.reveal.opening import MAX_FILE_BYTES
from tests.reveal import looks
from tests.reveal.looks import LIME, PINK, inked_rows, shows, wait_to_lose, wait_to_see
from tests.reveal.workspaces import picture, repository, write
from tests.rig.bridge import Bridge, start
from tests.rig.screen import Screen
from tests.rig.user import User
from tests.rig.waiting import eventually

NODE_PIXELS, LINE_PIXELS = 26, 20
SETTINGS_BUTTON = (-20, -16)
BLOCKS = "█" * 30
PINK_PAGE = "<body style='background: #f0f'>"


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reveal")
    with (
        pytest.MonkeyPatch.context() as patched,
        closing(Screen()) as screen,
        closing(Bridge(folder, screen, 'theme = "light"')) as bridge,
    ):
        patched.setenv("SHELL", "/bin/sh")
        bridge.agent().call("sidebar_reveal", mode="files")
        yield bridge


@pytest.fixture
def user(bridge):
    return User(bridge.screen)


@pytest.fixture
def agent(bridge, tmp_path):
    yield bridge.agent(workspace=tmp_path)
    bridge.close_agents()
    assert "ERROR" not in bridge.log


def shells(bridge):
    return [child for child in bridge.daemon.children() if child.name() in ("sh", "dash")]


def test_all_five_modes_over_mcp(bridge, user, site, tmp_path):
    write(repository(tmp_path, {"a.txt": "one\n", "src/b.txt": ""}), {"a.txt": "two\n"})
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "shell_bridge", "mcp"], env=bridge.environment, cwd=tmp_path
    )
    modes = [
        ({"mode": "file", "path": "a.txt", "line": 1}, lambda: shows(user, looks.MARKED_LINE)),
        ({"mode": "changes"}, lambda: shows(user, looks.ADDED_LINE) and shows(user, looks.REMOVED_LINE)),
        ({"mode": "files"}, lambda: inked_rows(user, NODE_PIXELS) == 2 and not shows(user, looks.ADDED_LINE)),
        ({"mode": "terminal"}, lambda: inked_rows(user, NODE_PIXELS) > 10),
        ({"mode": "browser", "url": site.page(PINK_PAGE)}, lambda: shows(user, PINK)),
    ]

    async def reveal_each():
        async with stdio_client(command) as streams, ClientSession(*streams) as session:
            await session.initialize()
            for arguments, seen in modes:
                result = await session.call_tool("sidebar_reveal", arguments)
                assert "is shown in the sidebar window" in result.content[0].text
                eventually(seen, arguments["mode"])

    asyncio.run(reveal_each())


def test_code_opens_coloured_at_a_far_line_and_follows_its_file(agent, user, tmp_path):
    filler = "x = 1\n" * 90_000
    write(tmp_path, {"long.py": f'{filler}s = "{BLOCKS}"\n{filler[:600]}'})
    assert agent.reveal(path="long.py", line=90_001) == "long.py is shown in the sidebar window."
    wait_to_see(user, looks.MARKED_LINE)
    wait_to_see(user, looks.STRING)
    write(tmp_path, {"draft": filler + filler[:606]}).joinpath("draft").replace(tmp_path / "long.py")
    wait_to_lose(user, looks.STRING)
    assert shows(user, looks.MARKED_LINE)
    (tmp_path / "long.py").unlink()
    wait_to_lose(user, looks.MARKED_LINE)
    write(tmp_path, {"long.py": f'"{BLOCKS}"'})
    wait_to_see(user, looks.STRING)


@pytest.mark.parametrize(
    ("name", "content", "colour"),
    [
        ("图 片 #1.png", picture(LIME), LIME),
        ("a.pdf", picture(PINK, "PDF"), PINK),
        ("a.svg", '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H99V99z" fill="#f0f"/></svg>', PINK),
        ("a.csv", "name,price\n茶,12\n", looks.TABLE_HEAD),
        (".hidden/a.html", PINK_PAGE, PINK),
    ],
    ids=["png", "pdf", "svg", "csv", "hidden html"],
)
def test_each_kind_of_file_is_drawn(agent, user, tmp_path, name, content, colour):
    write(tmp_path, {name: content, "cover.html": "<body style='background: #00f'>"})
    agent.reveal(path="cover.html")
    wait_to_see(user, (0, 0, 255))
    agent.reveal(path=name)
    wait_to_see(user, colour)


def test_scrolling_fetches_rows_and_the_place_is_kept_behind_another_tab(agent, bridge, user, tmp_path):
    write(tmp_path, {"a.py": "x = 1\n" * 300 + f'"{BLOCKS}"\n', "a.png": picture(PINK)})
    agent.reveal(path="a.py", line=1)
    wait_to_see(user, looks.MARKED_LINE)
    user.point_at(200, 300)
    eventually(
        lambda: bridge.screen.xdotool("click", "--repeat", 20, "--delay", 5, 5) or shows(user, looks.STRING)
    )
    agent.reveal(path="a.png")
    wait_to_see(user, PINK)
    user.focus()
    user.press("ctrl+shift+Tab")
    wait_to_see(user, looks.STRING)
    agent.reveal(path="a.py", line=1)
    wait_to_see(user, looks.MARKED_LINE)


def test_a_picture_follows_its_file(agent, user, tmp_path):
    write(tmp_path, {"a.png": picture(PINK)})
    agent.reveal(path="a.png")
    wait_to_see(user, PINK)
    write(tmp_path, {"a.png": picture(LIME)})
    wait_to_see(user, LIME)


def test_markdown_runs_and_fetches_nothing_until_a_link_is_clicked(agent, user, site, tmp_path):
    url = site.page("<body style='background: #00f'>", "/clicked")
    hostile = (
        f"![]({site.origin}/image)\n\n<script>fetch('{site.origin}/script')</script>\n\n"
        f"<meta http-equiv=refresh content='0;{url}'><iframe src={url}></iframe>"
    )
    files = {"docs/a.md": f"[![](../pink.png)](b%20c.png)\n\n{hostile}", "docs/b c.png": picture(LIME)}
    write(tmp_path, files | {"pink.png": picture(PINK)})
    for _ in range(2):
        agent.reveal(path="docs/a.md")
        wait_to_see(user, PINK)
        user.click(100, 150)
        wait_to_see(user, LIME)
    assert site.requests == []
    agent.reveal(path="docs/a.md")
    write(tmp_path, {"docs/a.md": f"[![](b%20c.png)]({url})\n```\ncode\n```"})
    wait_to_see(user, looks.CODE_BLOCK)
    user.click(100, 150)
    wait_to_see(user, (0, 0, 255))
    assert agent.call("browser_read").error == "no_page"


def test_html_gets_its_neighbours_only_inside_the_workspace(agent, user, tmp_path, tmp_path_factory):
    paint = "colour => document.body.style.background = colour"
    page = f"<body><script>fetch('a.json').then(r => r.json(), () => '#f0f').then({paint})</script>"
    for folder, colour in ((tmp_path, LIME), (tmp_path_factory.mktemp("outside"), PINK)):
        write(folder, {"a.html": page, "a.json": '"#0f0"'})
        agent.reveal(path=str(folder / "a.html"))
        wait_to_see(user, colour)


def test_what_cannot_be_shown_is_said_and_nothing_is_quoted(agent, bridge, tmp_path):
    write(tmp_path, {"a.bin": b"hunter2\0", "huge.txt": "hunter2", "a.txt": "hunter2"})
    os.truncate(tmp_path / "huge.txt", MAX_FILE_BYTES + 1)
    os.mkfifo(tmp_path / "pipe")
    replies = [agent.reveal(path=name) for name in ("a.bin", "huge.txt", "a.txt")]
    assert "not text" in replies[0] and "too large" in replies[1]
    assert "hunter2" not in "".join(replies) + bridge.log
    errors = [agent.call("sidebar_reveal", mode="file", path=path).error for path in ("pipe", "/dev/zero")]
    errors += [agent.call("sidebar_reveal", mode="file", path=path).error for path in ("nope", "a\0", "")]
    assert errors == ["bad_path", "bad_path", "not_found", "not_found", "invalid_arguments"]
    assert agent.call("browser_read").error == "no_page"


def test_repeats_pile_up_no_tabs(agent, bridge, tmp_path):
    names = [f"{number}.txt" for number in range(MAX_FILE_TABS_PER_SESSION + 2)]
    write(repository(tmp_path, {"a.md": "a"}), dict.fromkeys(names, "text"))
    calls = [{"path": name} for name in names] + [{"mode": mode} for mode in ("changes", "files", "terminal")]
    for arguments in calls:
        agent.reveal(**arguments)
    before = bridge.status().tabs
    agent.close()
    successor = bridge.agent(workspace=tmp_path)
    for each in [successor.begin("sidebar_reveal", **arguments) for arguments in calls[2:] * 2]:
        assert each.result(120).error is None
    for arguments in ({"path": "a.md"}, {"path": "a.md", "line": 1}, {"path": "a.md"}):
        successor.reveal(**arguments)
    assert bridge.status().tabs <= before


def test_the_diff_jumps_to_a_file_and_folds_it(agent, user, tmp_path):
    repository(tmp_path, {"b.txt": "old\n" * 200})
    assert agent.reveal(mode="changes").startswith("Nothing differs from HEAD. The file tree is shown")
    write(tmp_path, {"a.txt": "new\n" * 200, "b.txt": ""})
    agent.reveal(mode="changes", index=1)
    eventually(lambda: shows(user, looks.REMOVED_LINE) and not shows(user, looks.ADDED_LINE))
    agent.reveal(mode="changes")
    eventually(lambda: shows(user, looks.ADDED_LINE) and not shows(user, looks.REMOVED_LINE))
    user.click(100, looks.ROWS_TOP + LINE_PIXELS // 2)
    eventually(lambda: shows(user, looks.REMOVED_LINE) and not shows(user, looks.ADDED_LINE))


def test_the_tree_opens_folders_and_files_by_mouse_and_by_filter(agent, user, tmp_path):
    files = {"art/<img src=x>.png": picture(PINK), "deep/er/lime.png": picture(LIME), "dist/a": ""}
    write(tmp_path, files | {".gitignore": "dist", os.fsdecode(b"z\xff"): ""})
    agent.reveal(mode="files")
    eventually(lambda: inked_rows(user, NODE_PIXELS) == 4)
    user.click(100, looks.ROWS_TOP + NODE_PIXELS // 2)
    eventually(lambda: inked_rows(user, NODE_PIXELS) == 5)
    user.click(100, looks.ROWS_TOP + NODE_PIXELS * 3 // 2)
    wait_to_see(user, PINK)
    agent.reveal(mode="files")
    wait_to_lose(user, PINK)
    user.click(100, looks.BAR_MIDDLE)
    user.type("lime")
    eventually(lambda: inked_rows(user, NODE_PIXELS) == 1)
    user.press("Return")
    wait_to_see(user, LIME)


def test_the_terminal_starts_at_the_users_click_and_ends_with_its_tab(agent, bridge, user, tmp_path):
    agent.reveal(mode="terminal")
    eventually(lambda: inked_rows(user, NODE_PIXELS) > 10)
    assert shells(bridge) == []
    user.click(200, 200)
    eventually(lambda: shells(bridge))
    user.type("seq 50000; printf '\\033[48;2;255;0;255m%40s\\033[0m\\n'; stty size > size\n")
    wait_to_see(user, PINK)
    rows, columns = map(
        int, eventually(lambda: (tmp_path / "size").exists() and (tmp_path / "size").read_text()).split()
    )
    assert rows > 30 and 50 < columns < 80

    user.type("exit\n")
    eventually(lambda: not shells(bridge))
    eventually(lambda: user.press("Return") or shells(bridge), "another shell")
    user.type("sleep 999\n")
    (shell,) = shells(bridge)
    job = eventually(shell.children)
    agent.reveal(mode="terminal")
    assert shells(bridge) == [shell]
    close_tab_by_keys(user)
    eventually(lambda: not any(runs(each) for each in (shell, *job)), "the shell and its job to end")


def test_the_terminal_copies_pastes_and_interrupts(agent, bridge, user, tmp_path):
    agent.reveal(mode="terminal")
    eventually(lambda: inked_rows(user, NODE_PIXELS) > 10)
    user.click(200, 200)
    (shell,) = eventually(lambda: shells(bridge))
    user.type("printf '\\033c\\033[48;2;0;255;0mtouch pasted\\033[0m\\n'; sleep 999\n")
    wait_to_see(user, LIME)
    eventually(shell.children)
    user.press("ctrl+c")
    eventually(lambda: not shell.children())

    def paste():
        user.point_at(40, looks.ROWS_TOP + 14)
        bridge.screen.xdotool("click", "--repeat", 3, "--delay", 30, 1)
        user.press("ctrl+shift+c", "ctrl+shift+v", "Return")
        return (tmp_path / "pasted").exists()

    eventually(paste)
    close_tab_by_keys(user)
    eventually(lambda: not shells(bridge))


def close_tab_by_keys(user):
    user.press("F6")
    wait_to_see(user, looks.FOCUS_RING)
    user.press("Tab", "Return")


def runs(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_no_socket_client_reaches_the_panes(agent, bridge):
    agent.reveal(mode="terminal")
    for method in ("terminal.run", "terminal.type", "pane.rows"):
        with pytest.raises(BridgeError, match="no method"):
            start(agent.client._request(method, {"tab": 1}, object)).result(60)


def test_with_no_screen_nothing_opens_and_the_reply_says_so(make_bridge):
    bridge = make_bridge()
    result = bridge.agent().call("sidebar_reveal", mode="files")
    assert (result.error, bridge.status().tabs, bridge.daemon.children()) == ("no_screen", 0, [])


def test_a_rendered_file_follows_the_theme(agent, bridge, user, tmp_path):
    write(tmp_path, {"a.md": "```\n" + "code\n" * 20})
    agent.reveal(path="a.md")
    wait_to_see(user, looks.CODE_BLOCK)
    bridge.home.settings_file.write_text('theme = "dark"')
    try:
        wait_to_lose(user, looks.CODE_BLOCK)
    finally:
        bridge.home.settings_file.write_text('theme = "light"')
    wait_to_see(user, looks.CODE_BLOCK)


def test_a_reveal_behind_the_settings_says_so(agent, user, tmp_path):
    write(tmp_path, {"a.png": picture(PINK), "a.txt": "text"})
    agent.reveal(path="a.png")
    wait_to_see(user, PINK)
    user.click(*SETTINGS_BUTTON)
    wait_to_lose(user, PINK)
    replies = [agent.reveal(path=name) for name in ("a.txt", "a.png")]
    user.click(*SETTINGS_BUTTON)
    assert all("behind what the user is busy with" in reply for reply in replies)
    wait_to_see(user, PINK)
