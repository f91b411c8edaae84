"""The things that the sidebar's state machines keep track of."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from shell_bridge.base.urls import site_of

STORED_PROFILE = "stored"

Purpose = Literal["read", "find", "act", "handoff"]
TabKind = Literal["web", "viewer", "pane"]
"""Agents drive only `web`. A `viewer` shows a revealed file in a guest view, a `pane` in the interface."""


@dataclass(eq=False)
class Session:
    number: int
    key: str = field(repr=False)
    id: str
    agent: str
    shared: bool
    label: str = ""
    workspace: Path | None = None
    parent: "Session | None" = None
    tab: "Tab | None" = field(default=None, repr=False)
    """The web tab that its calls go to."""
    news: list[str] = field(default_factory=list)
    """What happened behind the agent's back, for its next reply. Never anything from a page."""

    @property
    def root(self) -> "Session":
        """The session whose profile and grants this one uses."""
        return self.parent or self

    @property
    def profile(self) -> str:
        return f"session-{self.root.number}"

    @property
    def log_name(self) -> str:
        """Labels can quote the conversation, so they stay out of what other agents can read."""
        return f"{self.agent} #{self.number}"

    def tell(self, news: str) -> None:
        if news not in self.news:
            self.news.append(news)


@dataclass(frozen=True)
class PageDialog:
    kind: str
    message: str
    default: str
    url: str


@dataclass(eq=False)
class Tab:
    id: int
    kind: TabKind
    owner: Session | None
    profile: str
    view: int
    """The window's name for its guest view."""
    opener: "Tab | None" = None
    kept: bool = False
    """Revealed to the user, or once theirs: it outlives its session."""
    pane: dict[str, object] | None = None
    """What the interface needs to pick and label a pane."""
    url: str = ""
    title: str = ""
    progress: int = 100
    can_go_back: bool = False
    can_go_forward: bool = False
    crashed: bool = False
    closed_itself: bool = False
    acting: bool = False
    layout_width: int | None = None
    dialog: PageDialog | None = None

    def scope_at(self, url: str) -> str:
        """What a grant must cover to see `url` here: one site in the stored profile, else the session."""
        return site_of(url) or "blank" if self.profile == STORED_PROFILE else ""

    @property
    def scope(self) -> str:
        return self.scope_at(self.url)


@dataclass(eq=False)
class Prompt:
    id: int
    asker: Session
    tab: Tab
    purpose: Purpose
    scope: str
    text: str = ""
    """For a handoff: what the user is asked to do."""
    shown_at: float | None = None
