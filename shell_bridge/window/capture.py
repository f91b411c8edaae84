"""Pictures of guest views, whether or not the user can see them."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from shell_bridge.protocol.window import Box, Capture, Captured
from shell_bridge.window.stage import Stage

COVER_MARGIN_PX = 2


def capture(stage: Stage, order: Capture, report: Callable[[Captured], None]) -> None:
    view = stage.view(order.view)
    if view is None:
        return
    grab = view.grabToImage()

    def finish() -> None:
        grab.ready.disconnect()
        report(Captured(order.request, _as_png(grab.image(), order.cover)))

    grab.ready.connect(finish)
    stage.grabFramebuffer()  # draws a frame, which a minimised window would not


def _as_png(image: QImage, cover: list[Box]) -> bytes:
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(1)
    across, down, margin = image.width(), image.height(), COVER_MARGIN_PX
    with QPainter(image) as painter:
        for x, y, width, height in cover:
            box = QRectF(x * across, y * down, width * across, height * down).toAlignedRect()
            painter.fillRect(box.adjusted(-margin, -margin, margin, margin), Qt.GlobalColor.black)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
