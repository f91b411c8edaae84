"""Side conversations in the real DSH and Chromium, on a scripted model."""

import tempfile
import time
from statistics import median

from playwright.sync_api import expect

from benchmarks.timing import RUNS
from tests.dsh.conversations.driver import Side
from tests.rig.dsh import Dsh
from tests.rig.dsh_page import DshPage, launch_chromium
from tests.rig.model import Pause, Say, ScriptedModel
from tests.rig.waiting import eventually

CHUNKS = 150
CHUNK_GAP_SECONDS = 0.03
LONG_PARENT_TURNS = 1000
ANSWER = "The moon pulls the sea. " + "Twice a day the water rises, and twice it falls. " * 10

# Playing a thousand turns takes minutes, so this repeats a session's first in its log.
REPEATER = """
export const inject = ["sessions"];
const KINDS = ["turn/start", "step/start", "user/message", "assistant/message", "step/end", "turn/end"];
export function apply(ctx, { turns }) {
  ctx.on("agent/status", ({ agent: { session }, status }) => {
    if (status !== "idle" || session.header.origin) return;
    const first = session.snapshotEvents().filter(({ type, data }) =>
      KINDS.includes(type) && (type !== "user/message" || data.source.kind === "user"));
    if (!JSON.stringify(first).includes("At length")) return;
    for (let turn = 2; turn <= turns; turn++) {
      for (const { type, data, surfaceOp } of first) {
        const copy = structuredClone(data);
        if (copy.turn) copy.turn = turn;
        if (surfaceOp) (copy.message ?? copy).id = crypto.randomUUID();
        session.append(type, copy, ...(surfaceOp ? [{ surfaceOp }] : []));
      }
    }
  });
}
"""

# From the next click until the frame that shows the composer has been painted.
TIME_OPENING = """() => {
  window.opening = new Promise((resolve) => addEventListener("click", ({ timeStamp }) => {
    const look = () => document.querySelector(".sb-thread textarea")
      ? setTimeout(() => resolve(performance.now() - timeStamp))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { capture: true, once: true }));
}"""

TIME_CHUNKS = """panel => {
  window.arrivals = [];
  new MutationObserver(() => {
    const count = panel.querySelector(".sb-answer")?.textContent.match(/wave/g)?.length ?? 0;
    while (arrivals.length < count) arrivals.push(performance.timeOrigin + performance.now());
  }).observe(panel, { subtree: true, childList: true, characterData: true });
}"""

TIME_ENTER = """() => addEventListener("keydown", () => { window.pressedAt = Date.now(); }, true)"""


def measure() -> dict[str, float]:
    """Median milliseconds, by label."""
    with (
        tempfile.TemporaryDirectory() as folder,
        ScriptedModel() as model,
        Dsh(folder, model) as dsh,
        launch_chromium() as chromium,
    ):
        dsh.add_plugin("repeater", REPEATER, turns=LONG_PARENT_TURNS)
        dsh.install()
        dsh.start()
        model.fallback = Say(*(f"{word} " for word in ANSWER.split()))
        dsh.run_turn(brief := dsh.new_session(), "In brief")
        dsh.run_turn(lengthy := dsh.new_session(), "At length")
        eventually(lambda: len(dsh.turns(lengthy)) == LONG_PARENT_TURNS, "the long session", seconds=300)
        side = Side(DshPage(chromium, dsh).open())
        side.page.evaluate(TIME_ENTER)

        side.ui.open_session(brief)
        opening = median(_opening_ms(side) for _ in range(RUNS))
        chunk = _chunk_ms(side, model)
        short = _asking_ms(side, model, turns=1)
        side.ui.open_session(lengthy)
        side.ui.wait_for_turn(LONG_PARENT_TURNS)
        long = _asking_ms(side, model, turns=LONG_PARENT_TURNS)
    return {
        "Side panel opens": opening,
        "A streamed chunk, from model to panel": chunk,
        **{f"A 1,000-turn parent adds, to {kind}": long[kind] - short[kind] for kind in short},
    }


def _close(side: Side) -> None:
    side.button("Close and discard").click()
    expect(side.panel).to_have_count(0)
    # Lets the sidebar finish sliding, and DSH finish erasing.
    time.sleep(1)


def _opening_ms(side: Side) -> float:
    side.offer_on("The moon")
    side.page.evaluate(TIME_OPENING)
    side.bar.get_by_role("button", name="Ask in side chat").click()
    milliseconds = side.page.evaluate("opening")
    _close(side)
    return milliseconds


def _chunk_ms(side: Side, model: ScriptedModel) -> float:
    sent_at = []
    pieces = [
        piece
        for number in range(CHUNKS)
        for piece in (
            Pause(CHUNK_GAP_SECONDS),
            lambda: sent_at.append(time.time() * 1000),
            "a **wave** " if number % 20 else "\n\nOne wave ",
        )
    ]
    model.script("Stream it", Say(*pieces, "and calm."))
    side.act_on("The moon", "Ask in side chat")
    side.panel.evaluate(TIME_CHUNKS)
    side.send("Stream it")
    time.sleep(CHUNKS * CHUNK_GAP_SECONDS)  # an assertion that polls would compete with the page
    side.wait_for_answer("and calm.")
    arrivals = side.page.evaluate("arrivals")
    _close(side)
    return median(arrived - sent for sent, arrived in zip(sent_at, arrivals, strict=True))


def _asking_ms(side: Side, model: ScriptedModel, turns: int) -> dict[str, float]:
    """From Enter on a first question until the model has the whole request."""

    def once(open_conversation) -> float:
        heard_at = []
        script = model.script("Time this", lambda _: heard_at.append(time.time() * 1000) or "Timed.")
        open_conversation()
        expect(side.input).to_be_focused()
        time.sleep(0.5)
        side.send("Time this")
        side.wait_for_answer("Timed.")
        assert script.requests[0].text.count("The moon pulls the sea") == turns
        milliseconds = heard_at[0] - side.page.evaluate("pressedAt")
        _close(side)
        return milliseconds

    openers = {
        "a side chat": lambda: side.act_on("The moon", "Ask in side chat"),
        "/side": lambda: side.command("/side"),
    }
    return {kind: median(once(opener) for _ in range(RUNS)) for kind, opener in openers.items()}
