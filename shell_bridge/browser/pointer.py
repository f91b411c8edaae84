"""Trusted mouse input: click, hover, check and drag."""

import asyncio
import sys

from shell_bridge.browser.answers import PageError, Settled, Taken
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.frames import Frame
from shell_bridge.browser.geometry import to_view
from shell_bridge.browser.keys import MODIFIER_BITS
from shell_bridge.browser.settling import Input, settle
from shell_bridge.browser.targets import take
from shell_bridge.desk.devtools import Json
from shell_bridge.tools.actions import Check, Click, Drag, Hover

MAX_AIMS = 4
REAIM_SECONDS = 0.2
"""For what the pointer's arrival set off, such as the loading of a hover picture."""
FRAME_PATIENCE_SECONDS = 2
DRAG_STEPS = 5
DRAG_THRESHOLD_PX = 8
DRAG_OVERSHOOT_PX = 3
_NEW_TAB_BIT = MODIFIER_BITS["Meta" if sys.platform == "darwin" else "Control"]
_BUTTON_BITS = {"left": 1, "right": 2, "middle": 4}


def _mouse(driver: Driver, kind: str, point: complex, **more: object) -> asyncio.Future[Json]:
    driver.page.pointer = point
    return driver.page.send("Input.dispatchMouseEvent", type=kind, x=point.real, y=point.imag, **more)


async def aim(driver: Driver, selector: str, **aiming: object) -> tuple[Frame, Taken, complex]:
    """The point in the view at which the pointer reaches the element."""
    now = asyncio.get_running_loop().time
    deadline, scroll = now() + FRAME_PATIENCE_SECONDS, False
    while True:
        frame, taken = await take(driver, "aim", selector, scroll=scroll, **aiming)
        if frame.session != driver.main.session:
            # Input finds another process's frame by the picture last drawn, and its scrolling arrives late.
            await driver.ask(frame, "drawn", object)
            await driver.ask(driver.main, "drawn", object)
        try:
            [point] = await to_view(driver, frame, [complex(taken.x, taken.y)], uncovered=not taken.needless)
            if taken.stir:
                # Menus heed what came under the pointer at its next move: a hand's first pixel.
                await driver.page.promptly(_mouse(driver, "mouseMoved", driver.page.pointer + 1))
            return frame, taken, point
        except PageError as error:
            if error.code not in ("covered", "out_of_view") or now() > deadline:
                raise
        if scroll:
            await driver.ask(driver.main, "drawn", object)
        scroll = True


async def click(driver: Driver, action: Click, *, checked: bool | None = None) -> Settled:
    modifiers = sum(MODIFIER_BITS[name] for name in set(action.modifiers))
    for _ in range(MAX_AIMS):
        frame, taken, point = await aim(
            driver,
            action.selector,
            x=action.x,
            y=action.y,
            press=True,
            newTab=action.new_tab,
            checked=checked,
        )
        if taken.needless:
            return Settled(done=True, checked=checked)
        held = modifiers | (_NEW_TAB_BIT if taken.link else 0)
        # A lone move waits for the next frame. One with a press behind it does not.
        events = [_mouse(driver, "mouseMoved", point, modifiers=held)]
        for count in range(1, action.count + 1):
            for kind, buttons in (("mousePressed", _BUTTON_BITS[action.button]), ("mouseReleased", 0)):
                events.append(
                    _mouse(
                        driver,
                        kind,
                        point,
                        button=action.button,
                        buttons=buttons,
                        clickCount=count,
                        modifiers=held,
                    )
                )
        if taken.link:
            driver.page.noticed.setdefault("Page.windowOpen", ("", {}))
        settled = await settle(driver, frame, after=Input(events[-1], "pointerup", action.count))
        if settled.press == "slipped":
            driver.reply.say("The element moved as it was pressed, so it got the press but no click.")
        if settled.press in ("hit", "slipped"):
            return settled
        if settled.press == "unseen":
            raise PageError(
                "not_delivered", "The element did not receive the click, which may have landed elsewhere."
            )
        driver.input_sent = False
        await asyncio.sleep(REAIM_SECONDS)
    raise PageError("moving")


async def check(driver: Driver, action: Check) -> Settled:
    settled = await click(driver, Click(action.selector), checked=action.checked)
    if settled.checked not in (None, action.checked):
        raise PageError(
            "rejected", f"It was clicked, but is still {'checked' if settled.checked else 'unchecked'}."
        )
    return settled


async def hover(driver: Driver, action: Hover) -> Settled:
    frame, _, point = await aim(driver, action.selector, x=action.x, y=action.y, evenDisabled=True)
    await driver.page.promptly(_mouse(driver, "mouseMoved", point))
    return await settle(driver, frame)


async def drag(driver: Driver, action: Drag) -> Settled:
    if action.to is None and action.x is None and action.y is None:
        raise PageError("invalid_arguments", "drag needs `to`, or a distance in x or y.")
    roughly = await _drop_point(driver, action, 0)  # and a bad target fails before anything is picked up
    page = driver.page
    frame, _, start = await aim(driver, action.selector)
    page.noticed.pop("Input.dragIntercepted", None)
    page.post("Input.setInterceptDrags", enabled=True)
    _mouse(driver, "mouseMoved", start)
    await page.promptly(_mouse(driver, "mousePressed", start, button="left", buttons=1, clickCount=1))
    at = start
    try:
        # Widgets start a drag only past a threshold, and pick the drop place only while the pointer moves.
        way = roughly - start if action.to else roughly
        first = start + way / (abs(way) or 1) * min(DRAG_THRESHOLD_PX, abs(way))
        await page.promptly(_mouse(driver, "mouseMoved", first, button="left", buttons=1))
        end = await _drop_point(driver, action, start)
        # A sortable list gives way only once the pointer has passed an item's middle.
        to_middle = action.to and action.x is None and action.y is None
        past = end + (end - first) / (abs(end - first) or 1) * DRAG_OVERSHOOT_PX if to_middle else end
        for at in [*(first + (past - first) * step / DRAG_STEPS for step in range(1, DRAG_STEPS + 1)), end]:
            if "Input.dragIntercepted" not in page.noticed:
                await page.promptly(_mouse(driver, "mouseMoved", at, button="left", buttons=1))
        if html5 := page.noticed.get("Input.dragIntercepted"):
            for kind in ("dragEnter", "dragOver", "drop"):
                driver.input_sent = kind == "drop"
                await page.promptly(
                    page.send(
                        "Input.dispatchDragEvent", type=kind, x=end.real, y=end.imag, data=html5[1]["data"]
                    )
                )
    finally:
        released = _mouse(driver, "mouseReleased", at, button="left", clickCount=1)
        page.post("Input.setInterceptDrags", enabled=False)
    driver.input_sent = True
    await page.promptly(released)
    return await settle(driver, frame)


async def _drop_point(driver: Driver, action: Drag, start: complex) -> complex:
    if action.to is None:
        return start + complex(action.x or 0, action.y or 0)
    frame, taken = await take(driver, "dropPoint", action.to, x=action.x, y=action.y)
    return (await to_view(driver, frame, [complex(taken.x, taken.y)]))[0]
