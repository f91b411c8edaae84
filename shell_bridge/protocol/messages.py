"""Parameters and results of the socket's core methods. docs/protocol.md describes them."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

Name = Annotated[str, Meta(min_length=1, max_length=4096)]


class Message(msgspec.Struct, rename="camel", frozen=True):
    """Base of everything on the wire, where fields are camelCase."""


class Hello(Message, frozen=True):
    key: Annotated[str, Meta(min_length=16, max_length=256)]
    name: Name
    shared_key: bool = False
    """The key is stored, so its sessions outlive the connection and other programs can use them."""
    screen: dict[str, str] = {}


class ToolListing(Message, frozen=True):
    name: str
    description: str
    input_schema: dict[str, Any]
    read_only: bool


class Welcome(Message, frozen=True):
    tools: list[ToolListing]
    instructions: str
    settings: dict[str, Any]


class SessionRef(Message, frozen=True):
    id: Name
    label: str = ""
    workspace: Name | None = None
    parent: Name | None = None
    """For a subagent: the top session, whose profile and grant it shares."""


class Call(Message, frozen=True):
    name: str
    session: SessionRef
    arguments: msgspec.Raw = msgspec.Raw(b"{}")
    call_id: str = ""
    patience_seconds: Annotated[float, Meta(gt=0, le=3600)] = 50
    takes_images: bool = True


class Image(Message, frozen=True):
    media_type: str
    data: str
    """Base64."""


class Result(Message, frozen=True):
    """What a tool tells the model. `error` is a stable code when the call failed."""

    text: str
    error: str | None = None
    image: Image | None = None


class Waiting(Message, frozen=True):
    call_id: str
    waiting: bool


class SessionEnd(Message, frozen=True):
    id: Name


class Open(Message, frozen=True):
    url: str | None = None


class SettingChange(Message, frozen=True):
    key: str
    value: Any


class Report(Message, frozen=True):
    """What a client wants diagnostics to show. Each replaces its last."""

    parts: Annotated[list[Name], Meta(max_length=32)] = []
    problems: Annotated[list[Name], Meta(max_length=32)] = []


class PartStatus(Message, frozen=True):
    name: str
    line: str
    stale: bool
    heartbeat_seconds_ago: float


class GrantStatus(Message, frozen=True):
    session: str
    seconds_left: float | None
    """None when it lasts until revoked."""


class CallStatus(Message, frozen=True):
    time: float
    session: str
    tool: str
    outcome: str
    milliseconds: float


class Offline(Message, frozen=True):
    reason: Literal["not_running", "window_failed", "silent"]
    detail: str = ""


class Status(Message, frozen=True):
    offline: Offline | None
    summary: str
    heartbeat_seconds_ago: float = 0
    pid: int = 0
    browser_policy: str = "ask"
    parts: list[PartStatus] = []
    grants: list[GrantStatus] = []
    calls: list[CallStatus] = []
    problems: list[str] = []
    tabs: int = 0
    prompts: int = 0


class Diagnostics(Message, frozen=True):
    status: Status
    log: list[str]
    report: str
    """Status and log as plain text, for pasting into a bug report."""


class Watch(Message, frozen=True):
    on: bool
