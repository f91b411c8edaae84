"""The DSH pages behind one link, as the daemon's features see them."""

from typing import TypeVar

from shell_bridge.base.signal import Signal
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Message, Name
from shell_bridge.protocol.peer import Peer

T = TypeVar("T")


class FromPage(Message, frozen=True):
    """Base of the parameters of a method that a page calls. The host half fills in `page`."""

    page: Name


class _Page(Message, frozen=True):
    id: Name
    session: Name | None


class _OpenPages(Message, frozen=True):
    pages: list[_Page]


class Pages:
    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        self._sessions: dict[str, str | None] = {}
        self.shown: Signal[[str, str]] = Signal()
        """A page has put a session on screen: the page, then the session."""
        self.closed: Signal[[str]] = Signal()
        """A page was closed, reloaded or cut off. If the link itself ends, there is only `link.closed`."""
        peer.handle("pages", self._update)

    def showing(self, session: str) -> str | None:
        """Of the pages with this session on screen, the one that the user was in last."""
        return next((page for page, shown in self._sessions.items() if shown == session), None)

    async def request(self, page: str, method: str, params: object, returns: type[T]) -> T:
        """Raises BridgeError: `page_gone`, or `unknown_method` while the page's feature is off."""
        return await self._peer.request(
            "page.request", {"page": page, "method": method, "params": params}, returns
        )

    def notify(self, page: str | None, method: str, params: object) -> None:
        """None stands for every page."""
        self._peer.notify("page.notify", {"page": page, "method": method, "params": params})

    def _update(self, now: _OpenPages) -> None:
        before, self._sessions = self._sessions, {page.id: page.session for page in now.pages}
        for gone in before.keys() - self._sessions.keys():
            self.closed.emit(gone)
        for page, session in self._sessions.items():
            if session is not None and session != before.get(page):
                self.shown.emit(page, session)


_BY_LINK: dict[Link, Pages] = {}


def pages_of(link: Link) -> Pages:
    """Features share one for each link. Ask as the link arrives, or the first list of pages is missed."""
    if link not in _BY_LINK:
        _BY_LINK[link] = Pages(link.peer)
        link.closed.connect(lambda: _forget(link))
    return _BY_LINK[link]


def _forget(link: Link) -> None:
    del _BY_LINK[link]
