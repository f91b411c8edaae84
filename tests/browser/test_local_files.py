"""Workspace files: as pages, and as uploads."""

from pathlib import Path

import pytest

from tests.rig.bridge import ref


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "outside.js").write_text("outside")
    (folder := tmp_path / "work space").mkdir()
    return folder


@pytest.fixture
def agent(open_bridge, workspace):
    yield open_bridge.agent(workspace=workspace)
    open_bridge.close_agents()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_an_html_file_opens_with_its_assets(agent, workspace):
    write(
        workspace,
        {
            "site/页 1.html": (
                "<link rel=stylesheet href=../style.css><p class=no>Unstyled</p><a href=next.html>Next</a>"
                "<script type=module src=app.js></script>"
            ),
            "style.css": ".no {display: none}",
            "site/app.js": "document.body.append((await (await fetch('data.json')).json()).word, ' 好')",
            "site/data.json": '{"word": "Loaded"}',
            "site/next.html": "<h1>第二</h1>",
        },
    )
    for written in (
        "site/页 1.html",
        "site\\页 1.html",
        str(workspace / "site/页 1.html"),
        (workspace / "site/页 1.html").as_uri(),
    ):
        page = agent.navigate(written)
        assert "Loaded 好" in page
        assert "Unstyled" not in page
    assert "第二" in agent.do("click", ref(page, "Next"))
    assert agent.call("browser_navigate", url="missing.html").error == "not_found"


def test_a_local_page_gets_web_assets_and_nothing_else(agent, workspace):
    hidden = [
        ".env",
        ".git/hook.js",
        "id_rsa",
        "server.pem",
        "main.py",
        "credentials.json",
        "secrets.js",
        "auth.json",
        "link.js",
        "alias.js",
        "%2e%2e/outside.js",
    ]
    write(workspace, dict.fromkeys([*hidden[:8], "authors.json"], "content"))
    (workspace / "link.js").symlink_to(workspace.parent / "outside.js")
    (workspace / "alias.js").symlink_to(workspace / ".env")
    probe = (
        f"for (const path of {[*hidden, 'authors.json']}) fetch(path).then(answer => answer.ok && "
        f"document.body.append(`got:${{path}} `), () => {{}})"
    )
    write(workspace, {"index.html": f"<body><script>{probe}</script>"})
    page = agent.navigate("index.html")
    assert page.count("got:") == 1
    assert "got:authors.json" in page
    (workspace.parent / "out.html").write_text("x")
    assert agent.call("browser_navigate", url="../out.html").error == "outside_workspace"


def test_a_web_page_cannot_load_local_files_even_knowing_their_address(agent, workspace, site):
    write(workspace, {"index.html": "<p>Local</p>", "app.js": "tell('ran')"})
    origin = agent.navigate("index.html").split("\n")[1].removesuffix("/index.html")
    agent.navigate(site.page(f"<script src={origin}/app.js onerror=tell('refused')></script>"))
    assert site.heard() == ["refused"]


UPLOAD = (
    "<input type=file hidden {} onchange='Promise.all([...files].map(file => "
    "file.text())).then(tell)'><button onclick=previousSibling.click()>Attach</button>"
)


@pytest.mark.parametrize("selector", ["input", "button"])
def test_upload_through_the_input_or_its_button(agent, workspace, site, selector):
    write(workspace, {"a.txt": "one", "b c.txt": "two"})
    agent.navigate(site.page(UPLOAD.format("multiple")))
    agent.do("upload", selector, paths=["a.txt", "b c.txt"])
    assert site.heard() == [["one", "two"]]


def test_an_upload_from_outside_the_workspace_is_refused(agent, workspace, site):
    (workspace / "link.txt").symlink_to(workspace.parent / "outside.js")
    agent.navigate(site.page(UPLOAD.format("")))
    for path in ("../outside.js", "link.txt", str(workspace.parent / "outside.js")):
        assert agent.refused("upload", "button", paths=[path]).error == "outside_workspace"
    assert agent.refused("upload", "button", paths=["."]).error == "bad_path"
    assert "use the upload action" in agent.do("click", "button")
    assert site.told == []


def test_reading_a_missing_file_ends(agent, workspace):
    write(
        workspace,
        {
            "index.html": (
                "<body><script>fetch('gone.json').then(answer => answer.json()).catch(() => "
                "document.body.append('No data'))</script>"
            )
        },
    )
    reply = agent.navigate("index.html")
    assert "No data" in reply
    assert "missing-or-not-a-web-asset/gone.json" in reply


def test_the_home_folder_is_no_workspace(open_bridge, site):
    agent = open_bridge.agent(workspace=Path.home().anchor)
    agent.navigate(site.page(UPLOAD.format("")))
    assert agent.refused("upload", "input", paths=[__file__]).error == "outside_workspace"
    agent.close()


def test_an_edited_script_is_never_stale(agent, workspace):
    for word in ("first", "second"):
        write(
            workspace,
            {"index.html": "<body><script src=app.js></script>", "app.js": f"document.body.append('{word}')"},
        )
        assert word in agent.navigate("index.html")


def test_an_edited_script_behind_a_plain_file_server_is_never_stale(agent, site):
    old = {"last-modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
    for word in ("first", "second"):
        site.file("/app.js", f"document.body.append('{word}')", kind="text/javascript", headers=old)
        assert word in agent.navigate(site.page("<body><script src=/app.js></script>"))
    site.file("/app.js", "document.body.append('third')", kind="text/javascript", headers=old)
    agent.reveal(url=site.page("<body><script src=/app.js></script>"))
    assert "third" in agent.read()
