"""Settings that make an MCP client start this installation. Many hand on neither PATH nor the screen."""

import json
import os
from typing import NamedTuple

from shell_bridge.base.environment import SCREEN_VARIABLES, screen_of
from shell_bridge.base.home import Home
from shell_bridge.base.launch import COMMAND

PLACES = {
    "claude-code": ".mcp.json in the project, or ~/.claude.json",
    "claude-desktop": "claude_desktop_config.json (Settings, Developer, Edit Config)",
    "codex": "~/.codex/config.toml",
    "cursor": "~/.cursor/mcp.json",
    "gemini": "~/.gemini/settings.json",
    "opencode": "~/.config/opencode/opencode.json",
    "vscode": ".vscode/mcp.json",
    "zed": "Zed's settings.json",
}
NAME = "shell-bridge"


class ClientSettings(NamedTuple):
    text: str
    place: str


def settings_for(client: str, home: Home, workspace: str | None = None) -> ClientSettings:
    if workspace is None and client in ("cursor", "vscode"):
        workspace = "${workspaceFolder}"
    program, *arguments = [*COMMAND, "mcp"]
    if workspace:
        arguments += ["--workspace", workspace]
    environment = screen_of(os.environ) | home.environment
    server = {"command": program, "args": arguments, "env": environment}
    document: dict[str, object]
    match client:
        case "codex":
            import tomlkit

            # It can hand on variables by name, which stays right from one login to the next.
            passing = server | {"env": home.environment, "env_vars": list(SCREEN_VARIABLES)}
            return ClientSettings(tomlkit.dumps({"mcp_servers": {NAME: passing}}).strip(), PLACES[client])
        case "claude-code" | "gemini":  # they run in a terminal, and hand on its screen
            document = {"mcpServers": {NAME: server | {"env": home.environment}}}
        case "opencode":
            local = {"type": "local", "command": [program, *arguments], "environment": home.environment}
            document = {"mcp": {NAME: local}}
        case "vscode":
            document = {"servers": {NAME: {"type": "stdio", **server}}}
        case "zed":
            document = {"context_servers": {NAME: server}}
        case _:
            document = {"mcpServers": {NAME: server}}
    return ClientSettings(json.dumps(document, indent=2, ensure_ascii=False), PLACES[client])
