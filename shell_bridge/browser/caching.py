"""Keeps a page that is being developed from showing what it was before the last edit."""

from urllib.parse import urlsplit
from weakref import WeakSet

from shell_bridge.base.urls import LOCAL_SCHEME
from shell_bridge.desk.devtools import Json
from shell_bridge.sidebar.model import Session

uncached: WeakSet[Session] = WeakSet()
"""Sessions that have met such a page. All their tabs share one cache, so all must go round it."""


def may_go_stale(response: Json) -> bool:
    """A local file that says only when it last changed stays "fresh" for a guessed time: RFC 9111, 4.2.2."""
    headers = {name.lower() for name in response["headers"]}
    url = urlsplit(response["url"])
    local = response.get("remoteIPAddress") in ("127.0.0.1", "[::1]")
    guessed = "last-modified" in headers and not headers & {"cache-control", "expires"}
    return url.scheme == LOCAL_SCHEME or (local and guessed)
