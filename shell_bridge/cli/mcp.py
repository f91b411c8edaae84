"""`mcp`."""

import asyncio
import os
import sys
from argparse import Namespace
from pathlib import Path

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home


def run_mcp(options: Namespace) -> None:
    workspace = Path(options.workspace).expanduser().absolute() if options.workspace else None
    if workspace and not workspace.is_dir():
        raise BridgeError("bad_path", f"The workspace {workspace} is not a folder.")
    if options.print_config:
        from shell_bridge.setup.mcp_settings import settings_for

        settings = settings_for(options.print_config, Home.find(), str(workspace) if workspace else None)
        print(f"Merge this into {settings.place}:", file=sys.stderr)
        print(settings.text)
        return
    from shell_bridge.clients.mcp_server import serve_mcp

    if workspace:
        os.chdir(workspace)
    asyncio.run(serve_mcp())
