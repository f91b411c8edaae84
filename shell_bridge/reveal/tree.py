"""A file tree that reads a folder only when it is opened."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from shell_bridge.reveal.content import Json, Sheet
from shell_bridge.reveal.listing import Listing, list_folder, search
from shell_bridge.reveal.target import readable
from shell_bridge.reveal.worker import Worker


class Node(NamedTuple):
    kind: Literal["file", "folder", "more"]
    path: str
    """For `more`, the folder that has more."""
    depth: int


class Tree(Sheet):
    def __init__(self, root: Path, lister: Worker) -> None:
        self.root = root
        self.nodes: list[Node] = []
        self._lister = lister
        self._open: dict[str, Listing] = {}
        self._query = ""
        self._matches: Listing | None = None

    def describe(self) -> Json:
        cut_short = bool(self._matches and self._matches.more)
        return {"kind": "files", "count": len(self.nodes), "query": self._query, "cutShort": cut_short}

    def rows(self, start: int, end: int) -> list[Json]:
        return [
            {"kind": kind, "path": readable(path), "depth": depth, "open": path in self._open}
            for kind, path, depth in self.nodes[start:end]
        ]

    async def refresh(self) -> None:
        """Reads the open folders again, and drops the filter."""
        folders = list(self._open) or [""]
        self._open = {each: await self._lister.run(list_folder, self.root, each, 0) for each in folders}
        await self.filter("")

    async def filter(self, query: str) -> None:
        self._matches = await self._lister.run(search, self.root, query) if query.strip() else None
        self._query = query
        self._lay_out()

    async def toggle(self, node: Node) -> None:
        if node.kind == "folder" and node.path in self._open:
            del self._open[node.path]
        else:
            known = self._open.get(node.path, Listing([], False)).entries
            page = await self._lister.run(list_folder, self.root, node.path, len(known))
            self._open[node.path] = Listing(known + page.entries, page.more)
        self._lay_out()

    def _lay_out(self) -> None:
        matches = self._matches
        self.nodes = (
            [Node("file", each.path, 0) for each in matches.entries] if matches else [*self._below("", 0)]
        )

    def _below(self, folder: str, depth: int) -> Iterator[Node]:
        listing = self._open[folder]
        for path, is_folder in listing.entries:
            yield Node("folder" if is_folder else "file", path, depth)
            if is_folder and path in self._open:
                yield from self._below(path, depth + 1)
        if listing.more:
            yield Node("more", folder, depth)
