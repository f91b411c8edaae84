"""Pushes the picture to the interface, and carries out what the user does there."""

import asyncio
from typing import Any, Literal

from loguru import logger

from shell_bridge.base.errors import BridgeError
from shell_bridge.desk.desk import Desk
from shell_bridge.desk.picture import picture_of
from shell_bridge.protocol.messages import Message, SettingChange
from shell_bridge.sidebar.consent import Event
from shell_bridge.sidebar.model import Tab

# Drawing waits this long, so that a burst of changes costs one frame and a quick call is not slowed by it.
REDRAW_SECONDS = 0.03
# Timers stand still while the machine sleeps, and grants do not.
MAX_LAPSE_TIMER_SECONDS = 5


class TabRef(Message, frozen=True):
    tab: int


class _Gift(TabRef, frozen=True):
    session: int | None
    """None takes the tab back."""


class _PromptRef(Message, frozen=True):
    prompt: int


class _Answer(_PromptRef, frozen=True):
    answer: Literal["allow", "always", "deny"]
    """For a handoff, `allow` is Done."""


class _GrantRef(Message, frozen=True):
    session: int
    site: str


class _Verdict(Message, frozen=True):
    shown: dict[str, Any]
    accept: bool


def tab_named(desk: Desk, ref: TabRef) -> Tab:
    if tab := desk.sidebar.tabs.get(ref.tab):
        return tab
    raise BridgeError("tab_closed", "That tab is closed.")


class Controls:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._sidebar = desk.sidebar
        self._redraw: asyncio.Handle | None = None
        self._lapse: asyncio.Handle | None = None
        self._drawn: object = None
        desk.committed.connect(self._schedule_redraw)
        desk.settings.changed.connect(self._apply_policy)
        desk.interface.handle_all(
            {
                "tab.select": self._select,
                "tab.close": self._close,
                "tab.give": self._give,
                "prompt.shown": self._shown,
                "prompt.answer": self._answer,
                "grant.revoke": self._revoke,
                "settings.change": self._change_setting,
                "settings.answer": self._answer_loosening,
            }
        )

    def _schedule_redraw(self) -> None:
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_later(REDRAW_SECONDS, self.draw)

    def draw(self) -> None:
        for timer in (self._redraw, self._lapse):
            if timer:
                timer.cancel()
        self._redraw = None
        consent = self._sidebar.consent
        picture = picture_of(self._desk)
        # The interface counts down by itself, so the passing of time alone redraws nothing.
        essence = (self._desk.window, picture | {"grants": consent.grants()})
        if essence != self._drawn:
            self._drawn = essence
            self._desk.interface.notify("state", picture)
        if lapses := [
            left for grant in consent.grants() if (left := consent.seconds_left(grant)) is not None
        ]:
            delay = min(*lapses, MAX_LAPSE_TIMER_SECONDS)
            self._lapse = asyncio.get_running_loop().call_later(delay, self._desk.commit)

    def _apply_policy(self) -> None:
        if self._desk.settings.current.browser_policy == "allow":
            self._sidebar.consent.withdraw(lambda prompt: prompt.purpose != "handoff")
            self._done()

    def _done(self) -> None:
        self._desk.commit()
        self.draw()

    def _select(self, ref: TabRef) -> None:
        self._sidebar.bring_forward(tab_named(self._desk, ref), by_user=True)
        self._done()

    def _close(self, ref: TabRef) -> None:
        tab = tab_named(self._desk, ref)
        if tab.owner and tab.kind == "web":
            tab.owner.tell("The user closed one of your tabs.")
        self._sidebar.close_tab(tab)
        self._done()

    def _give(self, gift: _Gift) -> None:
        tab = tab_named(self._desk, gift)
        if gift.session is None:
            self._sidebar.take_back_tab(tab)
        for session in self._sidebar.sessions.values():
            if session.number == gift.session:
                self._sidebar.give_tab(tab, session)
                logger.info("{} was given a tab", session.log_name)
        self._done()

    def _shown(self, ref: _PromptRef) -> None:
        self._sidebar.consent.shown(ref.prompt)

    def _answer(self, answer: _Answer) -> None:
        if prompt := self._sidebar.answer(answer.prompt, Event(answer.answer)):
            logger.info("{} prompt to {}: {}", prompt.asker.log_name, prompt.purpose, answer.answer)
            if prompt.purpose == "handoff":
                verdict = "declined" if answer.answer == "deny" else "pressed Done on"
                prompt.asker.tell(f"The user {verdict} your handoff.")
        self._done()

    def _revoke(self, ref: _GrantRef) -> None:
        for grant in self._sidebar.consent.revoke(
            lambda it: (it.session.number, it.scope) == (ref.session, ref.site)
        ):
            logger.info("{} grant revoked", grant.session.log_name)
        self._done()

    def _change_setting(self, change: SettingChange) -> None:
        self._desk.settings.change(change.key, change.value, from_window=True)

    def _answer_loosening(self, verdict: _Verdict) -> None:
        self._desk.settings.answer_loosening(verdict.shown, accept=verdict.accept)
