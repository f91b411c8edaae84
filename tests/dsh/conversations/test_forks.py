from playwright.sync_api import expect

from tests.dsh.conversations.driver import Side, files_holding, log_length
from tests.rig.model import Hold, Say, Use
from tests.rig.waiting import eventually


def test_side_forks_at_its_first_message_edits_files_and_leaves_nothing(side, ui, dsh, model):
    parent = model.requests[-1]
    side.command("/side")
    expect(side.input).to_be_focused()
    assert ui.composer.inner_text().strip() == ""
    ui.run_turn("Said before the fork", 2)
    length, rows = log_length(dsh, ui.session), ui.page.locator("[data-row-key^='session:']").count()

    helper = model.script("Check the numbat", "Checked.")
    script = model.script(
        "Write the numbat",
        Use("write", file_path="side.txt", content="from the side"),
        Use("subagent", description="Checker", prompt="Check the numbat"),
        "Written.",
    )
    side.send("Write the numbat file")
    expect(side.answers.first).to_contain_text("Written.")
    assert (dsh.workspace / "side.txt").read_text() == "from the side"
    call = side.panel.locator(".sb-tool").first
    expect(call).to_have_attribute("data-state", "done")
    expect(call.locator("summary")).to_have_text("writeside.txt")
    request = script.requests[0]
    assert request.tools.keys() == parent.tools.keys()
    assert request.body["model"] == parent.body["model"]
    assert all(text in request.text for text in ("The moon pulls", "Said before the fork"))
    assert log_length(dsh, ui.session) == length
    expect(ui.page.locator("[data-row-key^='session:']")).to_have_count(rows)
    side.open_section("Subagents")
    expect(side.panel).to_contain_text("no subagents")
    side.open_section("Side")

    main = model.script("Said after the fork")
    ui.run_turn("Said after the fork", 3)
    assert "numbat" not in main.requests[0].text
    side.input.fill("A follow-up")
    ui.reload()
    expect(side.input).to_have_value("A follow-up")
    expect(side.answers.first).to_contain_text("Written.")
    later = model.script("A follow-up", "Followed.")
    side.send("A follow-up")
    side.wait_for_answer("Followed.")
    assert "Written." in later.requests[0].text
    assert "Said after the fork" not in later.requests[0].text

    traces = (request.session, helper.requests[0].session, "numbat")
    assert all(files_holding(dsh, each) for each in traces[:2])
    side.button("Close and discard").click()
    eventually(lambda: not any(files_holding(dsh, each) for each in traces), "the fork to be erased")


def test_side_with_a_question_shows_when_it_settles(side, ui, dsh, model):
    script = model.script("Think it over", Say("Thought", hold := Hold(), " over."))
    side.command("/side Think it over")
    expect(ui.page.locator(".sb-activity")).to_have_text("Think it over")
    expect(side.panel).to_have_count(0)
    ui.composer.fill("Typing meanwhile")
    hold.release()
    side.wait_for_answer("Thought over.")
    expect(ui.composer).to_be_focused()
    side.clear_main_draft()

    side.command("/side list")
    expect(side.items).to_have_text(["Think it over/side"])
    side.items.click()
    model.script("Go on at length", Say("Partly", hold := Hold()))
    side.send("Go on at length")
    expect(side.answers.last).to_have_text("Partly")
    side.button("Stop").click()
    expect(side.thread).to_contain_text("Stopped.")
    hold.release()
    side.wait_for_answer("Partly")

    tab = ui.page.get_by_role("tab", name="Side panel")
    tab.hover()
    tab.get_by_role("button").click()
    eventually(lambda: not files_holding(dsh, script.requests[0].session), "the fork to be erased")


def test_a_fork_takes_the_present_sandbox_mode_and_asks_in_the_panel(side, ui, dsh, model):
    def write(name, **more):
        return Use("write", file_path=name, content="x", **more)

    side.command("/permission read-only")
    expect(ui.composer).to_have_text("")
    wider = {"sandbox_permissions": "workspace-write", "justification": "To save it."}
    script = model.script(
        "Save three files",
        write("blocked.txt"),
        write("rejected.txt", **wider),
        write("allowed.txt", **wider),
        Use("ask_user_question", questions=[{"id": "more", "question": "More?"}]),
        "Saved one.",
    )
    side.command("/side Save three files")
    approval = side.panel.locator(".sb-approval")
    expect(approval).to_contain_text("rejected.txt")
    ui.reload()
    side.button("Reject").click()
    expect(approval).to_contain_text("allowed.txt")
    side.button("Allow once").click()
    side.wait_for_answer("Saved one.")
    assert [result.is_error for result in script.results] == [True, True, False, True]
    assert "Ask in your reply" in script.results[-1].text
    saved = [name for name in ("blocked", "rejected", "allowed") if (dsh.workspace / f"{name}.txt").exists()]
    assert saved == ["allowed"]


def test_tightening_the_session_tightens_its_forks(side, ui, dsh, model):
    script = model.script("Save it", Use("write", file_path="tight.txt", content="x"), "Tried.")
    side.command("/side Stand by")
    side.wait_for_answer("Done.")
    length = log_length(dsh, ui.session)
    side.command("/permission read-only")
    eventually(lambda: log_length(dsh, ui.session) > length + 2, "the mode to change")
    side.send("Save it")
    side.wait_for_answer("Tried.")
    assert script.results[-1].is_error
    assert not (dsh.workspace / "tight.txt").exists()


def test_btw_answers_once_and_changes_nothing(side, ui, dsh, model):
    (dsh.workspace / "fact.txt").write_text("Neap tides are weakest")
    length = log_length(dsh, ui.session)
    refused = [
        Use("write", file_path="btw.txt", content="x"),
        Use("bash", command="touch btw.txt", description="Touch"),
        Use("browser_navigate", url=model.url),
        Use("subagent", description="Writer", prompt="Write btw.txt"),
        Use("create_goal", objective="Write btw.txt"),
    ]
    script = model.script("Which are weakest", [Use("read", file_path="fact.txt"), *refused], "Neap tides.")
    side.command("/btw Which are weakest?")
    side.wait_for_answer("Neap tides.")
    read, *others = script.results
    assert "Neap tides are weakest" in read.text
    assert [each.is_error and "/btw is read-only" in each.text for each in others] == [True] * len(refused)
    expect(side.input).to_have_count(0)
    assert log_length(dsh, ui.session) == length

    model.script("The parent may write", Use("write", file_path="parent.txt", content="x"))
    ui.run_turn("The parent may write", 2)
    assert (dsh.workspace / "parent.txt").exists()
    assert not (dsh.workspace / "btw.txt").exists()


def test_a_refused_command_keeps_the_main_draft(side, ui):
    side.command("/side " + "y " * 33_000)
    expect(ui.page.get_by_text("at most 65,536 characters")).to_be_visible()
    assert ui.composer.inner_text().count("y") == 33_000
    side.clear_main_draft()


def test_btw_can_read_under_a_preset_that_offers_only_run_code(ui, dsh, model):
    (dsh.workspace / "fact.txt").write_text("Neap tides are weakest")
    workspace = dsh.api.call("workspace/create", path=str(dsh.workspace))["workspace"]["workspaceId"]
    session = dsh.api.call("session/create", workspaceId=workspace, agentPreset="ptc")["sessionId"]
    dsh.run_turn(session, "Hello")
    assert list(model.requests[-1].tools) == ["run_code"]
    ui.open_session(session)
    calls = [Use("read", file_path="fact.txt"), Use("run_code", code="return 1", description="Run")]
    script = model.script("Look it up", calls, "Found.")
    side = Side(ui)
    side.command("/btw Look it up")
    side.wait_for_answer("Found.")
    assert [result.is_error for result in script.results] == [False, True]


def test_deleting_the_session_takes_its_running_fork_and_its_board(side, ui, dsh, model):
    side.act_on("Spring tides", "Pin")
    eventually(lambda: boards_holding(dsh, "Spring tides"), "the board to be stored")
    script = model.script("Keep at it", Say("Working", hold := Hold()))
    side.command("/side Keep at it")
    hold.wait_until_reached()
    row = ui.row(ui.session)
    row.hover()
    row.get_by_role("button", name="Session actions").click()
    ui.page.get_by_role("menuitem", name="Permanently delete session").click()
    ui.page.get_by_role("button", name="Delete permanently").click()
    eventually(lambda: not boards_holding(dsh, "Spring tides"), "the board to be removed")
    hold.release()
    assert files_holding(dsh, script.requests[0].session) == []
    assert dsh.status()["problems"] == []


def boards_holding(dsh, text):
    return [path for path in files_holding(dsh, text) if path.parent.name == "boards"]
