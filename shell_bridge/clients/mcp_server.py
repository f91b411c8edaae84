"""The five tools over MCP's stdio transport."""

import asyncio
import gc
import importlib
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn
from shell_bridge.clients.client import Client
from shell_bridge.protocol.messages import Result
from shell_bridge.tools.definitions import INSTRUCTIONS
from shell_bridge.tools.listing import list_tools
from shell_bridge.version import VERSION

if TYPE_CHECKING:
    from mcp.server import Server


class _DirectOutput:
    """The SDK's own writer goes to a thread and back twice for each reply."""

    async def write(self, text: str) -> None:
        sys.stdout.buffer.write(text.encode())

    async def flush(self) -> None:
        sys.stdout.buffer.flush()


async def serve_mcp() -> None:
    async with Client("MCP", part="mcp") as client:
        # The SDK takes half a second to import, in which the daemon and the window can start.
        spawn(_prepare(client))
        gc.disable()
        stdio = await asyncio.to_thread(importlib.import_module, "mcp.server.stdio")
        server = _server_for(client)
        gc.freeze()  # what was imported stays, so no collection need look at it
        gc.enable()
        async with stdio.stdio_server(stdout=_DirectOutput()) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())


async def _prepare(client: Client) -> None:
    with suppress(BridgeError):  # the first call meets the same failure, and can report it
        await client.prepare()


def _server_for(client: Client) -> "Server[Any]":
    from mcp import types
    from mcp.server import Server, ServerRequestContext

    async def on_list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=tool.name,
                    description=tool.description,
                    input_schema=tool.input_schema,
                    annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
                )
                for tool in list_tools()
            ]
        )

    async def on_call_tool(
        context: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        asker = context.session.client_params
        name = asker.client_info.title or asker.client_info.name if asker else "An agent"
        try:
            result = await client.call(call.name, call.arguments, label=f"{name} in {client.workspace.name}")
        except BridgeError as error:
            result = Result(error.message, error.code)
        content: list[types.ContentBlock] = [types.TextContent(text=result.text)]
        if result.image:
            content.append(types.ImageContent(data=result.image.data, mime_type=result.image.media_type))
        return types.CallToolResult(content=content, is_error=result.error is not None)

    server: Server[Any] = Server(
        "shell-bridge",
        version=VERSION,
        instructions=INSTRUCTIONS,
        on_list_tools=on_list_tools,
        on_call_tool=on_call_tool,
    )
    server.middleware.clear()  # the SDK's tracing, which has nowhere to export to
    return server
