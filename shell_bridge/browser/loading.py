"""Where a page's navigation stands, and which loads an action is still owed."""

from enum import Enum, auto

from shell_bridge.desk.devtools import Json


class Phase(Enum):
    IDLE = auto()
    REQUESTED = auto()
    """A navigation was asked for. The engine may yet decide against it."""
    STARTED = auto()


# Fetches are counted inside the page, where it is known what caused them.
_AWAITED_TYPES = ("Script", "Stylesheet")
_SAME_DOCUMENT = ("sameDocument", "historySameDocument")


class Loading:
    def __init__(self, main_frame: str) -> None:
        self._main = main_frame
        self._loader = ""
        self.phase = Phase.IDLE
        self.status = 0
        self.failure: str | None = None
        """A network error, such as net::ERR_CONNECTION_REFUSED."""
        self.aborted = False
        """The last navigation left the page where it was: a download, a blocked site, or no content."""
        self.attempts = 0
        """How many navigations to another document have begun."""
        self.owed: set[str] = set()
        """Frames, scripts and style sheets that began to load during the action."""
        self.loaded_frames: set[str] = set()
        """Those of the frames that have finished, and may have work of their own to do."""

    def expect_navigation(self) -> None:
        if self.phase is Phase.IDLE:
            self.phase = Phase.REQUESTED

    def begin_action(self) -> None:
        self.owed.clear()
        self.loaded_frames.clear()
        self.aborted = False

    def observe(self, event: str, params: Json) -> None:
        if params.get("frame", {}).get("id", params.get("frameId")) == self._main:
            self._follow_main_frame(event, params)
        elif event in ("Page.frameStartedLoading", "Page.frameRequestedNavigation"):
            if params.get("disposition", "currentTab") == "currentTab":
                self.owed.add(params["frameId"])
        elif event in ("Page.frameStoppedLoading", "Page.frameDetached") and params.get("reason") != "swap":
            self.owed.discard(params["frameId"])
            self.loaded_frames.add(params["frameId"])
        if event.startswith("Network."):
            self._follow_request(event, params)

    def _follow_main_frame(self, event: str, params: Json) -> None:
        match event:
            case "Page.frameRequestedNavigation" if params["disposition"] == "currentTab":
                self.expect_navigation()
            case "Page.frameStartedNavigating":
                self.phase, self._loader, self.aborted = Phase.STARTED, params["loaderId"], False
                self.attempts += params["navigationType"] not in _SAME_DOCUMENT
            case "Page.frameNavigated":
                self.owed.clear()
                if "unreachableUrl" not in params["frame"]:
                    self.failure = None
                if params["frame"]["loaderId"] == self._loader or self.phase is Phase.REQUESTED:
                    self.phase = Phase.IDLE
            # A page can push a history entry while it is being left.
            case "Page.navigatedWithinDocument" if params["navigationType"] != "historyApi":
                self.phase = Phase.IDLE
            case "Page.frameStoppedLoading" if self.phase is Phase.STARTED:
                self.phase = Phase.IDLE
            case "Network.responseReceived" if params["type"] == "Document":
                self.status = params["response"]["status"]

    def _follow_request(self, event: str, params: Json) -> None:
        if (
            event == "Network.requestWillBeSent"
            and params.get("type") in _AWAITED_TYPES
            and params["loaderId"]
        ):
            self.owed.add(params["requestId"])
        elif event in ("Network.loadingFinished", "Network.loadingFailed"):
            self.owed.discard(params["requestId"])
        if (
            event == "Network.loadingFailed"
            and params["requestId"] == self._loader
            and self.phase is not Phase.IDLE
        ):
            if params["errorText"] == "net::ERR_ABORTED":
                self.phase, self.aborted = Phase.IDLE, True
            elif params["errorText"] != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
                self.failure, self.status = params["errorText"], 0
