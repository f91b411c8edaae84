"""Files that a guest view renders: Markdown, HTML, images and PDF."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from html import escape
from pathlib import Path
from urllib.parse import quote

from shell_bridge.base.errors import BridgeError
from shell_bridge.desk.local_files import MEDIA_TYPES, LocalFiles, Resource, web_asset
from shell_bridge.reveal.content import Content, Json
from shell_bridge.reveal.target import Target, readable

_POLICY = "default-src 'none'; img-src 'self' data:; style-src 'unsafe-inline'"
_PICTURE = ".picture"


class Document(Content):
    """Served from memory, so that what takes the file's place later cannot be fetched in its name."""

    tab_kind = "viewer"

    def __init__(self, target: Target, page: Callable[[], Resource], picture: Resource | None = None) -> None:
        self._page = page
        self._picture = picture
        self._root = target.workspace if target.workspace and target.in_workspace else target.path.parent
        self._name = readable(target.path.relative_to(self._root).as_posix())

    def describe(self) -> Json:
        return {"kind": "document"}

    def address(self, origin: str) -> str:
        return f"{origin}/{quote(self._name)}"

    def serve(self, name: str) -> Resource | None:
        if name == self._name:
            return self._page()
        return self._picture if name == _PICTURE else None


class Markdown(Document):
    def __init__(self, target: Target, html: str, theme: Callable[[], str]) -> None:
        super().__init__(target, lambda: _framed(target, f"<article>{html}</article>", theme()))

    def serve(self, name: str) -> Resource | None:
        if page := super().serve(name):
            return page
        asset = web_asset(self._root, name, self._root)
        return asset if asset and asset.media_type.startswith("image/") else None


class WorkspacePage(Content):
    """HTML that may load the workspace's styles, scripts and pictures, as in the browser."""

    tab_kind = "viewer"

    def __init__(self, url: str) -> None:
        self.url = url

    def describe(self) -> Json:
        return {"kind": "document"}


def media_type_of(path: Path) -> str:
    others = {".pdf": "application/pdf", ".md": "text/markdown", ".markdown": "text/markdown"}
    return (MEDIA_TYPES | others).get(path.suffix.lower(), "")


def picture(target: Target, raw: bytes, theme: Callable[[], str]) -> Document:
    """Inside <img>, an SVG runs no script and loads nothing."""
    body = f'<figure><img src="/{_PICTURE}?{hash(raw)}" alt="{escape(target.short_path)}"></figure>'
    return Document(target, lambda: _framed(target, body, theme()), Resource(media_type_of(target.path), raw))


def as_it_is(target: Target, raw: bytes) -> Document:
    return Document(target, lambda: Resource(media_type_of(target.path), raw))


def web_page(target: Target, raw: bytes, files: LocalFiles) -> Content:
    """Outside the workspace, or hidden in it, a page gets none of its neighbours."""
    if target.workspace and target.in_workspace:
        with suppress(BridgeError, UnicodeError):
            return WorkspacePage(files.address_of(target.path, target.workspace))
    return as_it_is(target, raw)


def _framed(target: Target, body: str, theme: str) -> Resource:
    page = (
        '<!doctype html><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta http-equiv="x-dns-prefetch-control" content="off">'
        f'<meta name="color-scheme" content="{"light dark" if theme == "system" else theme}">'
        f"<title>{escape(readable(target.path.name))}</title><style>{_style()}</style>{body}"
    )
    return Resource("text/html", page.encode())


@cache
def _style() -> str:
    return "".join(
        Path(__file__).with_name(name).read_text("utf-8") for name in ("documents.css", "colours.css")
    )
