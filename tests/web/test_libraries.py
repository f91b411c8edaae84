"""Widgets from npm, judged by each library's own model."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.rig.waiting import eventually
from tests.web.folders import OWN_SERVER_ONLY, serve_folder
from tests.web.visitor import step

SOURCES = Path(__file__).with_name("library_pages")
# Reports can overtake each other, so they are numbered.
PAGE = """<meta charset=utf-8><link rel=stylesheet href=/{name}.css><main></main>
<script>
  let reports = 0;
  report = model => void fetch("/told", {{method: "POST", body: JSON.stringify([++reports, model])}});
</script>
<script src=/{name}.js></script>"""
EDITORS = ["quill", "codemirror", "lexical"]


@pytest.fixture(scope="module")
def bundles(tmp_path_factory, pytestconfig):
    folder = tmp_path_factory.mktemp("libraries")
    esbuild = shutil.which("esbuild", path=pytestconfig.rootpath / "node_modules" / ".bin")
    options = ["--bundle", "--jsx=automatic", "--log-level=error", f"--outdir={folder}"]
    subprocess.run([esbuild, *SOURCES.iterdir(), *options], check=True)
    for script in folder.glob("*.js"):
        script.with_suffix(".css").touch()
    return folder


@pytest.fixture
def show(user, site, bundles):
    serve_folder(site, bundles)
    return lambda name: user.open(site.page(PAGE.format(name=name), headers=OWN_SERVER_ONLY))


@pytest.fixture
def model_holds(site):
    def latest(keys):
        _, model = max(site.told, key=lambda report: report[0], default=(0, {}))
        return {key: model.get(key) for key in keys}

    def check(**expected):
        try:
            eventually(lambda: latest(expected) == expected)
        finally:
            assert latest(expected) == expected

    return check


def test_react_state_follows_every_kind_of_field(user, show, model_holds):
    page = show("react")
    texts = {"name": "東京都 🙂 ü", "notes": "one\ntwo", "day": "2027-01-31", "volume": "70"}
    shown = user.act(
        *(step("fill", page.control(name), text=text) for name, text in texts.items()),
        step("select", page.control("size"), value="Large"),
        step("check", page.control("gift")),
    )
    assert "other than what was entered" not in shown
    model_holds(**texts, size="L", gift=True)


def test_react_changing_the_text_is_reported(user, show, model_holds):
    shown = user.fill(show("react").control("code"), "ab-12")
    assert "other than what was entered" in shown and shown.control("code").value == "AB-12"
    model_holds(code="AB-12")


def test_react_rejecting_the_text_is_an_error(user, show, model_holds):
    digits = show("react").control("digits")
    assert user.attempt("browser_act", actions=[step("fill", digits, text="12a")])[0] == "rejected"
    assert "other than what was entered" in user.type(digits, "1a2")
    model_holds(digits="12")


def test_react_row_that_now_shows_another_record_is_refused(user, show, model_holds):
    wash, cook, _ = show("react").controls("Remove")
    shown = user.click(wash)
    for stale in (wash, cook):
        assert user.attempt("browser_act", actions=[step("click", stale)])[0] == "stale_ref"
    user.click(shown.after(r"^\+ Shop").control("Remove"))
    model_holds(tasks=["Cook"])


@pytest.mark.parametrize("library", EDITORS)
def test_editor_is_overwritten_appended_to_and_emptied(user, show, model_holds, library):
    editor = show(library).control(role="editor")
    for text in ("One line", "東京都 🙂 ü\n\nif (a < b) {\n    <b>c</b>\n}"):
        shown = user.fill(editor, text)
        model_holds(text=text)
        assert "other than what was entered" not in shown and shown.control(role="editor").value == text
    assert "other than what was entered" not in user.type(editor, " end\nnext")
    model_holds(text=f"{text} end\nnext")
    user.fill(editor, "")
    model_holds(text="")


@pytest.mark.parametrize("library", EDITORS)
def test_typing_goes_to_the_end_of_what_an_editor_held(user, show, site, library):
    assert "other than what was entered" not in user.type(show(library).control(role="editor"), " and more")
    ending = "Old line 1999 and more" if library == "codemirror" else "Old second line and more"
    eventually(lambda: any(model["text"].endswith(ending) for _, model in site.told), ending)


def test_quill_toolbar_formats_the_selection(user, show, model_holds):
    page = show("quill")
    editor = page.control(role="editor")
    user.act(
        step("fill", editor, text="Title"),
        step("press", key="Control+a"),
        step("click", page.control("bold")),
    )
    user.click(user.click(page.control(re.compile("Normal"))).control(re.compile("Heading 2")))
    model_holds(
        ops=[{"insert": "Title", "attributes": {"bold": True}}, {"insert": "\n", "attributes": {"header": 2}}]
    )


def test_shoelace_form(user, show, model_holds):
    page = show("shoelace")
    user.act(
        step("fill", page.control("Name"), text="Ada"),
        step("fill", page.control("Notes"), text="one\ntwo"),
        step("check", page.control("I agree")),
        step("check", page.control("Newsletter")),
        step("check", page.control("Large")),
        step("fill", page.control("Volume"), text="30"),
    )
    chosen = user.click(user.click(page.control("Fruit")).control("Pear"))
    assert chosen.control("Fruit").value == "Pear"
    model_holds(name="Ada", notes="one\ntwo", terms=True, news=True, size="l", volume=30, fruit="pear")


def test_shoelace_shows_what_was_folded_away_only_once_it_is_opened(user, show, model_holds):
    page = show("shoelace")
    assert not re.search("Copy|Rare settings|Monday|Fern|final", page)
    user.click(user.click(page.control("Edit")).control("Copy"))
    assert "Rare settings" in user.click(page.control("Advanced"))
    assert "Ships on Monday" in user.click(page.control("Delivery"))
    plants = page.control("Plants")
    user.click(user.press(plants, "ArrowRight").control("Fern"))
    model_holds(menu="copy", tab="two", tree="Fern")


def test_shoelace_dialog_covers_the_page_until_it_is_answered(user, show, model_holds):
    page = show("shoelace")
    dialog = user.click(page.control("Delete"))
    assert "Delete it?" in dialog and "This is final." in dialog
    model_holds(dialog=True)
    assert user.attempt("browser_act", actions=[step("click", page.control("Edit"))])[0] == "covered"
    user.click(dialog.control("Keep"))
    model_holds(dialog=False)
