"""Kills and reconfigures, so it has a DSH of its own."""

import pytest
from playwright.sync_api import expect

from tests.dsh.conversations.driver import files_holding
from tests.rig.dsh import Dsh
from tests.rig.dsh_page import DshPage
from tests.rig.model import Hold, Say, Use
from tests.rig.waiting import eventually


@pytest.fixture(scope="module")
def shared_page(tmp_path_factory, chromium, model):
    with Dsh(tmp_path_factory.mktemp("side"), model) as dsh:
        dsh.install()
        page = DshPage(chromium, dsh.start()).open()
        yield page
        page.close()


def test_a_lost_daemon_costs_no_draft_reply_fork_or_note(side, ui, model):
    side.act_on("The moon", "Pin")
    expect(side.notes).to_have_text(["The moon"])
    model.script("Work away", Say("Before", fork_hold := Hold(), " and after"))
    side.command("/side Work away")
    fork_hold.wait_until_reached()
    model.script("Explain this passage", Say("Cut sho", chat_hold := Hold()))
    side.act_on("Spring tides", "More details")
    expect(side.answers).to_have_text(["Cut sho"])
    side.input.fill("My draft")

    ui.dsh.daemon().kill()
    expect(side.alert).to_contain_text("connection to Shell Bridge was lost")
    expect(side.answers).to_have_text(["Cut sho"])
    expect(side.input).to_have_value("My draft")
    chat_hold.release()

    ui.page.locator(".sb-activity").get_by_text("Work away").click()
    expect(side.answers).to_have_text(["Before"])
    fork_hold.release()
    side.wait_for_answer("Before and after")
    expect(side.questions).to_have_text(["Work away"])
    side.open_section("Board")
    expect(side.notes).to_have_text(["The moon"])


def test_only_persistent_forks_outlive_dsh(side, ui, model):
    def crash():
        # A page left open would swap DSH's own modules in mid-render, which throws.
        ui.page.goto("about:blank")
        dsh.kill()
        dsh.start()
        ui.open()
        ui.open_session(session)

    dsh, session = ui.dsh, ui.session
    ui.run_turn("A second turn", 2)
    dsh.configure(retention="persistent")
    eventually(lambda: "settings reloaded" in dsh.bridge_home.log_file.read_text())
    script = model.script("Remember the wombat", Use("glob", pattern="*.none"), "Noted.")
    side.command("/side Remember the wombat")
    side.wait_for_answer("Noted.")
    # DSH writes a log out before each request, so this makes sure of the first answer.
    model.script("Hold on", Say("Holding", hold := Hold()))
    side.send("Hold on")
    hold.wait_until_reached()

    crash()
    hold.release()
    expect(side.answers.first).to_have_text("Noted.")
    expect(side.panel.locator(".sb-tool")).to_have_attribute("data-state", "done")
    later = model.script("Which animal", Use("write", file_path="animal.txt", content="x"), "A wombat.")
    side.send("Which animal?")
    side.wait_for_answer("A wombat.")
    assert all(text in later.requests[0].text for text in ("The moon pulls", "Remember the wombat"))
    assert (dsh.workspace / "animal.txt").exists()

    dsh.configure(retention="ephemeral")
    crash()
    eventually(lambda: not files_holding(dsh, script.requests[0].session), "the leftover to be erased")
    assert files_holding(dsh, "wombat") == []
    expect(ui.conversation).to_contain_text("The moon pulls")


def test_a_second_dsh_in_the_same_home_spares_a_live_fork(side, ui, model):
    helper = model.script("Count the quolls", "Nine.")
    script = model.script(
        "Have it counted", Use("subagent", description="Counter", prompt="Count the quolls")
    )
    side.command("/side Have it counted")
    sessions = [eventually(lambda each=each: each.requests)[0].session for each in (script, helper)]
    expect(side.thread).to_have_attribute("data-status", "idle")
    second = Dsh(ui.dsh.root, model)
    try:
        second.start()
        eventually(lambda: "left as it is: session_in_use" in ui.dsh.bridge_home.log_file.read_text())
    finally:
        second.stop()
    assert all(files_holding(ui.dsh, session) for session in sessions)


def test_each_feature_has_its_own_switch(side, ui, model):
    zone = ui.page.locator(".sb-zone")
    side.open_section("Board")
    ui.dsh.configure(features=dict.fromkeys(("moreDetails", "board", "btw", "collapseZone"), False))
    expect(zone).to_have_count(0)
    expect(side.panel.get_by_role("navigation").get_by_role("button")).to_have_text(
        ["Side", "Subagents", "Goal"]
    )
    ui.conversation.get_by_text("The moon pulls").click(click_count=3)
    expect(side.bar.get_by_role("button")).to_have_text(["Add to chat", "Ask in side chat"])
    side.command("/btw is now plain text")
    ui.wait_for_turn(2)

    ui.dsh.configure(features=dict.fromkeys(("addToChat", "askInSideChat", "side", "workspace"), False))
    expect(zone).to_have_count(1)
    expect(side.panel.get_by_role("navigation").get_by_role("button")).to_have_text(["Side", "Board"])
    ui.conversation.get_by_text("The moon pulls").click(click_count=3)
    expect(side.bar.get_by_role("button")).to_have_text(["More details", "Pin"])
    side.command("/side is now plain text")
    ui.wait_for_turn(3)
    assert ui.dsh.status()["problems"] == []
    ui.dsh.configure()
