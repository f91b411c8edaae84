import json

from playwright.sync_api import expect

from tests.dsh.conversations.driver import Side, files_holding, log_length
from tests.rig.model import Fail, Hold, Say, Think, Use, text_of


def test_annotations_gather_in_one_capsule_and_reach_the_model(side, ui, model):
    ui.composer.fill("Compare these")
    side.act_on("The moon pulls", "Add to chat")
    side.bar.get_by_role("textbox").fill("Why </annotations>?")
    ui.page.keyboard.press("Enter")
    side.act_on("about tides", "Add to chat")
    side.bar.get_by_role("button", name="Save").click()
    side.act_on("strongest", "Add to chat")
    side.bar.get_by_role("button", name="Cancel").click()
    side.act_on("strongest", "Add to chat")
    ui.composer.click()
    expect(side.bar).to_have_count(0)

    ui.reload()
    expect(side.chips).to_contain_text(["2 annotations"])
    side.chips.hover()
    expect(side.preview.locator("li")).to_have_text(["The moon pullsWhy </annotations>?", "about tides"])

    script = model.script("Compare these", "Compared.")
    ui.composer.press("Enter")
    ui.wait_for_turn(2)
    sent = next(
        text for each in script.requests[0].messages if "Compare these" in (text := text_of(each["content"]))
    )
    assert json.loads(sent.split("\n")[1]) == [
        {"number": 1, "passage": "The moon pulls", "comment": "Why </annotations>?"},
        {"number": 2, "passage": "about tides"},
    ]
    assert sent.count("</annotations>") == 1
    message = ui.conversation.locator('[data-chat-flow-kind="user"]').last
    expect(message).not_to_contain_text("passage")
    message.get_by_role("button", name="2 annotations").hover()
    expect(side.preview.locator("li")).to_have_count(2)


def test_removing_the_capsule_keeps_the_draft(side, ui):
    ui.composer.fill("My draft")
    side.act_on("Spring tides", "Add to chat")
    ui.page.keyboard.press("Enter")
    expect(ui.composer).to_be_focused()
    ui.page.keyboard.type(" goes on")
    side.chips.hover()
    side.preview.get_by_role("button", name="Remove").click()
    expect(side.chips).to_have_count(0)
    assert ui.composer.inner_text() == "My draft goes on"
    side.clear_main_draft()


def test_only_text_inside_one_finished_message_is_offered(side, ui, model):
    model.script("Go on", Say("Still writing", hold := Hold()))
    ui.send("Go on")
    expect(ui.conversation).to_contain_text("Still writing")
    for selection in (["Still writing"], ["about tides", "The moon"]):
        ui.conversation.get_by_text("The moon pulls").click(click_count=3)
        expect(side.bar).to_be_visible()
        side.select(*selection)
        expect(side.bar).to_have_count(0)
    hold.release()
    ui.wait_for_turn(2)


def test_a_side_chat_sees_only_text_up_to_its_turn_and_leaves_no_trace(side, ui, dsh, model):
    (dsh.workspace / "almanac.txt").write_text("High water at noon")
    model.script("Read the almanac", Use("read", file_path="almanac.txt"), "It gives the times.")
    ui.run_turn("Read the almanac", 2)
    ui.run_turn("A later prompt", 3)
    length, asked = log_length(dsh, ui.session), len(model.requests)

    side.act_on("gives the times", "Ask in side chat")
    expect(side.input).to_be_focused()
    assert len(model.requests) == asked
    first = model.script(
        "Which times", [Think("Side musing."), "Those of **high water**.\n\n```py\nx = 1\n```"]
    )
    side.send("Which times, quokka?")
    side.wait_for_answer("Those of high water")
    expect(side.answers.locator("strong")).to_have_text("high water")
    expect(side.questions).to_have_text(["Which times, quokka?"])
    expect(side.button("1 annotation")).to_be_visible()
    [request] = first.requests
    assert not request.tools
    assert request.session is None
    assert all(text in request.text for text in ("The moon pulls", "High water at noon", "gives the times"))
    assert not any(text in request.text for text in ("Private musing", "A later prompt"))

    second = model.script("And low water", "Six hours on.")
    side.send("And low water?")
    side.wait_for_answer("Six hours on.")
    assert [each["role"] for each in second.requests[0].messages] == ["user", "assistant", "user"]
    assert text_of(second.requests[0].messages[0]["content"]) == text_of(request.messages[0]["content"])
    assert "Side musing" not in second.requests[0].text

    ui.composer.press("Escape")
    expect(side.thread).to_be_visible()
    side.input.press("Escape")
    expect(side.panel).to_have_count(0)
    assert log_length(dsh, ui.session) == length
    assert files_holding(dsh, "quokka") == []


def test_the_discussion_joins_the_draft_as_one_reference(side, ui, model):
    model.script("Explain this passage", "Gravity does it.")
    ui.composer.fill("Sum this up")
    side.act_on("moon pulls", "More details")
    side.wait_for_answer("Gravity does it.")
    side.button("Add to conversation").click()
    expect(side.chips).to_contain_text(["2 messages"])
    model.script("The sun too", "Yes, less so.")
    side.send("The sun too?")
    side.wait_for_answer("less so")
    side.button("Add to conversation").click()
    expect(side.chips).to_contain_text(["4 messages"])
    expect(side.chips).to_have_count(1)

    ui.reload()
    expect(side.panel).to_contain_text("No side conversations yet")
    script = model.script("Sum this up", "Summed.")
    ui.composer.press("Enter")
    ui.wait_for_turn(2)
    assert script.requests[0].text.count("Gravity does it.") == 1
    assert "Yes, less so." in script.requests[0].text


def test_the_composer_breaks_lines_grows_and_waits_for_an_input_method(side, ui, model):
    side.act_on("moon pulls", "Ask in side chat")
    side.input.fill("one")
    low = side.input.bounding_box()["height"]
    side.input.press("Shift+Enter")
    devtools = ui.context.new_cdp_session(ui.page)
    devtools.send("Input.imeSetComposition", {"text": "chao", "selectionStart": 4, "selectionEnd": 4})
    for key in ("Enter", "Escape"):
        devtools.send(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        )
    devtools.send("Input.insertText", {"text": "潮"})
    expect(side.input).to_have_value("one\n潮")
    assert side.input.bounding_box()["height"] > low

    model.script("潮", Say("Half an ans", hold := Hold(), "wer"))
    side.input.press("Enter")
    expect(side.answers).to_have_text(["Half an ans"])
    expect(side.questions).to_have_text(["one\n潮"])
    expect(side.button("Send")).to_have_count(0)
    side.input.fill("next\n" * 40)
    assert side.input.evaluate("box => box.scrollHeight > box.clientHeight")
    side.button("Stop").click()
    expect(side.button("Send")).to_be_enabled()
    hold.release()
    expect(side.answers).to_have_text(["Half an ans"])
    expect(side.input).to_have_value("next\n" * 40)


def test_errors_and_limits_keep_the_draft_and_the_partial_reply(side, model):
    side.act_on("moon pulls", "Ask in side chat")
    side.send(long := "x" * 65_537)
    expect(side.alert).to_contain_text("65,536")
    expect(side.input).to_have_value(long)

    model.script("Refused outright", Fail("No credit left."))
    side.send("Refused outright")
    expect(side.alert).to_contain_text("No credit left.")
    expect(side.input).to_have_value("Refused outright")

    model.script("Refused outright", Say("It began well", Fail("The line dropped.")))
    side.input.press("Enter")
    expect(side.alert).to_contain_text("The line dropped.")
    expect(side.answers).to_have_text(["It began well"])
    expect(side.questions).to_have_count(1)


def test_a_new_model_applies_to_the_next_reply_and_only_to_side_chats(side, ui, model):
    def route(script):
        body = script.requests[0].body
        return body["model"], body["output_config"]["effort"]

    usual = model.requests[-1].body["model"], model.requests[-1].body["output_config"]["effort"]
    first = model.script("Explain this passage", Say("Early", hold := Hold(), " and late"))
    side.act_on("moon pulls", "More details")
    expect(side.answers).to_have_text(["Early"])
    side.panel.get_by_label("Model").select_option(
        json.dumps(["deepseek-official", "deepseek-v4-pro"], separators=(",", ":"))
    )
    expect(side.panel.get_by_label("Model")).to_have_value('["deepseek-official","deepseek-v4-pro"]')
    side.panel.get_by_label("Effort").select_option("max")
    expect(side.panel.get_by_label("Effort")).to_have_value("max")
    hold.release()
    side.wait_for_answer("Early and late")
    second = model.script("Once more", "Again.")
    side.send("Once more")
    side.wait_for_answer("Again.")

    ui.reload()
    third = model.script("Explain this passage", "Remembered.")
    side.act_on("Spring tides", "More details")
    side.wait_for_answer("Remembered.")
    main = model.script("Back to the main thread")
    ui.run_turn("Back to the main thread", 2)
    fresh = model.script("A fresh session")
    ui.dsh.run_turn(ui.dsh.new_session(), "A fresh session")
    assert route(first) == route(main) == route(fresh) == usual
    assert route(second) == route(third) == ("deepseek-v4-pro", "max") != usual


def test_on_a_touch_screen_in_chinese_the_bar_sits_below_the_selection(open_page, dsh, model):
    ui = open_page(dsh, has_touch=True, locale="zh-CN")
    side = Side(ui)
    ui.new_session()
    model.script("讲讲潮汐", "月球牵引着海水。")
    ui.run_turn("讲讲潮汐")
    ui.conversation.get_by_text("月球牵引着海水").tap()
    # Headless Chromium has no long press, so this makes the selection that one would.
    selected = side.range_of("牵引")
    selected.evaluate("range => (getSelection().empty(), getSelection().addRange(range))")
    assert side.bar.bounding_box()["y"] > selected.evaluate("range => range.getBoundingClientRect().bottom")
    script = model.script("请更详细地解释", "靠的是引力。")
    side.bar.get_by_role("button", name="详细说明").tap()
    side.wait_for_answer("靠的是引力。")
    assert '"passage":"牵引"' in text_of(script.requests[0].messages[0]["content"])
    side.send("长" * 65_537)
    expect(side.alert).to_have_text("问题最多 65,536 个字符，请缩短。")
