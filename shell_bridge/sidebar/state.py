"""Sessions and tabs, and the rules that tie them to consent."""

import itertools

from shell_bridge.base.clock import Clock
from shell_bridge.base.errors import BridgeError
from shell_bridge.base.urls import site_of
from shell_bridge.sidebar.consent import Consent, Event
from shell_bridge.sidebar.model import STORED_PROFILE, Prompt, Session, Tab, TabKind

MAX_SESSIONS = 256
MAX_TABS = 64
MAX_TABS_PER_SESSION = 8


class Sidebar:
    def __init__(self, clock: Clock) -> None:
        self.consent = Consent(clock)
        self.sessions: dict[tuple[str, str], Session] = {}
        self.tabs: dict[int, Tab] = {}
        self._chosen: Tab | None = None
        self._chosen_by_user = False
        self._session_numbers = itertools.count(1)
        self._tab_ids = itertools.count(1)

    @property
    def front(self) -> Tab | None:
        """The tab in view. A prompt holds its tab there against agents, but not against the user."""
        prompts = self.consent.prompts
        if prompts and not (self._chosen_by_user and prompts[0].shown_at is not None):
            self._chosen, self._chosen_by_user = prompts[0].tab, False
        return self._chosen

    @property
    def profiles(self) -> set[str]:
        """Those whose logins must be kept in memory."""
        return {each.profile for each in self.sessions.values()} | {
            each.profile for each in self.tabs.values()
        }

    def session(
        self, key: str, session_id: str, *, agent: str, shared: bool, parent: str | None = None
    ) -> Session:
        """Sessions live under their client's secret key: the same id under another key is another one."""
        if found := self.sessions.get((key, session_id)):
            return found
        top = (
            self.session(key, parent, agent=agent, shared=shared).root
            if parent not in (None, session_id)
            else None
        )
        if len(self.sessions) >= MAX_SESSIONS:
            self._end_an_unused_session(spare=top)
        session = Session(next(self._session_numbers), key, session_id, agent, shared, parent=top)
        self.sessions[key, session_id] = session
        return session

    def end_session(self, session: Session) -> None:
        for child in [each for each in self.sessions.values() if each.parent is session]:
            self.end_session(child)
        self.sessions.pop((session.key, session.id), None)
        self.consent.revoke(lambda grant: grant.session is session)
        for tab in self.tabs_of(session):
            self._disown(tab)
            if not tab.kept:
                self.close_tab(tab)

    def tabs_of(self, session: Session, kind: TabKind | None = None) -> list[Tab]:
        return [tab for tab in self.tabs.values() if tab.owner is session and kind in (None, tab.kind)]

    def open_tab(
        self, owner: Session | None, kind: TabKind = "web", *, stored: bool = False, view: int | None = None
    ) -> Tab:
        if owner:
            self._make_room(owner, kind)
        if len(self.tabs) >= MAX_TABS:
            raise BridgeError("limit", f"The sidebar already has {MAX_TABS} tabs. The user must close some.")
        number = next(self._tab_ids)
        # A tab of the user's has a profile to itself, so giving it away gives no other tab's logins.
        private = owner.profile if owner and kind == "web" else f"tab-{number}"
        tab = Tab(
            number,
            kind,
            owner,
            STORED_PROFILE if stored else private,
            view or number,
            kept=kind != "web" or not owner,
        )
        self.tabs[number] = tab
        if owner and kind == "web":
            owner.tab = tab
        self.bring_forward(tab)
        return tab

    def open_popup(self, opener: Tab, view: int) -> Tab:
        """A link in a revealed document opens for the user alone."""
        tab = self.open_tab(opener.owner if opener.kind == "web" else None, view=view)
        tab.profile, tab.opener = opener.profile, opener
        return tab

    def close_tab(self, tab: Tab) -> None:
        if tab.id not in self.tabs:
            return
        position = list(self.tabs).index(tab.id)
        del self.tabs[tab.id]
        self._disown(tab)
        if self._chosen is tab:
            neighbours = list(self.tabs.values())[: position + 1]
            self._chosen = tab.opener if tab.opener in self.tabs.values() else [None, *neighbours][-1]
            self._chosen_by_user = False
        tab.opener = None

    def close_window(self) -> None:
        """Grants go too: with no window, the user could neither see nor revoke them."""
        for tab in list(self.tabs.values()):
            self.close_tab(tab)
        self.consent.revoke(lambda _: True)

    def bring_forward(self, tab: Tab, *, by_user: bool = False) -> None:
        if by_user or not self.consent.prompts:
            self._chosen, self._chosen_by_user = tab, by_user

    def follow_agent(self, tab: Tab) -> None:
        """Shows the tab, unless the user has picked another."""
        if not self._chosen_by_user:
            self.bring_forward(tab)

    def move_tab(self, tab: Tab, url: str) -> None:
        before, tab.url = tab.url, url
        if site_of(before) != site_of(url):
            self.consent.follow(tab)

    def give_tab(self, tab: Tab, session: Session) -> None:
        if tab.kind == "web" and tab.owner is None:
            tab.owner, session.tab = session, tab
            session.tell("The user gave you one of their tabs; it is now your current tab.")

    def take_back_tab(self, tab: Tab) -> None:
        if tab.kind == "web" and tab.owner:
            tab.owner.tell("The user took one of your tabs for themselves.")
            tab.kept = True
            self._disown(tab)

    def answer(self, prompt_id: int, event: Event) -> Prompt | None:
        prompt = self.consent.answer(prompt_id, event)
        if prompt and event is Event.DENY:
            self.close_tab(prompt.tab)
        return prompt

    def _disown(self, tab: Tab) -> None:
        self.consent.withdraw(lambda prompt: prompt.tab is tab)
        owner, tab.owner = tab.owner, None
        if owner and owner.tab is tab:
            remaining = self.tabs_of(owner, "web")
            owner.tab = tab.opener if tab.opener in remaining else [None, *remaining][-1]

    def _make_room(self, owner: Session, kind: TabKind) -> None:
        tabs = self.tabs_of(owner, "web")
        if kind != "web" or len(tabs) < MAX_TABS_PER_SESSION:
            return
        needed = [owner.tab, *(prompt.tab for prompt in self.consent.prompts)]
        spare = [tab for tab in tabs if tab not in needed and (not tab.kept or tab.profile == owner.profile)]
        if not spare:
            raise BridgeError("limit", f"This session already has {MAX_TABS_PER_SESSION} tabs. Close one.")
        self.close_tab(min(spare, key=lambda tab: tab.kept))
        owner.tell(f"Your oldest tab was closed: a session keeps {MAX_TABS_PER_SESSION} at most.")

    def _end_an_unused_session(self, spare: Session | None) -> None:
        in_use = {tab.owner.root for tab in self.tabs.values() if tab.owner}
        in_use |= {standing.session for standing in self.consent.standings()}
        unused = [each for each in self.sessions.values() if each.root not in in_use and each is not spare]
        if not unused:
            raise BridgeError(
                "limit", f"{MAX_SESSIONS} sessions are in use already. Close some of their tabs."
            )
        self.end_session(unused[0])
