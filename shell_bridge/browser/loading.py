"""Where a page's navigation stands, and which loads an action is still owed."""

from enum import Enum, auto

from shell_bridge.desk.devtools import Json


class Phase(Enum):
    IDLE = auto()
    REQUESTED = auto()
    """The page asked to navigate. The engine may yet decide not to."""
    STARTED = auto()


# Fetches are counted inside the page, where it is known what caused them.
_AWAITED_TYPES = ("Script", "Stylesheet")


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
        self.owed: set[str] = set()
        """Frames, scripts and style sheets that began to load during the action."""
        self.activity = 0
        """Grows whenever any of this changes."""

    def expect_navigation(self) -> None:
        self.phase = Phase.REQUESTED

    def begin_action(self) -> None:
        self.owed.clear()
        self.aborted = False

    def observe(self, event: str, params: Json) -> None:
        frame = params.get("frameId")
        main = frame == self._main
        match event:
            case "Page.frameRequestedNavigation" if params["disposition"] == "currentTab" and main:
                self.phase = Phase.STARTED if self.phase is Phase.STARTED else Phase.REQUESTED
            case "Page.frameStartedNavigating" if main:
                self.phase, self._loader, self.aborted = Phase.STARTED, params["loaderId"], False
                self.attempts += "amedocument" not in params["navigationType"].lower()
            case "Page.frameNavigated" if params["frame"]["id"] == self._main:
                self.owed.clear()
                if "unreachableUrl" not in params["frame"]:
                    self.failure = None
                if params["frame"]["loaderId"] == self._loader or self.phase is not Phase.STARTED:
                    self.phase = Phase.IDLE
            case "Page.navigatedWithinDocument" if main and params.get("navigationType") != "historyApi":
                self.phase = Phase.IDLE
            case "Page.navigatedWithinDocument" | "Page.frameStoppedLoading" if main:
                if event == "Page.frameStoppedLoading" and self.phase is Phase.STARTED:
                    self.phase = Phase.IDLE
            case "Page.frameStartedLoading" | "Page.frameRequestedNavigation" if not main:
                self.owed.add(params["frameId"])
            case "Page.frameStoppedLoading" | "Page.frameDetached" if params.get("reason") != "swap":
                self.owed.discard(params["frameId"])
            case "Network.requestWillBeSent" if params.get("type") in _AWAITED_TYPES:
                self.owed.add(params["requestId"])
            case "Network.responseReceived" if main and params["type"] == "Document":
                self.status = params["response"]["status"]
            case "Network.loadingFailed" if (
                params["requestId"] == self._loader and self.phase is not Phase.IDLE
            ):
                if params["errorText"] == "net::ERR_ABORTED":
                    self.phase, self.aborted = Phase.IDLE, True
                elif params["errorText"] != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
                    self.failure, self.status = params["errorText"], 0
            case "Network.loadingFinished" | "Network.loadingFailed" if params["requestId"] in self.owed:
                self.owed.remove(params["requestId"])
            case _:
                return
        self.activity += 1
