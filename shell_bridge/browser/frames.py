"""A page's frames and their documents, kept up to date from DevTools events."""

import asyncio
from dataclasses import dataclass, field

from shell_bridge.base.urls import site_of
from shell_bridge.desk.devtools import Json

WORLD = "shell-bridge"
FRAME_SECONDS = 3
"""A stuck advertisement must not make the page around it unreadable."""


@dataclass(eq=False)
class Document:
    """Our isolated world in one document."""

    session: str
    context: int
    unique_context: str
    loader: str
    settled: bool = False
    """Its loading has been waited for."""
    closed_root_search: asyncio.Future[Json] | None = None
    """Of its source, for closed shadow roots that the parser attaches with no script to watch."""
    numbered_for: int = 0
    """The agent session whose refs it holds."""
    refs: list[range] = field(default_factory=list)


@dataclass(eq=False)
class Frame:
    id: str
    parent: "Frame | None"
    session: str
    url: str = ""
    loader: str = ""
    """The id of the request that brought its document, if we saw it arrive."""
    document: Document | None = None
    owner_node: int | None = None
    """Its <iframe>, once the parent's document has been told which that is."""

    @property
    def site_url(self) -> str:
        """A blank or inline frame belongs to its parent's site."""
        return self.url if site_of(self.url) or self.parent is None else self.parent.site_url

    @property
    def has_own_process(self) -> bool:
        return self.parent is None or self.parent.session != self.session


class FrameTree:
    def __init__(self, main_id: str, session: str) -> None:
        self.main = Frame(main_id, None, session)
        self.by_id = {main_id: self.main}

    def place(self, frame_id: str, parent_id: str | None, session: str) -> Frame:
        frame = self.by_id.get(frame_id)
        if frame is None:
            frame = self.by_id[frame_id] = Frame(
                frame_id, self.by_id.get(parent_id or "", self.main), session
            )
        frame.session = session
        return frame

    def adopt(self, session: str, tree: Json) -> None:
        """Takes in Page.getFrameTree's account of frames that were there before we listened."""
        given = tree["frame"]
        frame = self.place(given["id"], given.get("parentId"), session)
        frame.url = frame.url or given["url"]
        for child in tree.get("childFrames", ()):
            self.adopt(session, child)

    def observe(self, session: str, event: str, params: Json) -> None:
        match event:
            case "Page.frameAttached":
                self.place(params["frameId"], params["parentFrameId"], session)
            case "Page.frameDetached" if params.get("reason") != "swap":
                if frame := self.by_id.pop(params["frameId"], None):
                    self._drop_children(frame)
            case "Page.frameNavigated":
                given = params["frame"]
                frame = self.place(given["id"], given.get("parentId"), session)
                frame.url = given.get("unreachableUrl") or given["url"] + given.get("urlFragment", "")
                frame.loader = given["loaderId"]
                self._drop_children(frame)
            case "Page.navigatedWithinDocument" if frame := self.by_id.get(params["frameId"]):
                frame.url = params["url"]
            case "Runtime.executionContextCreated" if (context := params["context"])["name"] == WORLD:
                frame = self.place(context["auxData"]["frameId"], None, session)
                # The world of a frame's last document can come back, empty, under the same name.
                if frame.document and (frame.document.session, frame.document.loader) == (
                    session,
                    frame.loader,
                ):
                    return
                frame.document = Document(session, context["id"], context["uniqueId"], frame.loader)
            case "Runtime.executionContextDestroyed":
                for frame in self.by_id.values():
                    if frame.document and frame.document.unique_context == params["executionContextUniqueId"]:
                        frame.document = None
            case "Runtime.executionContextsCleared" | "Inspector.targetCrashed":
                self.clear(session)

    def clear(self, session: str) -> None:
        for frame in self.by_id.values():
            if frame.document and frame.document.session == session:
                frame.document = None

    def _drop_children(self, parent: Frame) -> None:
        for child in [frame for frame in self.by_id.values() if frame.parent is parent]:
            del self.by_id[child.id]
            self._drop_children(child)
