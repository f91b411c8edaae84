"""The steps of browser_act."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

MAX_WAIT_MS = 5000
MAX_CONDITION_MS = 30_000

Selector = Annotated[str, Meta(description="Ref (e12) or CSS selector")]


class _Action(msgspec.Struct, tag_field="type", tag=str.lower, rename="camel", forbid_unknown_fields=True):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class _Pointed(_Action):
    selector: Selector
    x: float | None = None
    y: float | None = None


class Click(_Pointed):
    """x,y: px from the element's top left. Links open in place unless newTab."""

    new_tab: bool = False
    button: Literal["left", "right", "middle"] = "left"
    count: Annotated[int, Meta(ge=1, le=3)] = 1
    modifiers: tuple[Literal["Alt", "Control", "Meta", "Shift"], ...] = ()


class Fill(_Action):
    """Sets any field or editor, also date, range and color."""

    selector: Selector
    text: str
    replace: bool = True


class Type(_Action):
    """Appends key by key; without selector, at the focus."""

    text: str
    selector: Selector | None = None
    replace: bool = False


class Select(_Action):
    """An option's value or label, or a list of them."""

    selector: Selector
    value: str | list[str]


class Press(_Action):
    """Enter, Tab, ArrowDown, Control+a..."""

    key: str
    selector: Selector | None = None


class Scroll(_Action):
    """By px (y: 600); selector: the pane, or an element to bring into view."""

    y: float | None = None
    x: float | None = None
    selector: Selector | None = None


class Wait(_Action):
    """For ms (500, max 5000), or until it appears (or is gone; ms is then the limit).
    Other actions already wait for their effects."""

    ms: float | None = None
    text: str | None = None
    selector: Selector | None = None
    url: str | None = None
    gone: bool = False


class Hover(_Pointed):
    pass


class Check(_Action):
    selector: Selector
    checked: bool = True


class Drag(_Action):
    """Onto the element `to` (x,y: px from its top left), or else by x,y."""

    selector: Selector
    to: Selector | None = None
    x: float | None = None
    y: float | None = None


class Dialog(_Action):
    """Answers an open alert, confirm or prompt."""

    accept: bool
    text: str | None = None


class Upload(_Action):
    """Workspace files, to a file input or the button that opens one."""

    selector: Selector
    paths: Annotated[list[str], Meta(min_length=1, max_length=100)]


class Back(_Action):
    pass


class Forward(_Action):
    pass


class Reload(_Action):
    pass


class Tab(_Action):
    """Lists this session's tabs; with id, switches to one; close closes it (default: the current)."""

    id: int | None = None
    close: bool = False


class Viewport(_Action):
    """Lays the page out at width px (desktop 1280, phone 390); omit to reset."""

    width: Annotated[int, Meta(ge=200, le=3840)] | Literal["desktop", "phone"] | None = None


class Handoff(_Action):
    """Asks the user to do something, such as sign in, and waits for Done."""

    text: Annotated[str, Meta(min_length=1, max_length=500)]


class Evaluate(_Action):
    """Runs JavaScript, if the user has set allowScripts."""

    script: str


Action = (
    Click | Fill | Type | Select | Press | Scroll | Wait | Hover | Check | Drag
    | Dialog | Upload | Back | Forward | Reload | Tab | Viewport | Handoff | Evaluate
)  # fmt: skip
