"""The reference tables in docs/tools.md, written from the definitions. Run this module to renew them."""

import re
import sys
from pathlib import Path
from typing import get_args

from msgspec import inspect as types

from shell_bridge.tools.actions import Action
from shell_bridge.tools.listing import Schema, list_tools, signature_of, summary_of

_GENERATED = re.compile(r"(?<=<!-- generated -->\n).*(?=<!-- end -->)", re.DOTALL)


def _values(schema: Schema) -> str:
    return ", ".join(f"`{value}`" for value in schema["enum"]) if "enum" in schema else str(schema["type"])


def reference() -> str:
    lines = []
    for tool in list_tools():
        lines += [
            f"### {tool.name}",
            "",
            tool.description,
            "",
            "| Parameter | Takes | Default | Notes |",
            "|---|---|---|---|",
        ]
        for name, schema in tool.input_schema["properties"].items():
            default = (
                "required" if name in tool.input_schema.get("required", ()) else schema.get("default", "")
            )
            lines.append(f"| `{name}` | {_values(schema)} | {default} | {schema.get('description', '')} |")
        lines.append("")
    lines += ["| Action | Fields (`?`: optional) | Notes |", "|---|---|---|"]
    for action in get_args(Action):
        info = types.type_info(action)
        assert isinstance(info, types.StructType)
        lines.append(f"| `{info.tag}` | {signature_of(info).replace(',', ', ')} | {summary_of(action)} |")
    return "\n".join([*lines, ""])


def renewed(page: str) -> str:
    return _GENERATED.sub(lambda _: reference(), page)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(renewed(path.read_text(encoding="utf-8")), encoding="utf-8")
