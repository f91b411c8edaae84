"""The pipe between the daemon and its window. Each line is a channel letter, then JSON."""

import msgspec

from shell_bridge.settings.sites import SiteRules

DEVTOOLS = b"D"
"""DevTools protocol messages, relayed as they are."""
INTERFACE = b"I"
"""JSON-RPC with the interface page, relayed as it is."""
WINDOW = b"W"
"""The orders and reports below."""

Box = tuple[float, float, float, float]
"""Left, top, width and height, as fractions of the guest view."""


class _Tagged(msgspec.Struct, tag=True, frozen=True):
    pass


class OpenView(_Tagged, frozen=True):
    view: int
    profile: str
    for_files: bool
    """It shows a revealed file, not the web."""


class CloseView(_Tagged, frozen=True):
    view: int


class Arrange(_Tagged, frozen=True):
    front: int | None
    layout_widths: dict[int, int]
    """Views that are laid out at this many CSS pixels, and scaled to fit."""
    profiles: frozenset[str]
    """Any other in-memory profile is forgotten."""
    sites: SiteRules


class Present(_Tagged, frozen=True):
    """Show the window, without taking the focus. A minimised one stays so unless `raised`."""

    raised: bool
    urgent: bool = False
    """It also flashes in the taskbar."""


class Mark(_Tagged, frozen=True):
    view: int
    box: Box


class Capture(_Tagged, frozen=True):
    request: int
    view: int
    cover: list[Box]


class Serve(_Tagged, frozen=True):
    """Answers FileWanted with the file at `path`, or else with `body`, or else with a refusal."""

    request: int
    media_type: str = ""
    path: str | None = None
    body: bytes | None = None
    headers: dict[str, str] = {}


class Ping(_Tagged, frozen=True):
    pass


Order = OpenView | CloseView | Arrange | Present | Mark | Capture | Serve | Ping


class Alive(_Tagged, frozen=True):
    line: str


class ViewOpened(_Tagged, frozen=True):
    view: int
    target: str
    """Its DevTools target id."""
    opener: int | None = None
    """Set for a pop-up, to which the window gives a negative number."""


class ViewChanged(_Tagged, frozen=True):
    view: int
    title: str
    progress: int
    can_go_back: bool
    can_go_forward: bool


class ViewClosed(_Tagged, frozen=True):
    """The page called window.close()."""

    view: int


class Blocked(_Tagged, frozen=True):
    view: int
    url: str
    main_frame: bool


class Download(_Tagged, frozen=True):
    view: int
    id: int
    path: str
    finished: bool
    failure: str | None = None


class Captured(_Tagged, frozen=True):
    request: int
    png: bytes


class FileWanted(_Tagged, frozen=True):
    request: int
    url: str


Report = Alive | ViewOpened | ViewChanged | ViewClosed | Blocked | Download | Captured | FileWanted
