"""Decides how a file is shown."""

import asyncio
from contextlib import suppress

from shell_bridge.base.errors import BridgeError
from shell_bridge.desk.local_files import LocalFiles
from shell_bridge.reveal import documents
from shell_bridge.reveal.content import Content
from shell_bridge.reveal.disk import TooLarge, read_regular
from shell_bridge.reveal.markdown import render_markdown
from shell_bridge.reveal.target import Target
from shell_bridge.reveal.text import Notice, text_content
from shell_bridge.reveal.worker import Worker

MAX_FILE_BYTES = 32 << 20
MAX_MARKDOWN_BYTES = 1 << 20


class FileOpener:
    def __init__(self, files: LocalFiles, renderer: Worker) -> None:
        self._files = files
        self._renderer = renderer

    async def open(self, target: Target) -> Content:
        path, media_type = target.path, documents.media_type_of(target.path)
        try:
            raw = await asyncio.to_thread(read_regular, path, MAX_FILE_BYTES)
        except TooLarge as refusal:
            return documents.Pdf(target) if media_type == "application/pdf" else Notice("huge", refusal.size)
        except OSError as error:
            raise BridgeError(
                "unreadable", f"{target.short_path} cannot be read: {error.strerror}."
            ) from error
        # Only source has lines to go to.
        wants_source = target.line is not None and b"\0" not in raw
        if media_type == "application/pdf":
            return documents.Pdf(target)
        if media_type.startswith("image/") and not wants_source:
            return documents.Picture(target, raw)
        if "html" in media_type and not wants_source:
            return documents.WebPage(target, raw, self._files)
        if media_type == "text/markdown" and not wants_source and len(raw) <= MAX_MARKDOWN_BYTES:
            with suppress(BridgeError):  # its source can still be shown
                html = await self._renderer.run(render_markdown, raw.decode("utf-8-sig", "replace"))
                return documents.Markdown(target, html)
        return await asyncio.to_thread(text_content, path, raw, target.line)
