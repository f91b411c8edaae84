"""Gives a page files from the workspace."""

from shell_bridge.base.paths import locate_inside
from shell_bridge.browser.answers import PageError, Settled
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.pointer import click
from shell_bridge.browser.settling import settle
from shell_bridge.browser.targets import take
from shell_bridge.tools.actions import Click, Upload

CHOOSER_SECONDS = 1


async def upload(driver: Driver, action: Upload) -> Settled:
    files = [locate_inside(path, driver.visit.session.workspace) for path in action.paths]
    if folder := next((path for path in files if not path.is_file()), None):
        raise PageError("bad_path", f"{str(folder)!r} is not a file.")
    page = driver.page
    frame, taken = await take(driver, "fileInput", action.selector)
    if taken.way:
        document = await driver.document_of(frame)
        session, multiple = document.session, taken.multiple
        found = await page.devtools.send(
            session, "Runtime.evaluate", expression="fileInput", uniqueContextId=document.unique_context
        )
        node = {"objectId": found["result"]["objectId"]}
    else:
        await click(driver, Click(action.selector))
        driver.input_sent = False
        await page.until(lambda: "Page.fileChooserOpened" in page.noticed, CHOOSER_SECONDS)
        session, chooser = page.noticed.pop("Page.fileChooserOpened", ("", {}))
        if "backendNodeId" not in chooser:
            raise PageError(
                "no_chooser", "It was clicked, but opened no file input. Name the input or its button."
            )
        node, multiple = {"backendNodeId": chooser["backendNodeId"]}, chooser["mode"] == "selectMultiple"
    if len(files) > 1 and not multiple:
        raise PageError("one_file", "This input takes one file.")
    driver.input_sent = True
    await page.promptly(
        page.devtools.send(session, "DOM.setFileInputFiles", files=[*map(str, files)], **node)
    )
    return await settle(driver, frame)
