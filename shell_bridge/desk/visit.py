"""One tool call: who makes it, how long it may take, and its passage through consent."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from loguru import logger

from shell_bridge.base.errors import BridgeError
from shell_bridge.desk.desk import Desk
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Call, Waiting
from shell_bridge.sidebar.consent import DENIAL_SECONDS, GRANTED, Access
from shell_bridge.sidebar.model import Prompt, Purpose, Session, Tab


@dataclass
class Visit:
    desk: Desk
    link: Link
    call: Call
    session: Session
    patience_ends: float
    """On the event loop's clock."""

    def present(self, *, raised: bool = False) -> None:
        self.desk.present(self.link.hello.screen, raised=raised)

    def where_shown(self, tab: Tab, what: str, *, in_view: bool) -> str:
        """An honest account of a reveal."""
        if not (self.desk.window and self.desk.window.on_screen):
            raise BridgeError(
                "no_screen", f"{what} cannot be shown: there is no screen, so nobody would see it."
            )
        if self.desk.sidebar.front is not tab or not in_view:
            return f"{what} is open in the sidebar window, behind what the user is busy with."
        return f"{what} is shown in the sidebar window."

    def may_see(self, tab: Tab, url: str | None = None) -> bool:
        """Whether the agent may learn anything, right now, about `url` (default: the page) in this tab."""
        consent = self.desk.sidebar.consent
        if tab.owner is not self.session or consent.in_handoff(self.session):
            return False
        if self.desk.settings.current.browser_policy == "allow":
            return True
        return consent.access(self.session, tab.scope if url is None else tab.scope_at(url)) in GRANTED

    async def permitted_tab(self, purpose: Purpose) -> Tab:
        """The session's current tab, once the user allows it to be seen."""
        await self.after_handoff()
        consent = self.desk.sidebar.consent
        while True:
            tab = self.session.tab
            if tab and self.may_see(tab):
                return tab
            if consent.access(self.session, tab.scope if tab else "") is Access.DENIED:
                raise BridgeError(
                    "denied",
                    "The user denied access, and the tab was closed. Go on without the page; requests in "
                    f"the next {DENIAL_SECONDS} s fail without asking.",
                )
            if tab is None:
                raise BridgeError("no_page", "No page is open in this session. Call browser_navigate first.")
            await self._ask(tab, purpose)

    async def after_handoff(self) -> None:
        consent = self.desk.sidebar.consent
        if consent.in_handoff(self.session):
            await self._wait_for_user(lambda: not consent.in_handoff(self.session))

    async def hand_off(self, tab: Tab, text: str) -> None:
        while (await self._ask(tab, "handoff", text)).purpose != "handoff":
            pass  # a subagent's prompt was in the way

    async def _ask(self, tab: Tab, purpose: Purpose, text: str = "") -> Prompt:
        """Returns when the session's prompt is gone, whatever the answer."""
        desk, consent = self.desk, self.desk.sidebar.consent
        if not (desk.window and desk.window.on_screen):
            raise BridgeError(
                "no_screen",
                "This needs the user's answer, but there is no screen, so nobody can answer. Tell the user: "
                "they can run you with DISPLAY set, or change browserPolicy before the daemon starts.",
            )
        if consent.prompt_of(self.session) is None:
            logger.info("{} asks to {}", self.session.log_name, purpose)
        prompt = consent.ask(self.session, tab, purpose, text)
        desk.commit()
        await self._wait_for_user(lambda: prompt not in consent.prompts)
        if tab.id not in desk.sidebar.tabs and consent.access(self.session, tab.scope) is not Access.DENIED:
            raise desk.why_closed()
        return prompt

    async def _wait_for_user(self, answered: Callable[[], bool]) -> None:
        self.link.peer.notify("call.waiting", Waiting(self.call.call_id, waiting=True))
        try:
            async with asyncio.timeout_at(self.patience_ends):
                await self.desk.until(answered)
        except TimeoutError:
            raise BridgeError(
                "still_waiting",
                "Still waiting for the user's answer in the sidebar window. The request stays open, and "
                "nothing will run by itself: tell the user, then call again.",
            ) from None
        finally:
            self.link.peer.notify("call.waiting", Waiting(self.call.call_id, waiting=False))
