"""Tells the page script what only DevTools can find: frames' elements, and what the watcher missed."""

from collections.abc import Iterator
from contextlib import suppress

from shell_bridge.base.urls import site_of
from shell_bridge.browser.answers import PageError
from shell_bridge.browser.frames import FRAME_SECONDS, Document, Frame
from shell_bridge.browser.page import Page
from shell_bridge.desk.devtools import Json, ProtocolError

MAX_HANDED_NODES = 5000
_ADOPT = "function (how, detail, ...nodes) { for (const node of nodes) agent[how](node, detail) }"
_POINTER_EVENTS = ("click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup")


async def introduce(page: Page) -> bool:
    """Returns whether there was anything new to tell."""
    told = False
    for frame in list(page.frames.by_id.values()):
        with suppress(ProtocolError, PageError):
            if frame.parent and frame.parent.document and frame.owner_node is None:
                told = True
                await page.promptly(_introduce_owner(page, frame, frame.parent.document), FRAME_SECONDS)
            if (document := frame.document) and (search := document.closed_root_search):
                document.closed_root_search = None
                if (await page.promptly(search, FRAME_SECONDS))["result"]:
                    told = True
                    await page.promptly(_introduce_closed_roots(page, document))
            if page.joined_late and frame.parent is None and frame.document and site_of(frame.url):
                page.joined_late, told = False, True
                await page.promptly(_introduce_listeners(page, document := frame.document))
                await page.promptly(_introduce_closed_roots(page, document))
    return told


async def _introduce_owner(page: Page, frame: Frame, outer: Document) -> None:
    node = (await page.devtools.send(outer.session, "DOM.getFrameOwner", frameId=frame.id))["backendNodeId"]
    await _hand_over(page, outer, "adoptFrame", [node], frame.id)
    frame.owner_node = node


async def _describe_document(page: Page, document: Document, method: str) -> Json:
    send = page.devtools.send
    handle = await send(
        document.session, "Runtime.evaluate", expression="document", uniqueContextId=document.unique_context
    )
    return await send(document.session, method, objectId=handle["result"]["objectId"], depth=-1, pierce=True)


async def _introduce_listeners(page: Page, document: Document) -> None:
    listeners = (await _describe_document(page, document, "DOMDebugger.getEventListeners"))["listeners"]
    nodes = {
        each["backendNodeId"]
        for each in listeners
        if each["type"] in _POINTER_EVENTS and "backendNodeId" in each
    }
    await _hand_over(page, document, "adoptListener", list(nodes))


async def _introduce_closed_roots(page: Page, document: Document) -> None:
    tree = (await _describe_document(page, document, "DOM.describeNode"))["node"]
    await _hand_over(page, document, "adoptRoot", list(_closed_roots(tree)))


def _closed_roots(tree: Json) -> Iterator[int]:
    nodes = [tree]
    for node in nodes:
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        nodes += node.get("shadowRoots", []) + node.get("children", [])


async def _hand_over(page: Page, document: Document, how: str, nodes: list[int], detail: str = "") -> None:
    send, session = page.devtools.send, document.session
    lookups = [
        send(
            session,
            "DOM.resolveNode",
            backendNodeId=node,
            executionContextId=document.context,
            objectGroup=how,
        )
        for node in nodes[:MAX_HANDED_NODES]
    ]
    handles = [{"objectId": (await lookup)["object"]["objectId"]} for lookup in lookups]
    page.call(document, _ADOPT, [{"value": how}, {"value": detail}, *handles])
    page.devtools.post(session, "Runtime.releaseObjectGroup", objectGroup=how)
