"""Asks the daemon for each local file that a guest view wants."""

import itertools

from PySide6.QtCore import QBuffer, QByteArray, QFile, QIODevice, QUrl
from PySide6.QtWebEngineCore import QWebEngineUrlRequestJob, QWebEngineUrlSchemeHandler

from shell_bridge.protocol.window import FileWanted, Serve
from shell_bridge.window.pipe import DaemonPipe


class LocalScheme(QWebEngineUrlSchemeHandler):
    def __init__(self, pipe: DaemonPipe) -> None:
        super().__init__()
        self._pipe = pipe
        self._numbers = itertools.count(1)
        self._jobs: dict[int, QWebEngineUrlRequestJob] = {}

    def requestStarted(self, job: QWebEngineUrlRequestJob) -> None:
        url, initiator = job.requestUrl(), job.initiator()
        # A local page tells its origin to every CDN that it uses, so the name alone is no secret.
        if not initiator.isEmpty() and (initiator.scheme(), initiator.host()) != (url.scheme(), url.host()):
            job.fail(job.Error.RequestDenied)
            return
        number = next(self._numbers)
        self._jobs[number] = job
        job.destroyed.connect(lambda: self._jobs.pop(number, None))
        self._pipe.report(FileWanted(number, bytes(url.toEncoded().data()).decode()))

    def serve(self, order: Serve) -> None:
        job = self._jobs.pop(order.request, None)
        if job is None:
            return
        content: QIODevice = QFile(order.path, job) if order.path else QBuffer(job)
        if isinstance(content, QBuffer):
            content.setData(order.body or b"")
        if not order.media_type or not content.open(QIODevice.OpenModeFlag.ReadOnly):
            # Qt never ends the body of a failed job, so a script that read it would wait for good.
            if job.requestHeaders().get(QByteArray(b"Accept")) == QByteArray(b"*/*"):
                job.redirect(QUrl(f"about:missing-or-not-a-web-asset{job.requestUrl().path()}"))
            else:
                job.fail(job.Error.UrlNotFound)
            return
        job.setAdditionalResponseHeaders(
            {QByteArray(name.encode()): QByteArray(value.encode()) for name, value in order.headers.items()}
        )
        job.reply(order.media_type.encode(), content)
