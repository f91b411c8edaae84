"""Turns a model's arguments into a checked call, or says exactly what is wrong with them."""

import re
from typing import get_args

import msgspec
from msgspec.structs import fields

from shell_bridge.base.errors import BridgeError
from shell_bridge.tools.actions import Action
from shell_bridge.tools.definitions import MAX_ACTIONS, TOOLS, Arguments

MAX_ARGUMENT_BYTES = 1 << 20
_ACTIONS = {action.__struct_config__.tag: action for action in get_args(Action)}
_TEXT_FIELDS = ("text", "value")


def decode_arguments(name: str, raw: bytes | msgspec.Raw) -> Arguments:
    tool = TOOLS.get(name)
    if tool is None:
        raise BridgeError(
            "unknown_tool", f"There is no tool {name[:80]!r}. The tools are {', '.join(TOOLS)}."
        )
    if len(raw) > MAX_ARGUMENT_BYTES:
        raise BridgeError("limit", "The arguments are over the limit of 1 MB. Split them over several calls.")
    try:
        given = _tidy(msgspec.json.decode(raw))
    except (ValueError, RecursionError) as error:
        raise BridgeError(
            "invalid_arguments", f"The arguments of {name} are not usable JSON: {error}"
        ) from error
    try:
        # Not strict, because models also send 3.0 for 3 and "500" for 500.
        return msgspec.convert(given or {}, tool, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error)[:300].replace("`$.", "`")
        raise BridgeError("invalid_arguments", f"{name}: {cause}. {_advice(cause, tool, given)}") from error


def _tidy(value: object) -> object:
    """A null stands for a field left out, and a number where text belongs for its digits."""
    if isinstance(value, list):
        return [*map(_tidy, value)]
    if not isinstance(value, dict):
        return value
    return {
        key: str(item) if key in _TEXT_FIELDS and type(item) in (int, float) else _tidy(item)
        for key, item in value.items()
        if item is not None
    }


def _advice(cause: str, tool: type[Arguments], given: object) -> str:
    if cause.endswith("`actions`") and "length" in cause:
        return f"A call takes 1 to {MAX_ACTIONS} actions."
    step = re.search(r"`actions\[(\d+)\][^`]*`$", cause)
    if not step or not isinstance(given, dict):
        return f"It takes {_field_names(tool)}."
    action = given["actions"][int(step[1])]
    kind = str(action.get("type")) if isinstance(action, dict) else ""
    if kind in _ACTIONS:
        return f"{kind} takes {_field_names(_ACTIONS[kind])}. Nothing was done."
    return f"The types are {', '.join(_ACTIONS)}. Nothing was done."


def _field_names(definition: type[msgspec.Struct]) -> str:
    return ", ".join(field.encode_name for field in fields(definition)) or "no fields"
