"""What the user does to a page from the interface: the address bar, its buttons, and the page's dialogs."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal, TypeVar

from shell_bridge.base.environment import has_screen
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.tasks import spawn
from shell_bridge.base.urls import web_address
from shell_bridge.browser.navigation import load, move
from shell_bridge.browser.page import Page
from shell_bridge.browser.pages import Pages
from shell_bridge.desk.controls import TabRef, tab_named
from shell_bridge.desk.desk import Desk
from shell_bridge.protocol.messages import Message

T = TypeVar("T")


class _Address(Message, frozen=True):
    url: str
    tab: int | None = None
    """None opens a tab of the user's own."""


class _Move(TabRef, frozen=True):
    way: Literal["back", "forward", "reload", "stop"]


class _DialogAnswer(TabRef, frozen=True):
    accept: bool
    text: str = ""


class ByHand:
    def __init__(self, desk: Desk, pages: Pages) -> None:
        self._desk = desk
        self._pages = pages
        desk.interface.handle("tab.go", self._go)
        desk.interface.handle("tab.move", self._move)
        desk.interface.handle("dialog.answer", self._answer_dialog)

    async def open(self, screen: dict[str, str], url: str | None) -> None:
        """`shell-bridge open`. Agents can run it too, so it gets no stored logins and displaces no prompt."""
        address = url and web_address(url)
        if not has_screen(screen):
            raise BridgeError("no_screen", "There is no screen to open the window on: DISPLAY is not set.")
        self._desk.present(screen, raised=True)
        if address:
            tab = self._desk.sidebar.open_tab(None)
            self._desk.commit()
            spawn(_travel(self._pages.of(tab), load, address))
        await self._desk.until(lambda: self._desk.window is None or self._desk.window.line)
        if self._desk.window is None:
            raise self._desk.why_closed()

    def _go(self, address: _Address) -> None:
        url, sidebar = web_address(address.url), self._desk.sidebar
        tab = sidebar.tabs.get(address.tab or 0)
        if tab is None or tab.kind != "web":
            tab = sidebar.open_tab(None, stored=self._desk.settings.current.keep_logins)
            sidebar.bring_forward(tab, by_user=True)
            self._desk.commit()
        spawn(_travel(self._pages.of(tab), load, url))

    def _move(self, request: _Move) -> None:
        page = self._pages.of(tab_named(self._desk, request))
        if request.way == "stop":
            page.post("Page.stopLoading")
        else:
            spawn(_travel(page, move, request.way))

    def _answer_dialog(self, answer: _DialogAnswer) -> None:
        tab = tab_named(self._desk, answer)
        if tab.owner and tab.dialog:
            tab.owner.tell("The user answered the page's dialog.")
        self._pages.of(tab).post("Page.handleJavaScriptDialog", accept=answer.accept, promptText=answer.text)


async def _travel(page: Page, go: Callable[[Page, T], Awaitable[None]], where: T) -> None:
    with suppress(BridgeError):  # the view itself shows the user what went wrong
        await go(page, where)
