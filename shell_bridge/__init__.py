"""A sidebar that AI agents drive and their user controls. `Client` is the library interface."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shell_bridge.clients import BridgeError, Client, Result

__all__ = ["BridgeError", "Client", "Result"]


def __getattr__(name: str) -> object:
    # Imported on demand: the window and the daemon start faster without the client.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from shell_bridge import clients

    return getattr(clients, name)
