"""From an action's selector to the element that it uses."""

from shell_bridge.browser.answers import Taken
from shell_bridge.browser.discovery import introduce
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.frames import Frame
from shell_bridge.browser.geometry import box_in_view
from shell_bridge.protocol.window import Mark


async def take(driver: Driver, command: str, selector: str | None, **given: object) -> tuple[Frame, Taken]:
    """Has the page ready the element for input. Without a selector, the frame with the focus is asked."""
    frame, target, elsewhere = (
        await driver.locate(selector) if selector else (await focused_frame(driver), None, 0)
    )
    if frame.parent:
        await driver.ask(driver.main, "begin", object)
    taken = await driver.ask(frame, command, Taken, target=target, **given)  # type: ignore[arg-type]
    if taken.matches + elsewhere > 1:
        which = f", {taken.ref}," if taken.ref else ""
        note = f"{taken.matches + elsewhere} elements match {selector!r}; the first{which} was used."
        driver.reply.say(note)
    if any(taken.box[2:]):
        driver.visit.desk.order(
            Mark(driver.page.tab.view, await box_in_view(driver, frame, taken.box, taken.viewport))
        )
    return frame, taken


async def focused_frame(driver: Driver) -> Frame:
    """Keys go wherever the focus is, so the agent must be allowed to see that frame."""
    frames, frame = driver.page.frames.by_id, driver.main
    if len(frames) > 1:
        await introduce(driver.page)
        while inner := frames.get(await driver.ask(frame, "focusedFrame", str) or ""):
            frame = inner
    return frame
