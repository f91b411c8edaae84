"""Web addresses as agents and users type them."""

import re
from urllib.parse import urlsplit

from shell_bridge.base.errors import BridgeError

LOCAL_SCHEME = "workspace"
"""Local files reach a guest view under this scheme, each grant of files on a host name of its own."""
MAX_URL_CHARS = 32_768

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_PLAIN_HTTP_HOST = re.compile(r"[^.]+|[\d.]+|.+\.(localhost|local|test)")


def web_address(written: str) -> str:
    """A full http(s) URL. Without a scheme, local hosts and those with a port get http, the rest https."""
    written = written.strip()
    if len(written) > MAX_URL_CHARS:
        raise BridgeError("limit", f"The address is longer than {MAX_URL_CHARS} characters.")
    scheme = _SCHEME.match(written)
    if scheme and scheme[1].lower() not in ("http", "https"):
        raise BridgeError(
            "bad_url", f"{scheme[0][:20]} addresses cannot be opened. Use http, https or a workspace file."
        )
    try:
        parts = urlsplit(written if scheme else f"//{written}")
        host, port = parts.hostname, parts.port
    except ValueError as error:
        raise BridgeError("bad_url", f"{written[:200]!r} is not an address: {error}.") from error
    if not host or re.search(r"[\s\\<>\x00-\x1f]", parts.netloc):
        raise BridgeError("bad_url", f"{written[:200]!r} is not an address: it has no usable host name.")
    if scheme:
        return written
    plain = _PLAIN_HTTP_HOST.fullmatch(host) or port not in (None, 443)
    return f"{'http' if plain else 'https'}://{written}"


def site_of(url: str) -> str:
    """Host and port, without credentials: all that a prompt or the log says of an address."""
    try:
        parts = urlsplit(url.removeprefix("blob:"))
    except ValueError:
        return ""
    return LOCAL_SCHEME if parts.scheme == LOCAL_SCHEME else parts.netloc.rpartition("@")[2].lower()
