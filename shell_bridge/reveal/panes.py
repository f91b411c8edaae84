"""What the interface's panes ask of the daemon. No socket client can reach these methods."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from msgspec import Meta

from shell_bridge.base.errors import BridgeError
from shell_bridge.desk.controls import TabRef
from shell_bridge.protocol.peer import Peer
from shell_bridge.reveal.changes import Changes
from shell_bridge.reveal.colours import Runs, colour_excerpts
from shell_bridge.reveal.content import Content, Sheet
from shell_bridge.reveal.exhibit import Exhibit
from shell_bridge.reveal.gallery import Gallery
from shell_bridge.reveal.terminal import Terminal
from shell_bridge.reveal.tree import Tree

C = TypeVar("C", bound=Content)
Index = Annotated[int, Meta(ge=0)]
Cells = Annotated[int, Meta(ge=1, le=10_000)]


class _Row(TabRef, frozen=True):
    revision: int
    row: Index


class _Span(_Row, frozen=True):
    end: Index


class _Text(TabRef, frozen=True):
    text: str


class _Size(TabRef, frozen=True):
    rows: Cells
    columns: Cells


class Panes:
    def __init__(self, interface: Peer, gallery: Gallery) -> None:
        self._interface = interface
        self._gallery = gallery
        interface.handle_all(
            {
                "pane.rows": self._rows,
                "pane.colours": self._colours,
                "pane.refresh": self._refresh,
                "changes.toggle": self._toggle_file,
                "changes.toggleAll": self._toggle_files,
                "changes.open": self._open_changed_file,
                "files.choose": self._choose,
                "files.filter": self._filter,
                "terminal.run": self._run_shell,
                "terminal.type": self._type,
                "terminal.resize": self._resize,
            }
        )

    def _held(self, ref: TabRef, kind: type[C]) -> tuple[Exhibit, C]:
        exhibit = self._gallery.exhibits.get(ref.tab)
        if exhibit is None or not isinstance(exhibit.content, kind):
            raise BridgeError("stale", "That tab holds something else now.")
        if isinstance(ref, _Row) and ref.revision != exhibit.revision:
            raise BridgeError("stale", "Those rows have changed.")
        return exhibit, exhibit.content

    def _rows(self, span: _Span) -> Sequence[object]:
        return self._held(span, Sheet)[1].rows(span.row, span.end)

    async def _colours(self, span: _Span) -> list[Runs]:
        first, excerpts = self._held(span, Sheet)[1].excerpts(span.row, span.end)
        coloured = await self._gallery.renderer.run(colour_excerpts, excerpts)
        return coloured[span.row - first : span.end - first]

    async def _refresh(self, ref: TabRef) -> None:
        await self._gallery.refresh(self._held(ref, Sheet)[0])

    def _toggle_file(self, ref: _Row) -> None:
        exhibit, changes = self._held(ref, Changes)
        changes.start_row = changes.toggle(ref.row)
        self._gallery.update(exhibit, jump=changes.start_row != ref.row)

    def _toggle_files(self, ref: TabRef) -> None:
        exhibit, changes = self._held(ref, Changes)
        changes.toggle_all()
        changes.start_row = 0
        self._gallery.update(exhibit, jump=True)

    async def _open_changed_file(self, ref: _Text) -> None:
        exhibit, _ = self._held(ref, Changes)
        await self._gallery.open_for_user(exhibit, exhibit.target.path / ref.text)

    async def _choose(self, ref: _Row) -> None:
        exhibit, tree = self._held(ref, Tree)
        node = tree.nodes[ref.row]
        if node.kind == "file":
            await self._gallery.open_for_user(exhibit, tree.root / node.path)
        else:
            await tree.toggle(node)
            self._gallery.update(exhibit)

    async def _filter(self, query: _Text) -> None:
        exhibit, tree = self._held(query, Tree)
        await tree.filter(query.text)
        self._gallery.update(exhibit, jump=True)

    async def _run_shell(self, ref: TabRef) -> None:
        await self._held(ref, Terminal)[1].run(
            lambda output: self._interface.request(
                "terminal.output", {"tab": ref.tab, "data": output}, object
            )
        )

    def _type(self, keys: _Text) -> None:
        self._held(keys, Terminal)[1].type(keys.text)

    def _resize(self, size: _Size) -> None:
        self._held(size, Terminal)[1].resize(size.rows, size.columns)
