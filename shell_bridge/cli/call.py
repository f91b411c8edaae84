"""`call`: one tool call from a shell."""

import base64
import os
import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import msgspec

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.home import Home
from shell_bridge.cli.control import with_client
from shell_bridge.protocol.messages import Image

_TERMINAL_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def run_call(options: Namespace) -> int:
    if options.tool is None:
        print(_manual())
        return 0
    try:
        written = sys.stdin.buffer.read() if options.json == "-" else os.fsencode(options.json)
        arguments = msgspec.json.decode(written, type=dict[str, Any])
    except (ValueError, RecursionError) as error:
        raise BridgeError("invalid_arguments", f"The arguments must be one JSON object: {error}") from error
    home = Home.find()
    result = with_client(
        lambda client: client.call(
            options.tool, arguments, session=options.session or str(Path.cwd()), label=options.session
        ),
        shared_key=_stored_key(home),
    )
    print(_TERMINAL_CONTROLS.sub("\ufffd", result.text))
    if result.image:
        print(f"Saved as {_save(result.image)}")
    return 1 if result.error else 0


def _manual() -> str:
    from shell_bridge.tools.listing import list_tools

    return "\n\n".join(
        f"{tool.name}: {tool.description}\n{msgspec.json.encode(tool.input_schema).decode()}"
        for tool in list_tools()
    )


def _stored_key(home: Home) -> str:
    path = home.data / "call.key"
    try:
        if not path.exists():
            from filelock import FileLock

            from shell_bridge.base.files import write_atomically

            home.create()
            with FileLock(home.data / "call.key.lock"):  # first calls that race must agree on one key
                if not path.exists():
                    write_atomically(path, os.urandom(24).hex().encode())
        return path.read_text()
    except OSError as error:
        raise BridgeError(
            "cannot_start", f"Shell Bridge cannot use its folder {home.data}: {error}"
        ) from error


def _save(image: Image) -> str:
    import tempfile

    with tempfile.NamedTemporaryFile(prefix="shell-bridge-", suffix=".png", delete=False) as file:
        file.write(base64.b64decode(image.data))
    return file.name
