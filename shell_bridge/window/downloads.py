"""Saves what pages download, in our own folder and under a name that is safe and new."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Container
from pathlib import Path, PureWindowsPath

from PySide6.QtWebEngineCore import QWebEngineDownloadRequest

from shell_bridge.protocol.window import Download

MAX_FILES_PER_TAB = 100
MAX_BYTES_PER_TAB = 2 << 30
MAX_STEM_BYTES = 150
MAX_SUFFIX_CHARS = 16

_State = QWebEngineDownloadRequest.DownloadState
_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_TOO_MANY = f"one tab may download {MAX_FILES_PER_TAB} files at most"
_TOO_LARGE = f"one tab may download {MAX_BYTES_PER_TAB >> 30} GB at most"


def new_path(folder: Path, suggested: str, taken: Container[Path] = ()) -> Path:
    name = re.sub(r"[^\w.() +-]", "_", PureWindowsPath(suggested).name).strip(". -") or "download"
    name = "_" + name if _DEVICE_NAME.match(name) else name
    ending = re.search(rf"(\.tar)?\.\w{{1,{MAX_SUFFIX_CHARS}}}$", name)
    suffix = ending[0] if ending else ""
    stem = name.removesuffix(suffix).encode()[:MAX_STEM_BYTES].decode(errors="ignore").rstrip(". ")
    paths = (folder / f"{stem}{f' ({count})' * (count > 1)}{suffix}" for count in itertools.count(1))
    return next(path for path in paths if not (path in taken or path.exists() or path.is_symlink()))


class Downloads:
    def __init__(self, folder: Path, report: Callable[[Download], None]) -> None:
        self.folder = folder
        self._report = report
        self._numbers = itertools.count(1)
        self._sizes: defaultdict[int, dict[int, int]] = defaultdict(dict)
        """Bytes by view and download."""
        self._running: set[Path] = set()

    def begin(self, view: int, request: QWebEngineDownloadRequest, refusal: str | None) -> None:
        number, sizes = next(self._numbers), self._sizes[view]
        path = new_path(self.folder, request.suggestedFileName(), self._running)

        def too_large() -> bool:
            sizes[number] = max(request.totalBytes(), request.receivedBytes())
            return sum(sizes.values()) > MAX_BYTES_PER_TAB

        def end(failure: str | None) -> None:
            self._running.discard(path)
            if failure:
                sizes.pop(number, None)
            self._report(Download(view, number, str(path), finished=True, failure=failure))

        def follow() -> None:
            if path not in self._running:
                return
            if request.state() == _State.DownloadCompleted:
                end(None)
            elif too_large():
                end(_TOO_LARGE)
                request.cancel()
            elif request.state() in (_State.DownloadCancelled, _State.DownloadInterrupted):
                end(request.interruptReasonString())

        if len(sizes) >= MAX_FILES_PER_TAB:
            refusal = _TOO_MANY
        if refusal := refusal or (_TOO_LARGE if too_large() else self._make_folder()):
            end(refusal)  # a request that is not accepted is cancelled
            return
        self._running.add(path)
        request.setDownloadDirectory(str(self.folder))
        request.setDownloadFileName(path.name)
        request.accept()
        request.receivedBytesChanged.connect(follow)
        request.stateChanged.connect(follow)
        self._report(Download(view, number, str(path), finished=False))

    def forget(self, view: int) -> None:
        self._sizes.pop(view, None)

    def _make_folder(self) -> str | None:
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            return f"the downloads folder cannot be made ({error.strerror})"
        return None
