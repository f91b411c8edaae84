"""Edits and deletions on real logs, asked for over a page's socket."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.dsh.history.rig import PIXEL, refusal, said
from tests.rig.model import Hold, Say, Use

ASKS_FOR_A_SUMMARY = "acting as a compaction engine"
STEER = {"mode": "steer", "requestId": "steer"}


def last_of(dsh, session, kind):
    return [event["data"] for event in dsh.stored(session) if event["type"] == kind][-1]


def test_a_compacted_session_loses_only_the_summaries_that_hold_the_message(dsh, model):
    model.script(
        "About the emu", [Say("Emu call"), Use("glob", pattern="*"), Use("glob", pattern="a*")], "Emu " * 900
    )
    model.script("About the yak", "Yak " * 900)
    source = dsh.converse("About the emu", "Short")
    for summary, more in (("Summary one", ["About the yak", "Brief"]), ("Summary two", ["Last words"])):
        model.script(ASKS_FOR_A_SUMMARY, summary)
        dsh.command(source, "/compact")
        for prompt in more:
            dsh.run_turn(source, prompt)

    for message, summary, restored in [
        ("Last words", "Summary two", []),
        ("About the yak", "Summary one", ["Brief"]),
        ("Emu call", None, ["About the emu", "Short", "About the yak", "Brief"]),
    ]:
        child = dsh.delete_message(source, dsh.seq_of(source, message))
        request = dsh.next_request(child)
        assert said(request, "About the emu", "Short", "About the yak", "Brief") == restored
        assert [each for each in ("Summary one", "Summary two") if each in request.text] == [summary][
            : bool(summary)
        ]
        assert message not in request.text + json.dumps(dsh.stored(child))
        dsh.unarchive(source)

    child = dsh.edit(source, dsh.seq_of(source, "Brief"), "Longer")
    dsh.wait_for_turn(child)
    request = dsh.last_request(child)
    assert said(request, "About the yak", "Brief", "Longer") == ["About the yak", "Longer"]
    assert "Summary one" in request.text


def test_steering_and_queued_prompts_never_run_again(dsh, model):
    model.script("Begin", [Say("Beginning", hold := Hold()), Use("glob", pattern="*")])
    source = dsh.new_session()
    dsh.api.prompt(source, "Begin")
    hold.wait_until_reached()
    dsh.api.call("session/prompt", sessionId=source, content=[{"type": "text", "text": "Turn left"}], **STEER)
    dsh.api.prompt(source, "Then rest")
    assert refusal(dsh.edit, source, dsh.seq_of(source, "Begin"), "Other") == "queued"
    hold.release()
    dsh.wait_for_turn(source, 2)

    for old, expected in [("Turn left", ["Begin", "New"]), ("Then rest", ["Begin", "Turn left", "New"])]:
        child = dsh.edit(source, dsh.seq_of(source, old), "New")
        assert dsh.wait_for_turn(child) == "completed"
        assert said(dsh.last_request(child), "Begin", "Turn left", "Then rest", "New") == expected
        assert old not in json.dumps(dsh.stored(child))
        dsh.unarchive(source)


def test_a_forks_made_up_results_and_offloaded_images_are_renumbered(dsh, model):
    model.script("Look twice", Use("glob", pattern="*"))
    source = dsh.converse("Drop me")
    dsh.api.prompt(source, "Look twice", PIXEL)
    dsh.wait_for_turn(source, 2)
    image = dsh.seq_of(source, "Look twice")
    call = next(event["seq"] for event in dsh.stored(source) if event["type"] == "tool/call")
    fork = dsh.api.call("session/fork", sessionId=source, atSeq=call - 1)["sessionId"]
    offload = 'ctx.get("sessions").get(fork).append("image/offload", { targets })'
    dsh.inside(offload, fork=fork, targets=[{"seq": image, "imageIndexes": [0]}])

    child = dsh.delete_message(fork, dsh.seq_of(fork, "Drop me"))
    request = dsh.next_request(child)
    assert request.result.is_error
    assert '"type": "image"' not in request.text
    assert (
        said(dsh.next_request(dsh.delete_message(child, dsh.seq_of(child, "Look twice"))), "Look twice") == []
    )


def test_a_change_of_tools_does_not_break_the_session_when_its_prompt_goes(dsh):
    source = dsh.converse("Before")
    register = """const output = { schema: {}, render: () => [] };
        const parameters = { type: "object", properties: {} };
        const { tools } = ctx.get("agents").get(source).ctx;
        tools.register({ name: "late", description: "Late", parameters, output, execute: () => 0 })"""
    dsh.inside(register, source=source)
    dsh.run_turn(source, "With a new tool")
    assert last_of(dsh, source, "developer/message")
    child = dsh.delete_message(source, dsh.seq_of(source, "With a new tool"))
    assert said(dsh.next_request(child), "Before", "With a new tool") == ["Before"]


def test_the_new_session_has_the_sources_model_preset_limit_place_and_present_permissions(dsh, tmp_path):
    workspace = dsh.api.call("workspace/create", path=str(tmp_path))["workspace"]["workspaceId"]
    source = dsh.api.call("session/create", workspaceId=workspace, agentPreset="minimal")["sessionId"]
    configure = """const agent = ctx.get("agents").get(source);
        agent.options.maxTokens = 777;
        ctx.get("sessionController").agents.selectForNextRequest(agent, { provider, model });
        await ctx.get("workspaceRegistry").pinSession(source)"""
    dsh.inside(configure, source=source, provider="deepseek-official", model="deepseek-v4-pro")
    before = dsh.next_request(source, "First try")
    dsh.command(source, "/permission read-only")

    child = dsh.edit(source, dsh.seq_of(source, "First try"), "Second try")
    dsh.wait_for_turn(child)
    after = dsh.last_request(child)
    assert (after.body["model"], after.body["max_tokens"]) == ("deepseek-v4-pro", 777)
    assert (after.tools, after.system) == (before.tools, before.system)
    assert last_of(dsh, child, "sandbox/mode") == {"mode": "read-only"}
    places = 'const all = ctx.get("workspaceRegistry"); return [all.get(id).sessionIds, all.pinnedSessionIds]'
    assert dsh.inside(places, id=workspace) == [[child, source], [child]]


def test_copies_of_the_text_in_a_command_a_title_and_a_to_do_list_go_too(dsh, model):
    model.script("Map the lynx", Use("todo_write", todos=[{"content": "Feed the vole", "status": "pending"}]))
    source = dsh.new_session()
    dsh.command(source, "/plan Map the lynx")
    dsh.wait_for_turn(source)
    call = next(event["seq"] for event in dsh.stored(source) if event["type"] == "tool/call")
    child = dsh.delete_message(source, call)
    child = dsh.delete_message(child, dsh.seq_of(child, "Map the lynx"))
    everything = dsh.next_request(child).text + json.dumps(dsh.stored(child))
    assert "lynx" not in everything
    assert "vole" not in everything
    assert last_of(dsh, child, "plan/mode") == {"active": True}


def test_two_requests_at_once_make_one_new_session(dsh):
    source = dsh.converse("Only once")
    seq, before = dsh.seq_of(source, "Only once"), dsh.sessions()
    with ThreadPoolExecutor() as pool:
        attempts = [pool.submit(dsh.edit, source, seq, "Again") for _ in range(2)]
    [refused] = [attempt.exception().code for attempt in attempts if attempt.exception()]
    assert refused in ("busy", "archived")
    assert len(dsh.sessions() - before) == 1


@pytest.mark.parametrize(
    ("service", "method"),
    [("sessionPersistence", "create"), ("agents", "resume"), ("workspaceRegistry", "list")],
)
def test_a_failure_at_any_step_leaves_only_the_source(dsh, service, method):
    source = dsh.converse("Keep me")
    seq, before, events = dsh.seq_of(source, "Keep me"), dsh.sessions(), dsh.stored(source)
    fail_once = """const target = ctx.get(service)[Symbol.for("cordis.original")];
        target[method] = () => { delete target[method]; throw new Error("The disk is full"); }"""
    dsh.inside(fail_once, service=service, method=method)
    assert refusal(dsh.edit, source, seq, "Lose me") == "not_created"
    assert (dsh.sessions(), dsh.stored(source)[: len(events)]) == (before, events)
    assert said(dsh.next_request(source), "Keep me", "Lose me") == ["Keep me"]


def test_nothing_is_deleted_but_what_was_confirmed(dsh):
    source = dsh.converse("As it is")
    seq = dsh.seq_of(source, "As it is")
    assert refusal(dsh.ask, "history.deleteMessage", session=source, seq=seq, confirmed=[]) == "changed"
    assert refusal(dsh.edit, source, seq, " \n") == "empty"
    assert refusal(dsh.edit, "no-such-session", seq, "Text") == "unavailable"
    assert source not in dsh.archived()


def test_models_of_a_catalog_and_of_deepseek_take_capabilities_and_give_them_back(dsh):
    dsh.set_provider("openai", value={"apiKeyEnv": "DEEPSEEK_API_KEY"})
    for provider, namespace in [("deepseek-official", "llm-deepseek"), ("openai", "llm-pi-ai")]:
        address = {"provider": provider, "settingsNs": namespace}
        models = [row["id"] for row in dsh.ask("history.models", **address)["models"]]
        name = next(each for each in models if "image" in dsh.model_info(provider, each)["inputModalities"])
        for vision, inputs in [("text", ["text"]), ("inherit", ["text", "image"])]:
            row = dsh.ask("history.models", **address)["models"][models.index(name)]
            dsh.ask("history.saveModel", **address, model=name, seen=row["entry"], wanted={"vision": vision})
            assert dsh.model_info(provider, name)["inputModalities"] == inputs
        assert [row["id"] for row in dsh.ask("history.models", **address)["models"]] == models
