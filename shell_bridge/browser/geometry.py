"""Carries points from a frame, however it is nested or transformed, to the guest view."""

from typing import NamedTuple

from shell_bridge.browser.answers import PageError, Rect, Size
from shell_bridge.browser.discovery import introduce
from shell_bridge.browser.driver import Driver
from shell_bridge.browser.frames import Frame
from shell_bridge.protocol.window import Box


class _Placement(NamedTuple):
    """Points are complex numbers. `across` and `down` are where one pixel right and one down lead."""

    origin: complex
    across: complex
    down: complex

    def outward(self, point: complex) -> complex:
        return self.origin + self.across * point.real + self.down * point.imag

    def inward(self, point: complex) -> complex:
        def cross(one: complex, other: complex) -> float:
            return (one.conjugate() * other).imag

        offset = point - self.origin
        return complex(cross(offset, self.down), cross(self.across, offset)) / cross(self.across, self.down)


async def _placement(driver: Driver, frame: Frame) -> _Placement:
    """Where the frame lies in the outermost frame of its parent's process."""
    assert frame.parent
    model = driver.page.devtools.send(frame.parent.session, "DOM.getBoxModel", backendNodeId=frame.owner_node)
    width, height = await driver.ask(frame, "viewport", Size)
    if not width or not height:
        raise PageError("hidden")
    quad = (await driver.page.promptly(model))["model"]["content"]
    top_left, top_right, _, bottom_left = map(complex, quad[::2], quad[1::2])
    return _Placement(top_left, (top_right - top_left) / width, (bottom_left - top_left) / height)


async def to_view(
    driver: Driver, frame: Frame, points: list[complex], *, uncovered: bool = False
) -> list[complex]:
    """With `uncovered`, each outer document must have nothing lying over the first point."""
    while parent := frame.parent:
        await introduce(driver.page)
        points = [*map((await _placement(driver, frame)).outward, points)]
        if not parent.has_own_process:
            points = [*map((await _placement(driver, parent)).inward, points)]
        if uncovered:
            await driver.ask(parent, "checkFrame", object, id=frame.id, x=points[0].real, y=points[0].imag)
        frame = parent
    return points


async def box_in_view(driver: Driver, frame: Frame, rect: Rect, viewport: Size) -> Box:
    x, y, width, height = rect
    corners = await to_view(
        driver, frame, [complex(x + dx, y + dy) for dx in (0, width) for dy in (0, height)]
    )
    across, down = await driver.ask(driver.main, "viewport", Size) if frame.parent else viewport
    xs, ys = (
        [corner.real / (across or 1) for corner in corners],
        [corner.imag / (down or 1) for corner in corners],
    )
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
