"""bridge.json: how a client finds the daemon."""

import socket
from urllib.parse import urlsplit

import msgspec

from shell_bridge.base.home import Home


class Address(msgspec.Struct, frozen=True):
    url: str
    token: str
    pid: int
    protocol: int


def read_address(home: Home) -> Address | None:
    try:
        address = msgspec.json.decode(home.address_file.read_bytes(), type=Address)
        parts = urlsplit(address.url)
        return address if (parts.scheme, parts.hostname) == ("ws", "127.0.0.1") and parts.port else None
    except (OSError, ValueError):
        return None


def is_listening(address: Address) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex(("127.0.0.1", urlsplit(address.url).port)) == 0
