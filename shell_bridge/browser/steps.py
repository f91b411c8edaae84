"""Carries out one action on a page."""

import asyncio
from contextlib import suppress

import msgspec

from shell_bridge.base.urls import site_of
from shell_bridge.browser import keyboard, pointer
from shell_bridge.browser.answers import Count, PageError, Settled, Size
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.journal import without_credentials
from shell_bridge.browser.loading import Phase
from shell_bridge.browser.reading import search
from shell_bridge.browser.reply import DEFAULT_CHARS, masked
from shell_bridge.browser.settling import arrival, settle
from shell_bridge.browser.targets import take
from shell_bridge.browser.uploads import upload
from shell_bridge.desk.devtools import ProtocolError
from shell_bridge.tools import actions
from shell_bridge.tools.definitions import clamp

DEFAULT_WAIT_MS = 500
RESIZE_FRAMES = 30
LAYOUT_WIDTHS = {"desktop": 1280, "phone": 390}
_AS_VALUE = "function () { return this instanceof Element ? this.outerHTML : this }"


async def perform(driver: Driver, action: actions.Action) -> Settled:
    """An action that has no case here has been done by the batch, and is only waited for."""
    match action:
        case actions.Click():
            return await pointer.click(driver, action)
        case actions.Hover():
            return await pointer.hover(driver, action)
        case actions.Check():
            return await pointer.check(driver, action)
        case actions.Drag():
            return await pointer.drag(driver, action)
        case actions.Fill() | actions.Type():
            return await keyboard.enter_text(driver, action)
        case actions.Select():
            return await keyboard.select(driver, action)
        case actions.Press():
            return await keyboard.press(driver, action)
        case actions.Upload():
            return await upload(driver, action)
        case actions.Scroll():
            return await _scroll(driver, action)
        case actions.Wait():
            await _wait(driver, action)
            return Settled(done=True)
        case actions.Dialog():
            await _answer_dialog(driver, action)
        case actions.Viewport():
            await _lay_out(driver, action)
        case actions.Evaluate():
            await _evaluate(driver, action)
    return await settle(driver)


async def _scroll(driver: Driver, action: actions.Scroll) -> Settled:
    frame, _ = await take(driver, "scroll", action.selector, x=action.x, y=action.y)
    settled = await settle(driver, frame)
    if settled.scrolled:
        driver.reply.say(f"Scrolled {settled.scrolled}.")
    return settled


async def _wait(driver: Driver, action: actions.Wait) -> None:
    if not (action.text or action.selector or action.url):
        await asyncio.sleep(
            clamp(DEFAULT_WAIT_MS if action.ms is None else action.ms, 0, actions.MAX_WAIT_MS) / 1000
        )
        return
    ms = clamp(action.ms or actions.MAX_WAIT_MS, 0, actions.MAX_CONDITION_MS)
    now = asyncio.get_running_loop().time
    deadline = now() + ms / 1000
    while True:
        await arrival(driver.page)
        with suppress(ProtocolError):
            if all(present != action.gone for present in await _presence(driver, action)):
                return
            if now() > deadline:
                raise PageError("wait_timeout", f"It did not {'go' if action.gone else 'appear'} in {ms} ms.")
            await driver.ask(driver.main, "nextChange", object)


async def _presence(driver: Driver, action: actions.Wait) -> list[bool]:
    present = [(await search(driver, None, action.text, 1)).total > 0] if action.text else []
    if action.selector:
        try:
            frame, target, elsewhere = await driver.locate(action.selector)
            present.append(elsewhere + (await driver.ask(frame, "count", Count, target=target)).shown > 0)
        except PageError as error:
            if error.code != "stale_ref" or not action.gone:
                raise
    if action.url:
        await driver.document_of(driver.main)  # refuses an address that the agent may not see
        present.append(
            action.url in masked(without_credentials(driver.main.url), driver.page.secrets.values())
        )
    return present


async def _answer_dialog(driver: Driver, action: actions.Dialog) -> None:
    page, dialog = driver.page, driver.page.tab.dialog
    if dialog is None:
        raise PageError(
            "no_dialog",
            "No alert, confirm or prompt is open. A dialog inside the page is answered by a click.",
        )
    if not driver.may_see(dialog.url) and site_of(dialog.url):
        raise PageError(
            "other_site", "The dialog is from a site that this session may not see. The user can answer it."
        )
    page.post(
        "Page.handleJavaScriptDialog",
        accept=action.accept,
        promptText=dialog.default if action.text is None else action.text,
    )
    await page.until(lambda: page.tab.dialog is not dialog)
    if dialog.kind == "beforeunload" and action.accept and page.loading.phase is Phase.IDLE:
        page.loading.expect_navigation()


async def _lay_out(driver: Driver, action: actions.Viewport) -> None:
    tab = driver.page.tab
    width = LAYOUT_WIDTHS[action.width] if isinstance(action.width, str) else action.width
    await driver.ask(driver.main, "begin", object, awaitFrame=True)
    before = size = await driver.ask(driver.main, "viewport", Size)
    changes, tab.layout_width = tab.layout_width != width, width
    driver.visit.desk.commit()
    for _ in range(RESIZE_FRAMES * changes):
        size = await driver.ask(driver.main, "drawn", Size)
        if size[0] == width or (width is None and size != before):
            break
    driver.reply.say("The viewport is {:.0f} by {:.0f} px.".format(*size))
    if (page_width := await driver.ask(driver.main, "pageWidth", float)) > size.width:
        driver.reply.say(f"The page is {page_width:.0f} px wide, so it scrolls sideways.")


async def _evaluate(driver: Driver, action: actions.Evaluate) -> None:
    if not driver.visit.desk.settings.current.allow_scripts:
        raise PageError(
            "scripts_off",
            "Scripts are off, since they can read masked fields. The user can turn on allowScripts.",
        )
    await driver.ask(driver.main, "begin", object)
    run = driver.page.send
    outcome = await driver.page.promptly(
        run(
            "Runtime.evaluate",
            expression=action.script,
            replMode=True,
            awaitPromise=True,
            objectGroup="evaluate",
        )
    )
    if "objectId" in outcome["result"] and "exceptionDetails" not in outcome:
        outcome = await driver.page.promptly(
            run(
                "Runtime.callFunctionOn",
                objectId=outcome["result"]["objectId"],
                functionDeclaration=_AS_VALUE,
                awaitPromise=True,
                returnByValue=True,
            )
        )
    driver.page.post("Runtime.releaseObjectGroup", objectGroup="evaluate")
    result = outcome["result"]
    text = (
        msgspec.json.encode(result["value"]).decode()
        if "value" in result
        else result.get("description", "undefined")
    )
    text = masked(text, driver.page.secrets.values())
    if len(text) > DEFAULT_CHARS:
        driver.reply.say(f"The script's result is cut to {DEFAULT_CHARS} of {len(text)} characters.")
    if "exceptionDetails" in outcome:
        raise PageError("script_error", "The script threw.", text[:DEFAULT_CHARS])
    driver.reply.quote(f"Result: {text[:DEFAULT_CHARS]}")
