"""The browser tools on DSH's own web page, a large application that nobody here wrote."""

import re

from tests.rig.model import Say, text_of
from tests.web.visitor import Visitor, step

PATIENCE_MS = 30_000


def test_an_agent_sends_a_message_and_reads_the_answer(agent, dsh, model):
    message = "Where is 東京?\nAnswer briefly."
    script = model.script("Where is 東京?", Say("It is in **Japan**, ", "on `Honshū`."))
    user = Visitor(agent)
    user.open(dsh.url)
    user.act(step("wait", selector="[contenteditable=true]", ms=PATIENCE_MS))
    composer = user.read().control(role="editor")

    filled = user.fill(composer, message)
    assert filled.control(role="editor").value == message
    answered = user.act(
        step("click", user.find(query="Send").control(re.compile("^Send"))),
        step("wait", text="on Honshū.", ms=PATIENCE_MS),
    )

    assert "It is in Japan, on Honshū." in answered
    assert message in text_of(script.requests[0].messages[0]["content"])
    assert user.read().control(role="editor").value == ""
