"""bridge.json: how a client finds the daemon."""

import msgspec

from shell_bridge.base.home import Home


class Address(msgspec.Struct, frozen=True):
    url: str
    token: str
    pid: int
    protocol: int


def read_address(home: Home) -> Address | None:
    try:
        return msgspec.json.decode(home.address_file.read_bytes(), type=Address)
    except (OSError, ValueError):
        return None
