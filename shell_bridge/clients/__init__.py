"""The ways in for programs other than DSH."""

from shell_bridge.base.errors import BridgeError
from shell_bridge.clients.client import Client
from shell_bridge.protocol.messages import Result

__all__ = ["BridgeError", "Client", "Result"]
