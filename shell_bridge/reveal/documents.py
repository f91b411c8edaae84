"""Files that a guest view renders: Markdown, HTML, images and PDF."""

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
_MEDIA_TYPES = MEDIA_TYPES | {".pdf": "application/pdf", ".md": "text/markdown", ".markdown": "text/markdown"}


def media_type_of(path: Path) -> str:
    return _MEDIA_TYPES.get(path.suffix.lower(), "")


class Document(Content):
    """One resource, alone on its tab's own origin."""

    tab_kind = "viewer"

    def __init__(self, target: Target, page: Resource) -> None:
        self._page = page
        self._root = target.workspace if target.workspace and target.in_workspace else target.path.parent
        self._name = readable(target.path.relative_to(self._root).as_posix())

    def describe(self) -> Json:
        return {"kind": "document"}

    def address(self, origin: str) -> str:
        return f"{origin}/{quote(self._name)}"

    def serve(self, name: str) -> Resource | None:
        return self._page if name == self._name else None


class Pdf(Document):
    """The window reads it from the disk, so it may be of any size."""

    def __init__(self, target: Target) -> None:
        super().__init__(target, Resource("application/pdf", target.path))
        self._path = target.path

    def serve(self, name: str) -> Resource | None:
        return super().serve(name) if self._path.is_file() else None


class WebPage(Document):
    """In the workspace it loads its neighbours as in the browser. Elsewhere, or hidden, it gets none."""

    def __init__(self, target: Target, raw: bytes, files: LocalFiles) -> None:
        # From memory, or its script could fetch whatever took the file's place later.
        super().__init__(target, Resource(media_type_of(target.path), raw))
        self._in_workspace = ""
        if target.workspace and target.in_workspace:
            with suppress(BridgeError, UnicodeError):
                self._in_workspace = files.address_of(target.path, target.workspace)

    def address(self, origin: str) -> str:
        return self._in_workspace or super().address(origin)


class Framed(Document):
    """Set in a page of ours, which runs no script and loads only local pictures."""

    def __init__(self, target: Target, body: str) -> None:
        page = (
            '<!doctype html><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            '<meta http-equiv="x-dns-prefetch-control" content="off">'
            '<meta name="color-scheme" content="light dark">'
            f"<title>{escape(readable(target.path.name))}</title><style>{_style()}</style>{body}"
        )
        super().__init__(target, Resource("text/html", page.encode()))


class Markdown(Framed):
    def __init__(self, target: Target, html: str) -> None:
        super().__init__(target, f"<article>{html}</article>")

    def serve(self, name: str) -> Resource | None:
        if page := super().serve(name):
            return page
        asset = web_asset(self._root, name, self._root)
        return asset if asset and asset.media_type.startswith("image/") else None


class Picture(Framed):
    """Inside <img>, an SVG runs no script and loads nothing."""

    def __init__(self, target: Target, raw: bytes) -> None:
        image = f'<img src="/{_PICTURE}?{hash(raw)}" alt="{escape(target.short_path)}">'
        super().__init__(target, f"<figure>{image}</figure>")
        self._picture = Resource(media_type_of(target.path), raw)

    def serve(self, name: str) -> Resource | None:
        return self._picture if name == _PICTURE else super().serve(name)


@cache
def _style() -> str:
    sheets = (Path(__file__).with_name(name) for name in ("documents.css", "colours.css"))
    return "".join(sheet.read_text("utf-8") for sheet in sheets)
