import json

import pytest

from shell_bridge.base.errors import BridgeError
from tests.conversations.world import MODEL


def test_the_snapshot_is_taken_at_the_first_question_and_then_fixed(dsh):
    chat = dsh.chat()
    assert dsh.streams == []
    dsh.exchange(chat, "One?", "First.")
    dsh.history = [{"role": "user", "text": "Changed"}]
    dsh.exchange(chat, "Two?", "Second.")
    first, *rest = (each["text"] for each in dsh.streams[-1]["messages"])
    background, question = first.split("\n\n")
    assert json.loads(background) == {
        "conversation": [{"role": "user", "text": "Earlier"}],
        "passage": "A passage",
    }
    assert [question, *rest] == ["One?", "First.", "Two?"]


@pytest.mark.parametrize(("extra", "code"), [(0, None), (1, "context_limit")])
def test_the_context_limit(dsh, extra, code):
    dsh.history = [{"role": "user", "text": "🌊" * (2_097_152 + extra)}]
    assert dsh.refusal("side.send", id=dsh.chat(), text="Why?") == code


@pytest.mark.parametrize(
    ("text", "code"),
    [("🌊" * 65_536, None), ("x" * 65_537, "question_limit"), (" \n", "no_question")],
    ids=["longest", "longer", "blank"],
)
def test_the_question_limit(dsh, text, code):
    chat = dsh.chat()
    assert dsh.refusal("side.send", id=chat, text=text) == code
    assert dsh.entries(chat) == ([] if code else [text])


def test_a_reply_stops_at_its_limit_with_reasoning_counted(dsh):
    chat = dsh.chat()
    dsh.call("side.send", id=chat, text="Go")
    dsh.write("r" * 262_140, "reasoning")
    dsh.write("1234")
    assert dsh.seen[chat]["heading"]["status"] == "running"
    dsh.write("5")
    assert dsh.entries(chat)[2:] == ["1234", "reply_limit"]
    assert dsh.streams[-1]["end"].cancelled()


def test_a_chat_takes_64_questions(dsh):
    chat = dsh.chat()
    for _ in range(64):
        dsh.exchange(chat, "Q", "A")
    assert dsh.refusal("side.send", id=chat, text="Q") == "questions_limit"


def test_a_chat_stops_at_its_total(dsh):
    chat = dsh.chat()
    for _ in range(8):
        dsh.exchange(chat, "Q", "a" * 262_144)
    *texts, notice = dsh.entries(chat)
    assert (sum(map(len, texts)), notice) == (2_097_152, "chat_limit")
    assert dsh.refusal("side.send", id=chat, text="Q") == "chat_limit"


def test_a_reply_has_two_minutes_and_an_idle_chat_thirty(world, dsh):
    chat = dsh.chat()
    dsh.call("side.send", id=chat, text="Go")
    dsh.write("Slow")
    world.advance(119)
    assert dsh.refusal("side.send", id=chat, text="Well?") == "busy"
    world.advance(1)
    assert dsh.entries(chat) == ["Go", "Slow", "timeout"]
    assert dsh.streams[-1]["end"].cancelled()
    world.advance(30 * 60 - 1)
    assert chat in dsh.seen
    world.advance(1)
    assert dsh.endings == {chat: "expired"}


def test_a_stopped_reply_cannot_write_into_the_next(dsh):
    chat = dsh.chat()
    dsh.call("side.send", id=chat, text="One")
    dsh.call("side.stop", id=chat)
    dsh.call("side.send", id=chat, text="Two")
    dsh.write("late", stream=0)
    assert dsh.entries(chat) == ["One", "stopped", "Two"]
    [message] = dsh.streams[-1]["messages"]
    assert message["text"].endswith('"A passage"}\n\nTwo')


def test_asking_a_failed_question_again_takes_its_place(dsh):
    chat = dsh.chat()
    dsh.call("side.send", id=chat, text="One")
    dsh.finish(BridgeError("model_error", "Down."))
    assert dsh.entries(chat) == ["One", "model_error"]
    dsh.exchange(chat, "One", "Up.")
    assert dsh.entries(chat) == ["One", "Up."]


def test_a_chat_belongs_to_its_page_and_ends_with_it(dsh):
    chat = dsh.chat()
    dsh.call("side.send", id=chat, text="Go")
    assert dsh.call("side.list", page="other") == []
    assert dsh.refusal("side.stop", page="other", id=chat) == "ended"
    dsh.show(other="s")
    assert dsh.endings == {chat: "closed"}
    assert dsh.streams[-1]["end"].cancelled()


def test_the_chosen_model_is_remembered_for_chats_of_that_dsh(world, dsh):
    chosen = {"provider": "p", "model": "other", "reasoningEffort": "max"}
    dsh.call("side.choose", id=dsh.chat(), model=chosen)
    again, elsewhere = world.connect(), world.connect("/home/b/.dsh")
    opened = [(again, again.chat()), (again, again.fork()), (elsewhere, elsewhere.chat())]
    assert [each.seen[identity]["heading"]["model"] for each, identity in opened] == [chosen, MODEL, MODEL]
