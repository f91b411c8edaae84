"""What the script in a page answers (webview_assets/page/agent/commands.ts), and its refusals in words."""

from typing import Any, Literal, NamedTuple

import msgspec

from shell_bridge.base.errors import BridgeError

Rect = tuple[float, float, float, float]

_REFUSALS = {
    "stale_ref": (
        "That ref is stale: its element is gone or shows something else now. Use a ref from a newer reply."
    ),
    "no_match": "Nothing matches that selector. browser_find with a query finds elements by their text.",
    "bad_selector": (
        "That is neither a ref nor a valid CSS selector. browser_find with a query searches by text."
    ),
    "secret_selector": "Selectors that test part of a value are refused on a page that holds a secret.",
    "hidden": "The element is not visible. Open whatever holds it first.",
    "disabled": "The element is disabled.",
    "readonly": "The field is read-only. If it opens a picker, click it.",
    "covered": "The element is covered by the one below. Dismiss that first.",
    "moving": "The element keeps moving, so input would miss it.",
    "out_of_view": "The element cannot be scrolled into view. The viewport action gives the page more room.",
    "not_a_field": "The element below takes no text. Click it, or name the field.",
    "not_a_select": "The element below is no <select>. Click it, then click the option.",
    "use_select": "That is a native list: use the select action on it.",
    "not_checkable": "The element below is no checkbox, radio button or switch. Click it instead.",
    "no_option": "No option has that value or label. The options are below.",
    "one_option": "This list takes exactly one option.",
    "bad_format": "The field does not take that value. Its format is below.",
    "no_focus": "The element below did not take the keyboard focus.",
    "nothing_focused": "No field has the focus. Give a selector.",
}


class PageError(BridgeError):
    """`quote` is text from the page, and reaches the agent only inside the fence."""

    def __init__(self, code: str, message: str | None = None, quote: str = "") -> None:
        super().__init__(code, message or _REFUSALS[code])
        self.quote = quote


class Size(NamedTuple):
    width: float
    height: float


class Refusal(msgspec.Struct):
    code: str
    quote: str


class Answer(msgspec.Struct):
    next: int
    value: Any = None
    failure: Refusal | None = None
    sequel: Any = None


class Reading(msgspec.Struct):
    title: str
    text: str
    matches: int
    unread: int = 0
    """Roughly how many characters follow, if this is only the page's opening."""


class Found(msgspec.Struct):
    total: int
    hidden: int
    best: list[tuple[int, str]]


class Count(msgspec.Struct):
    shown: int
    all: int


class Taken(msgspec.Struct):
    """The element that an action is about to use."""

    matches: int
    box: Rect
    viewport: Size
    ref: str | None = None
    x: float = 0
    y: float = 0
    needless: bool = False
    stir: bool = False
    link: str | None = None
    way: Literal["field", "editor", "set"] | None = None
    empty: bool = False
    at_caret: bool = False
    multiple: bool = False


class Settled(msgspec.Struct):
    done: bool
    press: Literal["hit", "missed", "slipped", "unseen"] = "hit"
    outcome: Literal["same", "differs", "unchanged", "gone"] = "same"
    shown: str = ""
    checked: bool | None = None
    scrolled: str = ""
    downloads: bool = False


class SecretBoxes(msgspec.Struct):
    boxes: list[Rect]
    viewport: Size
