from playwright.sync_api import expect

from tests.rig.model import Hold, Say, Use


def test_the_board_takes_notes_selections_and_answers(side, ui, model):
    model.script("Explain this passage", "Gravity does it.")
    side.act_on("Spring tides", "More details")
    side.wait_for_answer("Gravity does it.")
    side.button("Pin to the board").click()
    side.act_on("The moon", "Pin")
    side.input.fill("Buy a chart")
    side.input.press("Enter")
    expect(side.notes).to_have_text(["Gravity does it.", "The moon", "Buy a chart"])

    side.notes.last.get_by_role("button", name="Move up").click()
    expect(side.notes).to_have_text(["Gravity does it.", "Buy a chart", "The moon"])
    side.notes.last.get_by_role("button", name="Edit note").click()
    ui.page.keyboard.type(" pulls\n")
    expect(side.notes.get_by_role("textbox")).to_have_count(0)
    side.notes.first.get_by_role("button", name="Remove").click()
    expect(side.notes).to_have_text(["Buy a chart", "The moon pulls"])


def test_only_the_button_sets_the_goal_and_it_starts_no_turn(side, ui, dsh, model):
    asked = len(model.requests)
    side.open_section("Board")
    side.input.fill("Chart the bay")
    side.input.press("Enter")
    expect(side.notes).to_have_count(1)
    side.open_section("Goal")
    side.button("Fill from board").click()
    expect(side.input).to_have_value("Chart the bay")
    expect(side.panel).to_contain_text("has no goal")
    side.button("Create goal").click()
    goal = side.panel.locator(".sb-goal")
    expect(goal).to_contain_text("Chart the bay")
    expect(side.input).to_have_value("")
    side.input.fill("Chart the whole coast")
    side.button("Update goal").click()
    expect(goal).to_contain_text("Chart the whole coast")

    ui.run_turn("An ordinary turn", 2)
    assert len(model.requests) == asked + 1
    assert dsh.turns(ui.session) == ["completed", "completed"]


def test_subagents_show_their_status_and_open(side, ui, model):
    model.script("Sound the depths", Say("Forty", hold := Hold(), " fathoms."))
    model.script("Delegate it", Use("subagent", description="Sounder", prompt="Sound the depths"))
    side.open_section("Subagents")
    ui.send("Delegate it")
    expect(side.items).to_have_text(["SounderRunning"])
    hold.release()
    expect(side.items).to_have_text(["SounderCompleted"])
    side.items.click()
    expect(ui.page.locator("[data-conversation-session]").nth(1)).to_contain_text("Forty fathoms.")


def test_the_zone_opens_the_guide_whose_card_starts_a_side_conversation(side, ui, model):
    zone = ui.page.get_by_role("button", name="Collapse or expand the sidebar")
    zone.click()
    ui.page.get_by_role("button", name="Side workspace").click()
    script = model.script("From the card", "Here.")
    side.input.fill("From the card")
    side.input.press("Enter")
    side.wait_for_answer("Here.")
    assert "write" in script.requests[0].tools
    zone.click()
    expect(ui.page.locator("[data-sidebar-right-open]")).to_have_count(0)
    zone.click()
    expect(side.answers).to_be_in_viewport()
