"""The tools as a model sees them: JSON Schema, kept short and free of what some providers reject."""

from functools import cache
from typing import Any

from msgspec import NODEFAULT
from msgspec import inspect as types

from shell_bridge.protocol.messages import ToolListing
from shell_bridge.tools.definitions import TOOLS, Find, Read

Schema = dict[str, Any]

_PLAIN = {
    types.StrType: "string",
    types.FloatType: "number",
    types.IntType: "integer",
    types.BoolType: "boolean",
}


@cache
def list_tools() -> list[ToolListing]:
    return [
        ToolListing(name, summary_of(tool), _schema(types.type_info(tool)), read_only=tool in (Read, Find))
        for name, tool in TOOLS.items()
    ]


def summary_of(definition: type) -> str:
    return " ".join((definition.__doc__ or "").split())


def signature_of(action: types.StructType) -> str:
    return ",".join(field.encode_name + "?" * (not field.required) for field in action.fields)


def _schema(kind: types.Type) -> Schema:
    match kind:
        case types.Metadata():
            return _schema(kind.type) | (kind.extra_json_schema or {})
        case types.StructType():
            required = [field.encode_name for field in kind.fields if field.required]
            properties = {field.encode_name: _schema(field.type) | _default(field) for field in kind.fields}
            return {"type": "object", "properties": properties} | ({"required": required} if required else {})
        case types.UnionType():
            members = [member for member in kind.types if not isinstance(member, types.NoneType)]
            if actions := [member for member in members if isinstance(member, types.StructType)]:
                return _one_object(actions)
            return _schema(members[0]) if len(members) == 1 else {"anyOf": [*map(_schema, members)]}
        case types.ListType() | types.VarTupleType():
            return {"type": "array", "items": _schema(kind.item_type)}
        case types.LiteralType():
            return {"type": "string", "enum": list(kind.values)}
    return {"type": _PLAIN[type(kind)]}


def _default(field: types.Field) -> Schema:
    return {} if field.default is NODEFAULT or not field.default else {"default": field.default}


def _one_object(actions: list[types.StructType]) -> Schema:
    """A union of objects costs three times the characters, so `type` says which fields go together."""
    usage = "\n".join(f"{each.tag}({signature_of(each)}) {summary_of(each.cls)}".strip() for each in actions)
    kind = {"type": "string", "enum": [each.tag for each in actions], "description": usage}
    fields = {field.encode_name: _schema(field.type) for each in reversed(actions) for field in each.fields}
    return {"type": "object", "properties": {"type": kind} | fields, "required": ["type"]}
