"""Gives guest views local files with no port and no `file:` access, each set on an origin of its own."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit
from urllib.request import url2pathname

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.paths import locate_inside
from shell_bridge.base.urls import LOCAL_SCHEME, web_address
from shell_bridge.desk.desk import Desk
from shell_bridge.protocol.window import FileWanted, Report, Serve

# A workspace page can run a CDN's scripts, and those can send away whatever the page can load.
WEB_ASSETS = {
    "text/html": ".html .htm",
    "application/xhtml+xml": ".xhtml",
    "text/css": ".css",
    "text/javascript": ".js .mjs",
    "application/json": ".json .geojson .webmanifest",
    "application/wasm": ".wasm",
    "text/csv": ".csv",
    "text/vtt": ".vtt",
    "image/svg+xml": ".svg",
    "image/jpeg": ".jpg .jpeg",
    "image/x-icon": ".ico",
    "audio/mpeg": ".mp3",
    **{f"image/{name}": f".{name}" for name in ("png", "gif", "webp", "avif", "bmp")},
    **{f"font/{name}": f".{name}" for name in ("woff", "woff2", "ttf", "otf")},
    **{f"audio/{name}": f".{name}" for name in ("wav", "ogg")},
    **{f"video/{name}": f".{name}" for name in ("mp4", "webm")},
}
MEDIA_TYPES = {
    suffix: media_type for media_type, suffixes in WEB_ASSETS.items() for suffix in suffixes.split()
}
_HTML_PATH = re.compile(r"(?P<path>(?:/?[a-z]:[\\/])?[^:?]*?\.x?html?)(?P<rest>(?:[?#].*)?)", re.IGNORECASE)
_STARTS_WITH_HOST = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+)/")
_DATA_SUFFIXES = (".json", ".csv")
_SECRET_NAME = re.compile(r"secret|credential|(?:api|private|service)[-_]?(?:key|account)", re.IGNORECASE)
_SECRET_DATA_NAME = re.compile(
    r"(?<![a-z])(?:token|password|key|auth|account)s?(?![a-z])|config|settings", re.IGNORECASE
)


class Resource(NamedTuple):
    media_type: str
    content: Path | bytes
    headers: dict[str, str] | None = None


Provider = Callable[[str], Resource | None]
"""Takes the URL's path, decoded and without its first slash."""


class LocalFiles:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._providers: dict[str, Provider] = {}
        self._workspace_hosts: dict[tuple[Path, Path], str] = {}
        desk.reported.connect(self._serve)

    def publish(self, provider: Provider) -> str:
        """Returns a new origin, which cannot be guessed."""
        host = f"w{secrets.token_hex(6)}"
        self._providers[host] = provider
        return f"{LOCAL_SCHEME}://{host}"

    def withdraw(self, origin: str) -> None:
        self._providers.pop(urlsplit(origin).netloc, None)

    def resolve(self, written: str, workspace: Path | None) -> str:
        """The URL for what an agent wrote: a web address, or the path of an HTML file in its workspace."""
        if not written.strip():
            raise BridgeError("invalid_arguments", "A url is needed.")
        if written.startswith(f"{LOCAL_SCHEME}://"):  # as an earlier reply showed it
            written = "./" + unquote(written.split("/", 3)[-1])
        elif written.startswith("file://") and _HTML_PATH.fullmatch(written[7:]):
            written = url2pathname(written[7:])
        file = _HTML_PATH.fullmatch(written)
        if file is None or workspace is None:
            return web_address(written)
        try:
            page = locate_inside(file["path"], workspace)
        except BridgeError as error:
            if error.code == "not_found" and _STARTS_WITH_HOST.match(written):
                return web_address(written)
            raise
        return self.address_of(page, workspace) + file["rest"]

    def address_of(self, page: Path, workspace: Path) -> str:
        """The URL of an HTML file, from which it can load the workspace's web assets."""
        root = workspace.resolve()
        if web_asset(root, page.relative_to(root).as_posix(), page.parent) is None:
            raise BridgeError(
                "bad_path", f"{page.name} is hidden or in a hidden folder, which pages cannot load."
            )
        key = (root, page.parent)
        if key not in self._workspace_hosts:
            self._workspace_hosts[key] = self.publish(lambda path: web_asset(root, path, page.parent))
        return f"{self._workspace_hosts[key]}/{quote(page.relative_to(root).as_posix())}"

    def _serve(self, report: Report) -> None:
        if not isinstance(report, FileWanted):
            return
        url = urlsplit(report.url)
        provider = self._providers.get(url.netloc)
        match provider(unquote(url.path)[1:]) if provider else None:
            case Resource(media_type, Path() as path, headers):
                self._desk.order(Serve(report.request, media_type, path=str(path), headers=headers or {}))
            case Resource(media_type, bytes(body), headers):
                self._desk.order(Serve(report.request, media_type, body=body, headers=headers or {}))
            case _:
                self._desk.order(Serve(report.request))


def web_asset(root: Path, relative: str, page_folder: Path) -> Resource | None:
    """Judged by where the path really leads. Data must lie below the page, and not be named like keys."""
    try:
        path = locate_inside(f"./{relative}", root)
        path = locate_inside(str(path / "index.html"), root) if path.is_dir() else path
    except (BridgeError, ValueError):
        return None
    suffix = path.suffix.lower()
    if suffix not in MEDIA_TYPES or not path.is_file():
        return None
    if any(part.startswith(".") for part in path.relative_to(root).parts):
        return None
    if suffix in (*_DATA_SUFFIXES, ".js", ".mjs") and _SECRET_NAME.search(path.stem):
        return None
    if suffix in _DATA_SUFFIXES and (
        not path.is_relative_to(page_folder) or _SECRET_DATA_NAME.search(path.stem)
    ):
        return None
    return Resource(MEDIA_TYPES[suffix], path)
