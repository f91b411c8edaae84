"""Between a model's entry in DSH's settings and the three choices that the user is offered."""

from typing import Literal, get_args

import msgspec

from shell_bridge.base.errors import BridgeError

Level = Literal["off", "minimal", "low", "medium", "high", "xhigh", "max"]
LEVELS: tuple[Level, ...] = get_args(Level)
FORMATS = (
    "openai",
    "deepseek",
    "openrouter",
    "together",
    "baseten",
    "zai",
    "qwen",
    "chat-template",
    "qwen-chat-template",
    "string-thinking",
    "ant-ling",
)

_INPUTS = {"inherit": None, "images": ["text", "image"], "text": ["text"]}


class Entry(msgspec.Struct, frozen=True):
    """None inherits."""

    input: list[str] | None = None
    efforts: bool | dict[str, str | None] | None = None
    """False for a model that cannot think, or the value that each level is sent as."""
    format: str | None = None


class Capabilities(msgspec.Struct, frozen=True):
    vision: Literal["inherit", "images", "text"] = "inherit"
    thinking: Literal["inherit", "off", "levels"] = "inherit"
    levels: list[Level] = []
    format: str | None = None


def capabilities_of(entry: Entry) -> Capabilities:
    efforts = entry.efforts if isinstance(entry.efforts, dict) else {}
    return Capabilities(
        vision="inherit" if not entry.input else "images" if "image" in entry.input else "text",
        thinking="levels" if efforts else "off" if entry.efforts is False else "inherit",
        levels=[level for level in LEVELS if level in efforts],
        format=entry.format,
    )


def entry_with(entry: Entry, wanted: Capabilities) -> Entry:
    """What the user did not change stays as written, such as the provider's own name for a level."""
    if wanted.format not in (None, entry.format, *FORMATS):
        raise BridgeError("unknown_format", f"The thinking format must be one of {', '.join(FORMATS)}.")
    same_vision = wanted.vision == capabilities_of(entry).vision
    return Entry(
        entry.input if same_vision else _INPUTS[wanted.vision], _efforts(entry, wanted), wanted.format
    )


def _efforts(entry: Entry, wanted: Capabilities) -> bool | dict[str, str | None] | None:
    if wanted.thinking != "levels":
        return False if wanted.thinking == "off" else None
    if not set(wanted.levels) - {"off"}:
        raise BridgeError("no_level", "Choose at least one level besides off, or set thinking to Off.")
    written = entry.efforts if isinstance(entry.efforts, dict) else {}
    return {
        level: written.get(level, None if level == "off" else level)
        for level in LEVELS
        if level in wanted.levels
    }
