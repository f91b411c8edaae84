"""One guest view's DevTools sessions: sets them up, follows their events, and interrupts what they doom."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, TypeVar

import msgspec

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn
from shell_bridge.browser.answers import PageError
from shell_bridge.browser.caching import may_go_stale, uncached
from shell_bridge.browser.frames import Document, FrameTree
from shell_bridge.browser.instrument import BINDING, instrument
from shell_bridge.browser.journal import Journal
from shell_bridge.browser.loading import Loading, Phase
from shell_bridge.desk.desk import Desk
from shell_bridge.desk.devtools import Json, ProtocolError
from shell_bridge.protocol.window import Download
from shell_bridge.sidebar.model import PageDialog, Tab

T = TypeVar("T")

STUCK_SECONDS = 12
MAX_SECRETS = 1000
DOCUMENTS_PER_COLLECTION = 20
"""The engine frees old documents by itself only after hundreds, which cost over a megabyte each."""
SIGN_SECONDS = 1.5
"""The sign that an agent is acting stays this long, since most calls are too quick to see."""
REST_SECONDS = 0.02
"""Tidying up waits until the reply is on its way."""
RUN = "function (...given) { return agent.run(...given) }"


class DialogOpen(BridgeError):
    def __init__(self) -> None:
        super().__init__(
            "dialog_open", "The page shows a dialog and stands still until the dialog action answers it."
        )


def crashed() -> PageError:
    return PageError("crashed", "The page crashed. Navigate or reload to go on.")


class Seen(NamedTuple):
    """The page as the agent last knew it."""

    document: Document | None = None
    heading: str = ""
    text: str = ""
    whole: asyncio.Task[str | None] | None = None
    """If `text` is only the opening: all that the page showed at that moment."""


class Page:
    def __init__(self, desk: Desk, tab: Tab) -> None:
        self.tab = tab
        self.devtools = desk.devtools
        self.frames = FrameTree("", "")
        self.loading = Loading("")
        self.journal = Journal()
        self.sessions: list[str] = []
        """The page's own first, then those of its cross-site frames."""
        self.secrets: dict[str, str] = {}
        self.seen = Seen()
        self.early_answers: dict[int, asyncio.Future[Json]] = {}
        self.requested: tuple[str, int] = ("", 0)
        """The address last asked for, and the count of loading attempts that it led to."""
        self.downloads: dict[int, Download] = {}
        self.blocked: list[tuple[str, bool]] = []
        self.noticed: dict[str, tuple[str, Json]] = {}
        """The session and parameters of the last event of each kind that an action may be waiting for."""
        self.closed: BridgeError | None = None
        self.left_at: str | None = None
        """The address when the agent's last call ended."""
        self.pointer = 0j
        self._intercepting = False
        self._after_call: list[asyncio.Handle] = []
        self.joined_late = tab.opener is not None
        """A pop-up's first document may run its scripts before ours."""
        self._ready = False
        self._uncached = False
        self._uncollected = 0
        self._desk = desk
        self._changed = asyncio.Event()
        self._attending: list[tuple[asyncio.Timeout, list[BridgeError]]] = []

    async def attach(self, target: str) -> None:
        with suppress(ProtocolError):
            attached = await self.devtools.send(None, "Target.attachToTarget", targetId=target, flatten=True)
            self.frames, self.loading = FrameTree(target, attached["sessionId"]), Loading(target)
            self._prepare(attached["sessionId"])
            # A navigation that overtook these commands would load without our scripts.
            self.post("Emulation.setFocusEmulationEnabled", enabled=True)
            if self.tab.owner and self.tab.owner.root in uncached:
                self._go_round_cache()
            await self.send("Runtime.getIsolateId")
            self._ready = True
            self.notify()

    def post(self, method: str, **params: object) -> None:
        self.devtools.post(self.frames.main.session, method, **params)

    def send(self, method: str, **params: object) -> asyncio.Future[Json]:
        return self.devtools.send(self.frames.main.session, method, **params)

    def call(self, document: Document, function: str, arguments: list[Json]) -> asyncio.Future[Json]:
        return self.devtools.send(
            document.session,
            "Runtime.callFunctionOn",
            functionDeclaration=function,
            uniqueContextId=document.unique_context,
            arguments=arguments,
            awaitPromise=True,
            returnByValue=True,
        )

    def shows(self, url: str) -> bool:
        arrived = self.requested == (url, self.loading.attempts) or self.tab.url.rstrip("/") == url.rstrip(
            "/"
        )
        return arrived and not (self.loading.failure or self.loading.status >= 400 or self.tab.crashed)

    def follow_theme(self, sessions: list[str]) -> None:
        theme = self._desk.settings.current.theme
        scheme = {"name": "prefers-color-scheme", "value": "" if theme == "system" else theme}
        for session in sessions:
            self.devtools.post(session, "Emulation.setEmulatedMedia", features=[scheme])

    def hold(self) -> None:
        for timer in self._after_call:
            timer.cancel()
        self._show_acting(True)

    def let_go(self) -> None:
        self.left_at = self.tab.url
        later = asyncio.get_running_loop().call_later
        self._after_call = [later(REST_SECONDS, self._rest), later(SIGN_SECONDS, self._show_acting, False)]

    def _rest(self) -> None:
        self.intercept_choosers(False)
        if self._uncollected >= DOCUMENTS_PER_COLLECTION:
            self._uncollected = 0
            self.post("HeapProfiler.collectGarbage")
        # A dialog only pauses the action, whose work goes on once it is answered.
        for frame in () if self.tab.dialog or self.closed else self.frames.by_id.values():
            if frame.document:
                self.call(frame.document, RUN, [{"value": ["rest"]}])

    def intercept_choosers(self, enabled: bool) -> None:
        """An agent's click must not put a file dialog in front of the user."""
        if enabled != self._intercepting:
            self._intercepting = enabled
            for session in self.sessions:
                self.devtools.post(session, "Page.setInterceptFileChooserDialog", enabled=enabled)

    def _show_acting(self, acting: bool) -> None:
        if acting != self.tab.acting:
            self.tab.acting = acting
            self._desk.commit()

    async def promptly(self, answer: Awaitable[T], seconds: float = STUCK_SECONDS) -> T:
        try:
            async with asyncio.timeout(seconds):
                return await answer
        except TimeoutError:
            raise PageError("stuck", "The page does not respond. Navigate or reload to end it.") from None

    def notify(self) -> None:
        self._changed.set()

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Returns whether it came true in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._changed.clear()
                    await self._changed.wait()
        return bool(condition())

    @asynccontextmanager
    async def attended(self) -> AsyncIterator[None]:
        """What runs inside is cut short, with the reason, once the page can no longer answer it."""
        if self.closed:
            raise self.closed
        reasons: list[BridgeError] = []
        try:
            async with asyncio.timeout(None) as scope:
                self._attending.append((scope, reasons))
                try:
                    await self.until(lambda: self._ready or self.tab.dialog or self.tab.crashed)
                    yield
                finally:
                    self._attending.remove((scope, reasons))
        except (TimeoutError, BridgeError):  # the work may trip over the reason before it is cut short
            if reasons:
                raise reasons[0] from None
            raise

    def interrupt(self, reason: BridgeError) -> None:
        for scope, reasons in self._attending:
            if not reasons:
                reasons.append(reason)
                scope.reschedule(0)

    def close(self, reason: BridgeError) -> None:
        self.closed = reason
        self.interrupt(reason)
        asyncio.get_running_loop().call_soon(self._release)

    def _release(self) -> None:
        for session in self.sessions:
            self.devtools.forget(session)

    def _prepare(self, session: str, *, paused: bool = False) -> None:
        self.sessions.append(session)
        self.devtools.listen(session, self._observe)
        spawn(self._adopt_frames(session, self.devtools.send(session, "Page.getFrameTree")))
        self.follow_theme([session])
        instrument(self.devtools, session, paused=paused)

    async def _adopt_frames(self, session: str, answer: asyncio.Future[Json]) -> None:
        with suppress(ProtocolError):
            self.frames.adopt(session, (await answer)["frameTree"])
            self._follow_address()

    def _observe(self, session: str, event: str, params: Json) -> None:
        self.frames.observe(session, event, params)
        self.loading.observe(event, params)
        if not (self.tab.owner and self._desk.sidebar.consent.in_handoff(self.tab.owner)):
            self.journal.observe(session, event, params)
        match event:
            case "Page.frameNavigated" if params["frame"]["id"] == self.frames.main.id:
                self.journal.begin_document(params["frame"]["loaderId"])
                if self.tab.url in ("", "about:blank") and self.tab.opener is None:
                    self.post("Page.resetNavigationHistory")
                self.tab.crashed = False
                self._uncollected += 1
                self._follow_address()
            case "Page.navigatedWithinDocument":
                self._follow_address()
            case "Page.javascriptDialogOpening":
                self.tab.dialog = PageDialog(
                    params["type"], params["message"], params.get("defaultPrompt", ""), params["url"]
                )
                self.interrupt(DialogOpen())
                self._desk.commit()
            case "Page.javascriptDialogClosed":
                if self.tab.dialog and self.tab.dialog.kind == "beforeunload" and not params["result"]:
                    self.loading.phase = Phase.IDLE
                self.tab.dialog = None
                self._desk.commit()
            case "Inspector.targetCrashed" if session == self.frames.main.session:
                self.tab.crashed, self.tab.dialog, self.loading.phase = True, None, Phase.IDLE
                self.interrupt(crashed())
                self._desk.commit()
            case "Target.attachedToTarget" if params["targetInfo"]["type"] != "iframe":
                # Workers are paused for us even when a filter leaves them out.
                self.devtools.post(params["sessionId"], "Runtime.runIfWaitingForDebugger")
            case "Target.attachedToTarget":
                target = params["targetInfo"]
                frame = self.frames.place(
                    target["targetId"], target.get("parentFrameId"), params["sessionId"]
                )
                frame.url = target["url"] or frame.url
                self._prepare(params["sessionId"], paused=params["waitingForDebugger"])
            case "Target.detachedFromTarget" if params["sessionId"] in self.sessions:
                self.sessions.remove(params["sessionId"])
                self.frames.clear(params["sessionId"])
                self.devtools.forget(params["sessionId"])
            case "Network.responseReceived" if not self._uncached and may_go_stale(params["response"]):
                self._go_round_cache()
            case "Network.loadingFinished":
                for frame in self.frames.by_id.values():
                    if frame.loader == params["requestId"] and frame.document:
                        frame.document.closed_root_search = self.devtools.send(
                            session,
                            "Network.searchInResponseBody",
                            requestId=frame.loader,
                            query="shadowrootmode=.?closed",
                            isRegex=True,
                        )
            case "Runtime.bindingCalled" if params["name"] == BINDING:
                self._take_report(params["payload"])
            case "Page.windowOpen" | "Page.fileChooserOpened" | "Input.dragIntercepted":
                self.noticed[event] = (session, params)
        self.notify()

    def _take_report(self, payload: str) -> None:
        """From webview_assets/page/agent/report.ts."""
        match msgspec.json.decode(payload):
            case ["secret", str(field), str(value)]:
                self.secrets[field] = value
                if len(self.secrets) > MAX_SECRETS:
                    del self.secrets[next(iter(self.secrets))]
            case ["answer", int(ticket), answer] if early := self.early_answers.pop(ticket, None):
                early.set_result(answer)

    def _go_round_cache(self) -> None:
        self._uncached = True
        self.post("Network.setCacheDisabled", cacheDisabled=True)
        if self.tab.owner:
            uncached.add(self.tab.owner.root)

    def _follow_address(self) -> None:
        self._desk.sidebar.move_tab(self.tab, self.frames.main.url)
        self._desk.commit()
