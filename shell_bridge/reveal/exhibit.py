"""One tab of the window that holds something revealed."""

import asyncio
import itertools
from contextlib import suppress
from urllib.parse import unquote

from shell_bridge.base.watch import FileWatch
from shell_bridge.browser.navigation import load, move
from shell_bridge.browser.page import DialogOpen, Page
from shell_bridge.desk.devtools import ProtocolError
from shell_bridge.desk.local_files import LocalFiles, Resource
from shell_bridge.reveal.content import Content
from shell_bridge.reveal.documents import Document, Markdown
from shell_bridge.reveal.markdown import FILE_LINK
from shell_bridge.reveal.target import Target, readable
from shell_bridge.sidebar.model import Tab

LOAD_SECONDS = 5

_LOADED = "document.readyState === 'complete' || new Promise((go) => addEventListener('load', () => go()))"
_serials = itertools.count(1)


class Exhibit:
    def __init__(self, tab: Tab, target: Target, content: Content, files: LocalFiles) -> None:
        self.tab = tab
        self.target = target
        self.content = content
        self.watch: FileWatch | None = None
        self.stale = False
        """Its file has changed since it was last read."""
        self.refreshing = asyncio.Lock()
        self.revision = 0
        """Rises whenever the rows change."""
        self.revealed = 0
        """The revision at which the view was last sent to `start_row`."""
        self._files = files
        self._origin = files.publish(self._serve)
        self._loading = asyncio.Lock()
        self._followed = ""

    def hold(self, content: Content) -> None:
        if content is not self.content:
            self.content.close()
            self.content = content

    def describe(self, *, jump: bool = False) -> None:
        """Puts the content as it is now into the sidebar's state."""
        self.revision = next(_serials)
        if jump:
            self.revealed = self.revision
        self.tab.pane = {
            **self.content.describe(),
            "name": readable(self.target.path.name),
            "path": self.target.short_path,
            "revision": self.revision,
            "revealed": self.revealed,
            "startRow": self.content.start_row,
        }

    async def load_into(self, page: Page) -> None:
        """A reload keeps the reader's place."""
        assert isinstance(self.content, Document)
        url = self.content.address(self._origin)
        with suppress(DialogOpen):
            async with self._loading:
                await (move(page, "reload") if self.tab.url.partition("#")[0] == url else load(page, url))
                async with page.attended():
                    # A page may wait long for its own resources, or move on by itself.
                    with suppress(TimeoutError, ProtocolError):
                        async with asyncio.timeout(LOAD_SECONDS):
                            await page.send("Runtime.evaluate", expression=_LOADED, awaitPromise=True)

    def take_clicked_link(self) -> str | None:
        """The path of a local file whose link the user has just clicked in rendered Markdown."""
        link = self.tab.url.partition(FILE_LINK)[2] if isinstance(self.content, Markdown) else ""
        fresh, self._followed = link != self._followed, link
        return unquote(link) if link and fresh else None

    def close(self) -> None:
        self.content.close()
        self._files.withdraw(self._origin)
        if self.watch:
            self.watch.close()

    def _serve(self, name: str) -> Resource | None:
        return self.content.serve(name) if isinstance(self.content, Document) else None
