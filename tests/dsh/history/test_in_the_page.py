"""All four features as a user works them, and what is left of them after DSH restarts."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.dsh.conversations.driver import Side, files_holding
from tests.dsh.history.rig import PIXEL, PROVIDER, said
from tests.rig.model import Hold, Say, Use
from tests.rig.waiting import eventually

EDIT, DELETE = "Edit and restart from here", "Delete this message"


def row(ui, text, kind="user"):
    return ui.page.locator(f'[data-chat-flow-kind="{kind}"]').filter(has_text=text)


def press(place, name):
    place.hover()
    place.get_by_role("button", name=name, exact=True).click()


def successor(ui, source):
    expect(ui.conversation).to_have_attribute(
        "data-conversation-session", re.compile(f"^(?!{source})session-")
    )
    return ui.session


def confirm(ui, name):
    dialog = ui.page.locator("dialog[open]")
    dialog.get_by_role("button", name=name, exact=True).dblclick()
    expect(dialog).to_have_count(0)


def ask_to_delete(ui, session):
    ui.row(session).hover()
    ui.row(session).get_by_role("button", name=re.compile("^Session actions")).click()
    ui.page.get_by_role("menuitem", name="Permanently delete session").click()


def open_capabilities(ui, model):
    ui.page.get_by_role("button", name="Account menu").click()
    ui.page.get_by_role("menuitem", name="Settings").click()
    ui.page.get_by_role("button", name="Models", exact=True).click()
    expect(ui.page.get_by_text("Model capabilities")).to_have_count(2)
    for summary in ui.page.get_by_text("Model capabilities").all():
        summary.click()
    return ui.page.get_by_role("group", name=model, exact=True)


@pytest.mark.timeout(600)
def test_all_four_hold_after_a_restart(dsh, model, ui, open_page):
    model.script("Plan the trip", "A plan")
    model.script("Book Oslo", "Oslo is booked")
    model.script("Book Bergen", "Bergen is booked")
    model.script(
        "Note my code", [Say("Noting it"), Use("write", file_path="code.txt", content="4711")], "Noted"
    )
    dsh.set_provider("acme", value=PROVIDER)
    trip = dsh.converse("Plan the trip")
    dsh.api.prompt(trip, "Book Oslo", PIXEL)
    dsh.wait_for_turn(trip, 2)
    notes = dsh.converse("My password is hunter2", "Note my code")
    scrap = dsh.converse("Scrap this zebra")
    second = open_page(dsh)

    for page in (second, ui):
        page.open_session(trip)
    press(row(ui, "Book Oslo"), EDIT)
    expect(ui.page.get_by_label("Your message")).to_have_value("Book Oslo")
    ui.page.get_by_label("Your message").fill("Book Bergen")
    ui.page.get_by_role("button", name="Edit and restart", exact=True).dblclick()
    edited = successor(ui, trip)
    assert successor(second, trip) == edited
    expect(row(ui, "Bergen is booked", "assistant-step")).to_be_visible()
    expect(ui.row(trip)).to_have_count(0)

    ui.open_session(notes)
    press(row(ui, "hunter2"), DELETE)
    expect(ui.page.locator("dialog li")).to_have_text([re.compile("My password is hunter2")])
    confirm(ui, "Delete")
    without_password = successor(ui, notes)
    ui.page.locator('[data-chat-flow-kind="turn-process"][data-chat-turn="2"] button').first.click()
    press(row(ui, "Noting it", "assistant-step"), DELETE)
    expect(ui.page.locator("dialog li")).to_have_text(
        [re.compile("Noting itCalls write"), re.compile("^Tool result")]
    )
    confirm(ui, "Delete")
    without_call = successor(ui, without_password)
    press(ui.page.locator('[data-turn-tail="1"]'), DELETE)
    confirm(ui, "Delete")
    cleaned = successor(ui, without_call)
    expect(ui.page.locator("body")).not_to_contain_text("hunter2")
    expect(row(ui, "Noted", "assistant-step")).to_be_visible()
    expect(ui.page.locator('[data-chat-flow-kind="turn-process"][data-chat-turn="1"]')).to_be_hidden()

    for page in (second, ui):
        page.open_session(scrap)
    ui.composer.fill("An unsent okapi")
    ask_to_delete(ui, scrap)
    expect(ui.page.locator("dialog")).to_contain_text("irreversible")
    confirm(ui, "Delete permanently")
    for page in (second, ui):
        expect(page.row(scrap)).to_have_count(0)
        assert successor(page, scrap) in (edited, cleaned)
    assert "okapi" not in ui.page.evaluate("JSON.stringify(localStorage)")

    large = open_capabilities(ui, "large")
    large.get_by_label("Vision").select_option("images")
    large.get_by_label("Thinking format").select_option("qwen")
    large.get_by_label("max").check()
    large.get_by_role("button", name="Save").click()
    expect(large.get_by_role("button")).to_have_text("Saved")
    assert ui.errors == second.errors == []
    assert dsh.status()["problems"] == []

    second.page.close()
    ui.page.goto("about:blank")  # DSH's own hot reload throws in a page that stays open
    dsh.restart()
    ui.open()
    assert set(dsh.archived()) == {trip, notes, without_password, without_call}
    assert dsh.traces_of(scrap) == dsh.traces_of("zebra") == []
    assert dsh.providers()["acme"]["models"] == [
        {"id": "small"},
        {
            "id": "large",
            "input": ["text", "image"],
            "reasoningEfforts": {"high": "deep", "max": "max"},
            "compat": {"thinkingFormat": "qwen"},
        },
    ]
    assert dsh.model_info("acme", "large")["inputModalities"] == ["text", "image"]

    ui.open_session(edited)
    ui.run_turn("And back", 3)
    request = dsh.last_request(edited)
    conversation = ["Plan the trip", "A plan", "Book Bergen", "Bergen is booked", "And back"]
    assert said(request, *conversation) == conversation
    assert "Oslo" not in request.text + json.dumps(dsh.stored(edited))
    assert request.text.count('"type": "image"') == request.text.count("powered by DeepSeek Harness") == 1

    ui.open_session(cleaned)
    ui.run_turn("What else", 3)
    request = dsh.last_request(cleaned)
    assert said(request, "Done.", "Note my code", "Noted", "What else") == [
        "Note my code",
        "Noted",
        "What else",
    ]
    assert not re.search(r"hunter2|Noting it|code\.txt", request.text + json.dumps(dsh.stored(cleaned)))


def test_a_running_turn_refuses_a_deletion_and_gives_way_to_an_edit(dsh, model, ui):
    model.script("Count slowly", Say("One", hold := Hold(), " two"))
    source = ui.session
    ui.send("Count slowly")
    hold.wait_until_reached()
    press(row(ui, "Count slowly"), DELETE)
    expect(ui.page.locator("dialog").get_by_role("alert")).to_contain_text("still working")
    expect(ui.page.locator("dialog").get_by_role("button", name="Delete")).to_be_disabled()
    ui.page.keyboard.press("Escape")

    press(row(ui, "Count slowly"), EDIT)
    ui.page.get_by_label("Your message").fill("Count fast")
    ui.page.keyboard.press("Enter")
    child = successor(ui, source)
    assert (dsh.wait_for_turn(source), dsh.wait_for_turn(child)) == ("aborted", "completed")
    assert "slowly" not in dsh.last_request(child).text
    hold.release()


def test_a_deleted_session_takes_its_side_conversations_and_only_its_own_board(dsh, model, ui):
    def pin(animal):
        model.script(f"Name animal {len(animal)}", f"The {animal} is one.")
        ui.run_turn(f"Name animal {len(animal)}")
        side.act_on(animal, "Pin")
        expect(side.notes).to_have_text([animal])

    side = Side(ui)
    pin("tapir")
    ui.new_session()
    pin("numbat")
    fork = model.script("Dig on", Say("Digging", fork_hold := Hold()))
    side.command("/side Dig on")
    fork_hold.wait_until_reached()
    model.script("Explain this passage", Say("A marsupial", chat_hold := Hold()))
    side.act_on("is one", "More details")
    expect(side.answers).to_have_text(["A marsupial"])

    ask_to_delete(ui, doomed := ui.session)
    confirm(ui, "Delete permanently")
    traces = ("numbat", doomed, fork.requests[0].session)
    eventually(lambda: not any(files_holding(dsh, each) for each in traces), "all of it to be erased")
    fork_hold.release()
    chat_hold.release()
    expect(ui.page.locator("body")).not_to_contain_text("A marsupial")
    assert "boards" in [path.parent.name for path in files_holding(dsh, "tapir")]
    assert dsh.status()["problems"] == []


def test_a_concurrent_change_to_a_model_is_shown_and_not_overwritten(dsh, ui):
    dsh.set_provider("acme", value=PROVIDER)
    small = open_capabilities(ui, "small")
    small.get_by_label("Vision").select_option("images")
    dsh.set_provider("acme", "models", "0", "input", value=["text"])
    small.get_by_role("button", name="Save").click()
    expect(small.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(small.get_by_label("Vision")).to_have_value("text")

    small.get_by_label("Thinking", exact=True).select_option("off")
    dsh.set_provider("acme", "models", value=[{"id": "new"}, {"id": "small", "input": ["text"]}])
    small.get_by_role("button", name="Save").click()
    expect(small.get_by_role("button")).to_have_text("Saved")
    assert dsh.providers()["acme"]["models"] == [
        {"id": "new"},
        {"id": "small", "input": ["text"], "reasoningEfforts": False},
    ]
    ui.page.keyboard.press("Escape")


def test_each_switch_takes_its_own_control_away(dsh, ui):
    ui.run_turn("Just this")
    edit, delete = (ui.page.get_by_role("button", name=name) for name in (EDIT, DELETE))
    for features, edits, deletes in [
        ({"editMessage": False}, 0, 2),
        ({"deleteMessage": False}, 1, 0),
        ({}, 1, 2),
    ]:
        dsh.configure(features=features)
        expect(edit).to_have_count(edits)
        expect(delete).to_have_count(deletes)
