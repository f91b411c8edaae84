"""Trusted keyboard input, and the fields that take none: fill, type, press and select."""

from shell_bridge.browser.answers import PageError, Settled
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.frames import Frame
from shell_bridge.browser.keys import chord_events, typing_events
from shell_bridge.browser.settling import Input, settle
from shell_bridge.browser.targets import focused_frame, take
from shell_bridge.desk.devtools import Json
from shell_bridge.tools.actions import Fill, Press, Select, Type

MAX_KEYED_CHARS = 1000
"""Of a longer text only this much, at its end, is typed key by key."""
KEYS_PER_BATCH = 40


async def _send_keys(driver: Driver, events: list[Json], *, last: bool = False) -> None:
    for start in range(0, len(events), KEYS_PER_BATCH):
        sent = [
            driver.page.send("Input.dispatchKeyEvent", **event)
            for event in events[start : start + KEYS_PER_BATCH]
        ]
        driver.input_sent = last and start + KEYS_PER_BATCH >= len(events)
        await driver.page.promptly(sent[-1])


async def _insert(driver: Driver, frame: Frame, text: str, *, editor: bool) -> None:
    if text and not (editor and "\n" in text and await driver.ask(frame, "paste", bool, text=text)):
        await driver.page.promptly(driver.page.send("Input.insertText", text=text))


async def enter_text(driver: Driver, action: Fill | Type) -> Settled:
    text, by_keys = action.text.replace("\r\n", "\n"), isinstance(action, Type)
    frame, taken = await take(
        driver, "readyForText", action.selector, text=text, replace=action.replace, byKeys=by_keys
    )
    editor = taken.way == "editor"
    if taken.way == "field" and text and not by_keys:
        inserted = Input(driver.page.send("Input.insertText", text=text), "beforeinput")
        return _read_back(driver, action, await settle(driver, frame, after=inserted))
    if taken.way != "set":
        if editor and (action.replace or not taken.at_caret):
            # By keys, since an editor may hold more than it has drawn.
            await _send_keys(driver, chord_events("Control+a" if action.replace else "Control+End"))
            await driver.ask(frame, "drawn", object)
        if action.replace and not taken.empty and (editor or not text):
            await _send_keys(driver, chord_events("Backspace"))
        keyed = text[-MAX_KEYED_CHARS:] if by_keys else ""
        await _insert(driver, frame, text[: len(text) - len(keyed)], editor=editor)
        await _send_keys(driver, typing_events(keyed), last=True)
    return _read_back(driver, action, await settle(driver, frame))


async def select(driver: Driver, action: Select) -> Settled:
    values = [action.value] if isinstance(action.value, str) else action.value
    frame, _ = await take(driver, "select", action.selector, values=values)
    return _read_back(driver, action, await settle(driver, frame))


async def press(driver: Driver, action: Press) -> Settled:
    events = chord_events(action.key)
    if action.selector:
        frame, _ = await take(driver, "focus", action.selector)
    else:
        frame = await focused_frame(driver)
        for each in dict.fromkeys([driver.main, frame]):
            await driver.ask(each, "begin", object)
    await _send_keys(driver, events, last=True)
    return await settle(driver, frame)


def _read_back(driver: Driver, action: Fill | Type | Select, settled: Settled) -> Settled:
    field = repr(action.selector) if action.selector else "The field"
    holds = f"{field} holds {settled.shown}"
    # Keys can do their work and leave no text: Enter sends a message, a comma makes a tag.
    if settled.outcome == "unchanged" and not isinstance(action, Type):
        raise PageError("rejected", "The page did not keep that value.", holds)
    if settled.outcome == "gone":
        driver.reply.say(f"{field} was removed by the page, so its value could not be read back.")
    elif settled.outcome != "same":
        driver.reply.say(f"{field} holds something other than what was entered.")
        driver.reply.quote(holds)
    return settled
