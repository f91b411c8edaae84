"""The official MCP client asks, and a real mouse and keyboard answer."""

import asyncio
import sys
import threading
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.rig.bridge import Tools, ref, start
from tests.rig.waiting import eventually

FORM = "<title>Order</title><form action=/thanks><input name=who aria-label=Name><button>Send</button></form>"


class McpAgent(Tools):
    def __init__(self, bridge):
        self._ready, self._leave = threading.Event(), asyncio.Event()
        self._running = start(self._run(bridge))
        assert self._ready.wait(60)

    async def _run(self, bridge):
        server = StdioServerParameters(
            command=sys.executable,
            args=["-m", "shell_bridge", "mcp"],
            env=bridge.environment,
            cwd=bridge.workspace,
        )
        async with stdio_client(server, sys.__stderr__) as streams, ClientSession(*streams) as self._session:
            await self._session.initialize()
            self._ready.set()
            await self._leave.wait()

    def begin(self, tool, **arguments):
        async def call():
            result = await self._session.call_tool(tool, arguments)
            return SimpleNamespace(text=result.content[0].text, error=result.is_error or None)

        return start(call())

    def close(self):
        async def leave():
            self._leave.set()

        start(leave())
        self._running.result(60)


@pytest.fixture(scope="module")
def shared_mcp(shared_bridge):
    agent = McpAgent(shared_bridge)
    yield agent
    agent.close()


@pytest.fixture
def mcp(shared_mcp, bridge, user):
    """It starts with neither a grant nor a denial."""
    yield shared_mcp
    if bridge.status().grants:
        user.revoke()
        eventually(lambda: not bridge.status().grants)
    bridge.advance_clock(31)


def allowed_read(agent, user, choice="allow", **how):
    reading = agent.begin("browser_read")
    user.answer(choice, **how)
    result = reading.result(60)
    assert not result.error, result.text
    return result.text


def test_a_click_on_allow_lets_the_agent_fill_and_send_a_form(mcp, user, site, bridge):
    site.route("/thanks", lambda request: request.reply(f"Thank you, {request.path.partition('=')[2]}"))
    assert "Order" not in mcp.navigate(site.page(FORM))
    page = allowed_read(mcp, user)
    outcome = mcp.act(
        {"type": "fill", "selector": ref(page, "Name"), "text": "Ada"},
        {"type": "click", "selector": ref(page, "Send")},
    )
    assert "Thank you, Ada" in outcome
    [grant] = bridge.status().grants
    assert 0 < grant.seconds_left <= 600


def test_deny_fails_the_call_closes_the_tab_and_holds_for_a_while(mcp, user, site, bridge):
    mcp.navigate(url := site.page(FORM))
    reading = mcp.begin("browser_read")
    user.answer("deny")
    assert reading.result(60).error and "denied" in reading.result().text
    assert bridge.status().tabs == 0

    mcp.navigate(url)
    assert "denied" in mcp.call("browser_read").text
    assert bridge.status().prompts == 0
    bridge.advance_clock(31)
    assert "Order" in allowed_read(mcp, user)


def test_a_grant_lapses_after_ten_minutes_and_always_does_not(mcp, user, site, bridge):
    mcp.navigate(site.page(FORM))
    allowed_read(mcp, user)
    bridge.advance_clock(400)
    assert "Order" in mcp.read()
    bridge.advance_clock(201)
    allowed_read(mcp, user, "always")
    bridge.advance_clock(100_000)
    assert "Order" in mcp.read()


def test_revoking_stops_a_batch_that_is_under_way(mcp, user, site, bridge):
    gate = threading.Event()
    site.route("/gate", lambda request: (gate.wait(60), request.reply("Gate open")))
    script = "fetch('/gate').then(async reply => out.append(await reply.text()))"
    mcp.navigate(site.page(f"<button onclick='tell(1)'>Go</button><p id=out><script>{script}</script>"))
    allowed_read(mcp, user)
    click, wait = {"type": "click", "selector": "button"}, {"type": "wait", "text": "Gate open", "ms": 30000}
    batch = mcp.begin("browser_act", actions=[click, wait, click])
    site.heard()
    user.revoke()
    eventually(lambda: not bridge.status().grants)
    gate.set()
    result = batch.result(60)
    assert result.error and "grant ended" in result.text
    assert site.told == [1]


def test_a_cancelled_call_never_runs(mcp, user, site, bridge):
    mcp.navigate(site.page("<button onclick='this.remove()'>Buy</button>"))
    buying = mcp.begin("browser_act", actions=[{"type": "click", "selector": "button"}])
    user.wait_for_question()
    buying.cancel()
    eventually(lambda: any(call.outcome == "cancelled" for call in bridge.status().calls))
    assert "Buy" in allowed_read(mcp, user)


def test_an_unanswered_call_returns_and_the_prompt_stays(agent, user, site, bridge):
    agent.navigate(site.page("<button onclick='this.remove()'>Buy</button>"))
    assert agent.with_options(patience_seconds=0.2).refused("click", "button").error == "still_waiting"
    user.answer("allow")
    assert "Buy" in agent.read()


def test_prompts_queue_and_each_session_has_one(mcp, agent, user, site, bridge):
    mcp.navigate(site.page("First <body bgcolor=#00ff00>"))
    first = [mcp.begin("browser_read"), mcp.begin("browser_find", query="First")]
    user.wait_for_question()
    agent.navigate(site.page("Second <body bgcolor=#ff00ff>"))
    second = agent.begin("browser_read")
    eventually(lambda: bridge.status().prompts == 2)
    eventually(lambda: user.sees((0, 255, 0)) and not user.sees((255, 0, 255)), "the first page, in view")

    user.answer("allow")
    assert all("First" in call.result(60).text for call in first)
    eventually(lambda: user.sees((255, 0, 255)), "the second page")
    assert not second.done()
    user.answer("deny")
    assert second.result(60).error == "denied"


@pytest.mark.parametrize("focused", ["page", "address bar"])
def test_keys_answer_wherever_the_focus_is(agent, user, site, bridge, focused):
    agent.navigate(site.page("<input style='width: 100%; height: 50vh' onkeydown='event.preventDefault()'>"))
    user.wait_for_interface()
    user.click(250, 150 if focused == "page" else 65)
    allowed_read(agent, user, "always", by_keys=True)
    assert [grant.seconds_left for grant in bridge.status().grants] == [None]


def test_a_prompt_ignores_input_for_half_a_second(agent, user, site, bridge):
    agent.navigate(site.page(FORM))
    user.focus()
    reading = agent.begin("browser_read")
    eventually(lambda: user.press("alt+1") or reading.done(), "a key to count")

    def last(words):
        return datetime.fromisoformat([line for line in bridge.log.splitlines() if words in line][-1][:23])

    assert last("prompt to read: allow") - last("asks to read") >= timedelta(seconds=0.5)


def test_closing_the_window_ends_tabs_and_grants_and_the_next_call_reopens_it(mcp, user, site, bridge):
    mcp.navigate(url := site.page(FORM))
    allowed_read(mcp, user, "always")
    user.close_window()
    eventually(lambda: not bridge.status().tabs)
    assert bridge.status().offline is None
    assert "Order" not in mcp.navigate(url)
    assert "Order" in allowed_read(mcp, user)


def test_a_handoff_hides_the_page_until_done(agent, user, site, bridge):
    agent.navigate(site.page("<input style='width: 100%; height: 200px' oninput='tell(value)'>"))
    allowed_read(agent, user)
    handoff = agent.begin("browser_act", actions=[{"type": "handoff", "text": "Please sign in"}])
    user.wait_for_question("handoff")
    user.click_page(100, 100)
    user.type("ada")
    eventually(lambda: "ada" in site.told)
    assert not handoff.done()
    user.done()
    assert handoff.result(60).error is None
    assert "ada" in agent.read()

    tabs = bridge.status().tabs
    handoff = agent.begin("browser_act", actions=[{"type": "handoff", "text": "Please pay"}])
    user.decline(by_keys=True)
    assert handoff.result(60).error
    assert bridge.status().tabs == tabs - 1
