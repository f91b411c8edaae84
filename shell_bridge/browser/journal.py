"""What a page has logged and requested since it loaded. It holds no header and no body."""

import re
from collections import deque
from dataclasses import dataclass

from shell_bridge.desk.devtools import Json

MAX_ENTRIES = 500
MAX_ENTRY_CHARS = 1000
MAX_URL_CHARS = 300
_USER_INFO = re.compile(r"(?<=://)[^/?#@\s]*@")
_CREDENTIAL = re.compile(
    r"([?&#;][\w.-]*(?:token|secret|key|pass(?:word|wd)?|pwd|auth|sig(?:nature)?|session(?:id)?|credential|code|otp|jwt|cv[vc]|csc|pin)=)"
    r"[^&#\s]+",
    re.IGNORECASE,
)


def without_credentials(url: str) -> str:
    return _CREDENTIAL.sub(r"\1…", _USER_INFO.sub("", url))


@dataclass
class Entry:
    page_url: str
    """Of the document that it came from, which decides who may see it."""
    text: str
    is_problem: bool = False
    told: bool = False


@dataclass
class Request(Entry):
    started: float = 0
    status: int = 0


class Journal:
    def __init__(self) -> None:
        self.console: deque[Entry] = deque(maxlen=MAX_ENTRIES)
        self.requests: dict[str, Request] = {}
        self._origins: dict[tuple[str, int], str] = {}

    def begin_document(self, loader: str) -> None:
        self.console.clear()
        self.requests = {key: request for key, request in self.requests.items() if key.startswith(loader)}

    def observe(self, session: str, event: str, params: Json) -> None:
        match event:
            case "Runtime.executionContextCreated":
                self._origins[session, params["context"]["id"]] = params["context"]["origin"]
            case "Runtime.executionContextsCleared":
                self._origins = {key: origin for key, origin in self._origins.items() if key[0] != session}
            case "Runtime.executionContextDestroyed":
                self._origins.pop((session, params["executionContextId"]), None)
            case "Runtime.consoleAPICalled":
                origin = self._origins.get((session, params["executionContextId"]), "")
                self._log(origin, params["type"], " ".join(map(_shown, params["args"])))
            case "Runtime.exceptionThrown":
                details = params["exceptionDetails"]
                origin = self._origins.get((session, details.get("executionContextId", 0)), "")
                self._log(origin, "error", f"{details['text']} {_shown(details.get('exception', {}))}")
            case "Log.entryAdded" if (entry := params["entry"])["source"] != "network" and entry[
                "level"
            ] != "verbose":
                self._log(entry.get("url", ""), entry["level"], entry["text"])
            case "Network.requestWillBeSent" if not params["request"]["url"].startswith("data:"):
                self._start(params)
            case "Network.responseReceived" if request := self.requests.get(params["requestId"]):
                _answer(request, params["response"]["status"], params["timestamp"])
            case "Network.loadingFailed" if (
                request := self.requests.get(params["requestId"])
            ) and not request.status:
                request.text += f" {params['errorText'] or params.get('blockedReason', 'failed')}"
                request.status, request.is_problem = -1, not params.get("canceled")

    def _log(self, page_url: str, level: str, text: str) -> None:
        # The message and the place where it was thrown; the rest of a stack is seldom worth its length.
        text = re.sub(r"\n\s+(at .*)(\n\s+at .*)*", r" \1", text[: 4 * MAX_ENTRY_CHARS]).strip()
        line = f"{level}: {without_credentials(_cut(text, MAX_ENTRY_CHARS))}"
        self.console.append(Entry(page_url, line, level in ("error", "assert")))

    def _start(self, params: Json) -> None:
        key, sent = params["requestId"], params["request"]
        if "redirectResponse" in params and (earlier := self.requests.pop(key, None)):
            _answer(earlier, params["redirectResponse"]["status"], params["timestamp"])
            self.requests[f"{key} {params['timestamp']}"] = earlier
        text = (
            f"{sent['method']} {_cut(without_credentials(sent['url'][: 4 * MAX_URL_CHARS]), MAX_URL_CHARS)}"
        )
        # The engine asks for an icon by itself, so the lack of one is no fault of the page.
        unasked = params.get("type") == "Other" and sent["url"].endswith("/favicon.ico")
        self.requests[key] = Request(params["documentURL"], text, told=unasked, started=params["timestamp"])
        while len(self.requests) > MAX_ENTRIES:
            del self.requests[next(iter(self.requests))]


def _answer(request: Request, status: int, timestamp: float) -> None:
    request.status, request.is_problem = status, status >= 400
    request.text += f" {status} {(timestamp - request.started) * 1000:.0f} ms"


def _cut(text: str, length: int) -> str:
    """Ends at a word's edge, so that no secret is cut in two and then missed by the mask."""
    return text if len(text) <= length else re.sub(r"[^\s/?&=]{1,100}$", "", text[:length]) + "…"


def _shown(value: Json) -> str:
    if "value" in value:
        return (
            value["value"]
            if isinstance(value["value"], str)
            else str(value["value"]).lower().replace("none", "null")
        )
    preview = value.get("preview")
    if preview and value.get("subtype") in (None, "array"):
        is_array = value.get("subtype") == "array"
        fields = [
            ("" if is_array else f"{each['name']}: ") + each.get("value", "")
            for each in preview["properties"]
        ]
        listed = ", ".join(fields + ["…"] * preview["overflow"])
        return f"[{listed}]" if is_array else f"{{{listed}}}"
    return str(value.get("description") or value.get("type", ""))
