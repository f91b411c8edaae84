"""Reveals in the real DSH's own sidebar, through the real daemon."""

import pytest
from playwright.sync_api import expect

from tests.reveal.workspaces import write
from tests.rig.model import Hold, Say, Use


def reveal(**arguments):
    return Use("sidebar_reveal", **arguments)


def sidebar(ui):
    return ui.page.locator("[data-sidebar-right-open]")


def tabs(ui):
    return sidebar(ui).get_by_role("tab")


@pytest.fixture(autouse=True)
def files(dsh):
    numbered = "".join(f"value_{number} = {number}\n" for number in range(1, 401))
    write(dsh.workspace, {"文档/a #1 100%.py": numbered, "notes.txt": "Remember the milk"})


def test_a_file_opens_at_its_line_once_and_a_reload_replays_nothing(ui, model):
    calls = [reveal(path="文档\\a #1 100%.py"), reveal(path="文档/a #1 100%.py", line=300)]
    script = model.script("show the file", *calls)
    ui.run_turn(script.prompt)
    assert script.results[-1].text == "文档/a #1 100%.py is shown in DSH's sidebar."
    expect(sidebar(ui).get_by_text("value_300", exact=False).first).to_be_in_viewport()
    expect(tabs(ui).filter(has_text="100%.py")).to_have_count(1)
    tabs(ui).filter(has_text="100%.py").get_by_role("button").click()
    expect(tabs(ui).filter(has_text="100%.py")).to_have_count(0)
    ui.reload()
    ui.run_turn(model.script("then the notes", reveal(path="notes.txt")).prompt, 2)
    expect(sidebar(ui)).to_contain_text("Remember the milk")
    expect(tabs(ui).filter(has_text="100%.py")).to_have_count(0)


def test_the_tree_and_the_terminal_open_once_each(ui, model):
    script = model.script("show both", *[reveal(mode=mode) for mode in ("files", "terminal") * 2])
    ui.run_turn(script.prompt)
    assert all(result.text.endswith("is shown in DSH's sidebar.") for result in script.results)
    expect(sidebar(ui).locator(".xterm")).to_be_visible()
    expect(tabs(ui)).to_have_count(2)
    ui.run_turn(model.script("the tree again", reveal(mode="files")).prompt, 2)
    expect(sidebar(ui).get_by_text("notes.txt")).to_be_visible()


def test_changes_open_as_the_turn_ends_in_place_of_the_last_turns(ui, model):
    hold = Hold()
    edits = [Use("write", file_path=f"turn-{name}.txt", content=f"text of {name}\n") for name in "ab"]
    script = model.script("write two", *edits, reveal(mode="changes", index=7), Say("So", hold, "."))
    ui.send(script.prompt)
    hold.wait_until_reached()
    assert "once the turn ends" in script.results[-1].text
    expect(sidebar(ui)).to_have_count(0)
    hold.release()
    expect(sidebar(ui)).to_contain_text("text of b")
    ui.wait_for_turn()
    another = Use("write", file_path="turn-c.txt", content="text of c\n")
    ui.run_turn(model.script("write a third", reveal(), another).prompt, 2)
    expect(sidebar(ui)).to_contain_text("text of c")
    expect(tabs(ui)).to_have_count(1)


def test_a_stopped_turn_still_shows_what_it_changed(ui, model):
    hold = Hold()
    edit = Use("write", file_path="stopped.txt", content="half done\n")
    ui.send(model.script("get stopped", edit, reveal(mode="changes"), Say("So", hold, ".")).prompt)
    hold.wait_until_reached()
    ui.stop_turn()
    expect(sidebar(ui)).to_contain_text("half done")
    hold.release()


def test_a_turn_without_changes_shows_the_tree(ui, model):
    ui.run_turn(model.script("change nothing", reveal(mode="changes")).prompt)
    expect(sidebar(ui).get_by_text("notes.txt")).to_be_visible()


def test_a_background_sessions_reveal_waits_for_the_user(ui, dsh, model):
    ui.run_turn("stay here")
    script = model.script("in the background", reveal(path="notes.txt"), reveal(path="missing.txt"))
    dsh.run_turn(session := dsh.new_session(), script.prompt)
    assert "when the user goes to this session" in script.results[0].text
    assert script.results[1].is_error and "does not exist" in script.results[1].text
    expect(sidebar(ui)).to_have_count(0)
    ui.open_session(session)
    expect(sidebar(ui)).to_contain_text("Remember the milk")


def test_a_subagent_reveals_in_its_parents_sidebar(ui, model):
    child = model.script("the child shows notes", reveal(path="notes.txt"))
    ui.send(
        model.script("delegate a reveal", Use("subagent", description="Show", prompt=child.prompt)).prompt
    )
    expect(sidebar(ui)).to_contain_text("Remember the milk")
