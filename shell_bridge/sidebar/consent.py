"""Who may see and drive a page. Every transition is in TRANSITIONS, and what is not there is refused.

Access is held by a top-level session for a scope: the whole session (""), or one site.
"""

import itertools
import math
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from shell_bridge.base.clock import Clock
from shell_bridge.sidebar.model import Prompt, Purpose, Session, Tab

GRANT_SECONDS = 600
DENIAL_SECONDS = 30
ARMING_SECONDS = 0.5


class Access(Enum):
    NONE = "none"
    ASKING = "asking"
    TIMED = "timed"
    ALWAYS = "always"
    DENIED = "denied"


class Event(Enum):
    ASK = "ask"
    ALLOW = "allow"
    ALWAYS = "always"
    DENY = "deny"
    WITHDRAW = "withdraw"
    REVOKE = "revoke"
    LAPSE = "lapse"


TRANSITIONS = {
    (Access.NONE, Event.ASK): Access.ASKING,
    (Access.ASKING, Event.ALLOW): Access.TIMED,
    (Access.ASKING, Event.ALWAYS): Access.ALWAYS,
    (Access.ASKING, Event.DENY): Access.DENIED,
    (Access.ASKING, Event.WITHDRAW): Access.NONE,
    (Access.TIMED, Event.REVOKE): Access.NONE,
    (Access.TIMED, Event.LAPSE): Access.NONE,
    (Access.ALWAYS, Event.REVOKE): Access.NONE,
    (Access.DENIED, Event.LAPSE): Access.NONE,
}
_LASTS_SECONDS = {Access.TIMED: GRANT_SECONDS, Access.DENIED: DENIAL_SECONDS}
GRANTED = (Access.TIMED, Access.ALWAYS)


class TransitionError(Exception):
    pass


class Standing(NamedTuple):
    session: Session
    scope: str
    access: Access
    until: float


class Consent:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._prompt_ids = itertools.count(1)
        self._standings: dict[tuple[Session, str], Standing] = {}
        self.prompts: list[Prompt] = []
        """Oldest first. Only the first is shown."""

    def apply(self, session: Session, scope: str, event: Event) -> None:
        key = (session.root, scope)
        before = self._standings[key].access if key in self._standings else Access.NONE
        after = TRANSITIONS.get((before, event))
        if after is None:
            raise TransitionError(f"{event.name} cannot happen in state {before.name}")
        if after is Access.NONE:
            del self._standings[key]
        else:
            self._standings[key] = Standing(*key, after, self._clock() + _LASTS_SECONDS.get(after, math.inf))

    def standings(self) -> list[Standing]:
        now = self._clock()
        for standing in [each for each in self._standings.values() if each.until <= now]:
            self.apply(standing.session, standing.scope, Event.LAPSE)
        return list(self._standings.values())

    def grants(self) -> list[Standing]:
        return [each for each in self.standings() if each.access in GRANTED]

    def seconds_left(self, standing: Standing) -> float | None:
        return None if standing.until == math.inf else max(0, standing.until - self._clock())

    def access(self, session: Session, scope: str) -> Access:
        """A denial or an open prompt for one scope holds for all that are not granted."""
        own = {each.scope: each.access for each in self.standings() if each.session is session.root}
        if own.get(scope) in GRANTED:
            return own[scope]
        return next((access for access in own.values() if access not in GRANTED), Access.NONE)

    def prompt_of(self, session: Session) -> Prompt | None:
        return next((prompt for prompt in self.prompts if prompt.asker.root is session.root), None)

    def in_handoff(self, session: Session) -> bool:
        prompt = self.prompt_of(session)
        return prompt is not None and prompt.purpose == "handoff"

    def ask(self, session: Session, tab: Tab, purpose: Purpose, text: str = "") -> Prompt:
        """Queues a prompt, unless the session has one already."""
        if prompt := self.prompt_of(session):
            return prompt
        if purpose != "handoff":
            self.apply(session, tab.scope, Event.ASK)
        self.prompts.append(Prompt(next(self._prompt_ids), session, tab, purpose, tab.scope, text))
        return self.prompts[-1]

    def shown(self, prompt_id: int) -> None:
        if self.prompts and self.prompts[0].id == prompt_id and self.prompts[0].shown_at is None:
            self.prompts[0].shown_at = self._clock()

    def answer(self, prompt_id: int, event: Event) -> Prompt | None:
        """Returns the prompt if the answer counts: it must have been on screen for ARMING_SECONDS."""
        prompt = self.prompts[0] if self.prompts else None
        if prompt is None or prompt.id != prompt_id or prompt.shown_at is None:
            return None
        if self._clock() < prompt.shown_at + ARMING_SECONDS:
            return None
        self._close(prompt, event)
        return prompt

    def follow(self, tab: Tab) -> None:
        """After a tab moved to another site, a click meant for the old one must not count for the new."""
        for prompt in [each for each in self.prompts if each.tab is tab and each.purpose != "handoff"]:
            self.apply(prompt.asker, prompt.scope, Event.WITHDRAW)
            if self.access(prompt.asker, tab.scope) in GRANTED:
                self.prompts.remove(prompt)
            else:
                prompt.id, prompt.scope, prompt.shown_at = next(self._prompt_ids), tab.scope, None
                self.apply(prompt.asker, prompt.scope, Event.ASK)

    def withdraw(self, matches: Callable[[Prompt], bool]) -> None:
        for prompt in list(filter(matches, self.prompts)):
            self._close(prompt, Event.WITHDRAW)

    def revoke(self, matches: Callable[[Standing], bool]) -> list[Standing]:
        revoked = [grant for grant in self.grants() if matches(grant)]
        for grant in revoked:
            self.apply(grant.session, grant.scope, Event.REVOKE)
        return revoked

    def _close(self, prompt: Prompt, event: Event) -> None:
        if prompt.purpose != "handoff":
            self.apply(prompt.asker, prompt.scope, event)
        self.prompts.remove(prompt)
