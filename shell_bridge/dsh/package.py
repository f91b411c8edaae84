"""Packs the plugin together with what it must know of this installation."""

import hashlib
import io
import tarfile
from pathlib import Path

import msgspec

from shell_bridge.base.environment import SCREEN_VARIABLES
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.files import write_atomically
from shell_bridge.base.home import BUNDLES, Home
from shell_bridge.base.launch import DAEMON_COMMAND
from shell_bridge.protocol.messages import Message, Welcome
from shell_bridge.settings.schema import Settings, parse_settings
from shell_bridge.tools.definitions import INSTRUCTIONS
from shell_bridge.tools.listing import list_tools
from shell_bridge.version import VERSION

PACKAGE_NAME = "dsh-shell-bridge"
PLUGIN = BUNDLES / "dsh-plugin"


class Installation(Message, frozen=True):
    """Read by native/dsh-plugin/host/installation.ts."""

    command: list[str]
    environment: dict[str, str]
    address_file: str
    screen_variables: tuple[str, ...]
    welcome: Welcome


def write_package(home: Home, folder: Path) -> Path:
    """The file is named after its content, because pnpm does not read again a name that it has seen."""
    files = _plugin_files() | {"installation.json": msgspec.json.encode(_describe(home))}
    digest = hashlib.sha256(msgspec.msgpack.encode(files)).hexdigest()[:12]
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    path = folder / f"{PACKAGE_NAME}-{VERSION}-{digest}.tgz"
    if not path.exists():  # gzip stamps the time, and pnpm's lock file holds the checksum of the first
        write_atomically(path, packed.getvalue())
    return path


def _plugin_files() -> dict[str, bytes]:
    if not (PLUGIN / "host.js").exists():
        raise BridgeError("no_plugin", "This copy of Shell Bridge lacks its DSH plugin. Install it again.")
    paths = sorted(path for path in PLUGIN.rglob("[!.]*") if path.is_file())
    return {path.relative_to(PLUGIN).as_posix(): path.read_bytes() for path in paths}


def _describe(home: Home) -> Installation:
    try:
        settings = parse_settings(home.settings_file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, BridgeError):  # the daemon reports a broken file
        settings = Settings()
    return Installation(
        command=list(DAEMON_COMMAND),
        environment=home.environment,
        address_file=str(home.address_file),
        screen_variables=SCREEN_VARIABLES,
        welcome=Welcome(list_tools(), INSTRUCTIONS, settings.as_table()),
    )
