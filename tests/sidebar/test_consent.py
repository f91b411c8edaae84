import itertools
from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from shell_bridge.base.errors import BridgeError
from shell_bridge.sidebar.consent import GRANTED, TRANSITIONS, Access, Event, TransitionError
from shell_bridge.sidebar.state import MAX_SESSIONS, MAX_TABS, MAX_TABS_PER_SESSION, Sidebar

WAYS_TO = {
    Access.NONE: [],
    Access.ASKING: [Event.ASK],
    Access.TIMED: [Event.ASK, Event.ALLOW],
    Access.ALWAYS: [Event.ASK, Event.ALWAYS],
    Access.DENIED: [Event.ASK, Event.DENY],
}


class World:
    def __init__(self):
        self.now = 0.0
        self.sidebar = Sidebar(lambda: self.now)
        self.consent = self.sidebar.consent

    def session(self, name="a", key="key", **options):
        return self.sidebar.session(key, name, agent="Agent", shared=False, **options)

    def asking(self, name="a", url="https://one.test/", stored=False):
        session = self.session(name)
        tab = self.sidebar.open_tab(session, stored=stored)
        self.sidebar.move_tab(tab, url)
        return SimpleNamespace(session=session, tab=tab, prompt=self.consent.ask(session, tab, "read"))

    def answer(self, event):
        prompt = self.consent.prompts[0]
        self.consent.shown(prompt.id)
        self.now += 0.5
        assert self.sidebar.answer(prompt.id, event)


@pytest.fixture
def world():
    return World()


@pytest.mark.parametrize(("state", "event"), list(itertools.product(Access, Event)))
def test_every_state_and_event_pair_moves_as_listed_or_not_at_all(world, state, event):
    session = world.session()
    for step in WAYS_TO[state]:
        world.consent.apply(session, "", step)
    if (state, event) in TRANSITIONS:
        world.consent.apply(session, "", event)
    else:
        with pytest.raises(TransitionError, match=f"{event.name}.*{state.name}"):
            world.consent.apply(session, "", event)
    assert world.consent.access(session, "") is TRANSITIONS.get((state, event), state)


@pytest.mark.parametrize(
    ("event", "state", "seconds"), [(Event.ALLOW, Access.TIMED, 600), (Event.DENY, Access.DENIED, 30)]
)
def test_an_answer_lapses(world, event, state, seconds):
    asked = world.asking()
    world.answer(event)
    world.now += seconds - 1
    assert world.consent.access(asked.session, "") is state
    assert (asked.tab.id in world.sidebar.tabs) == (event is Event.ALLOW)
    world.now += 1
    assert world.consent.access(asked.session, "") is Access.NONE


def test_a_prompt_ignores_answers_until_it_has_been_shown_for_half_a_second(world):
    first, second = world.asking("a").prompt, world.asking("b").prompt
    world.now = 9
    assert world.sidebar.answer(first.id, Event.ALLOW) is None
    world.consent.shown(first.id)
    world.consent.shown(second.id)
    world.now = 9.4
    assert world.sidebar.answer(first.id, Event.ALLOW) is None
    world.now = 9.5
    assert world.sidebar.answer(second.id, Event.ALLOW) is None
    assert world.sidebar.answer(first.id, Event.ALLOW) is first
    assert world.sidebar.answer(second.id, Event.ALLOW) is None


def test_an_answer_meant_for_one_site_does_not_count_for_the_next(world):
    asked = world.asking(stored=True)
    old_id = asked.prompt.id
    world.consent.shown(old_id)
    world.now += 1
    world.sidebar.move_tab(asked.tab, "https://bank.test/")
    assert world.sidebar.answer(old_id, Event.ALWAYS) is None
    world.answer(Event.ALWAYS)
    assert [grant.scope for grant in world.consent.grants()] == ["bank.test"]
    assert world.consent.access(asked.session, "one.test") is Access.NONE


def test_a_subagent_has_its_own_tab_and_its_parents_profile_and_grant(world):
    asked = world.asking()
    world.answer(Event.ALWAYS)
    child = world.session("child", parent="a")
    tab = world.sidebar.open_tab(child)
    assert (tab is asked.tab, tab.profile) == (False, asked.tab.profile)
    assert world.consent.access(child, "") is Access.ALWAYS
    assert world.consent.access(world.session("child", key="other", parent="a"), "") is Access.NONE


def test_ending_a_session_leaves_only_what_was_revealed(world):
    asked = world.asking()
    revealed = world.sidebar.open_tab(asked.session)
    revealed.kept = True
    world.sidebar.end_session(asked.session)
    assert (list(world.sidebar.tabs.values()), revealed.owner, world.consent.prompts) == (
        [revealed],
        None,
        [],
    )


def test_limits_are_refused_and_unused_sessions_make_room(world):
    for number in range(MAX_TABS):
        world.sidebar.open_tab(world.session(str(number)))
    with pytest.raises(BridgeError, match="64 tabs"):
        world.sidebar.open_tab(None)
    for number in range(2 * MAX_SESSIONS):
        world.session(f"idle {number}")
    assert (len(world.sidebar.sessions), len(world.sidebar.tabs)) == (MAX_SESSIONS, MAX_TABS)


NAMES = st.sampled_from(["a", "b", "c", "child of a"])
INDEX = st.integers(0, 20)


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world = World()
        self.sidebar, self.consent = self.world.sidebar, self.world.consent
        self.allowed = set()

    def session(self, name):
        return self.world.session(name, parent="a" if name.startswith("child") else None)

    def tab(self, index):
        return list(self.sidebar.tabs.values())[index % len(self.sidebar.tabs)]

    @rule(name=NAMES, stored=st.booleans())
    def agent_opens_a_tab(self, name, stored):
        front = self.sidebar.front
        self.sidebar.open_tab(self.session(name), stored=stored)
        assert not self.consent.prompts or self.sidebar.front is front

    @rule(name=NAMES)
    def agent_asks(self, name):
        session = self.session(name)
        if session.tab and self.consent.access(session, session.tab.scope) in (Access.NONE, Access.ASKING):
            self.consent.ask(session, session.tab, "act")

    @rule(name=NAMES)
    def session_ends(self, name):
        self.sidebar.end_session(self.session(name))

    @precondition(lambda self: self.sidebar.tabs)
    @rule(index=INDEX, name=NAMES, what=st.sampled_from(["one.test", "two.test", "close", "take", "give"]))
    def something_happens_to_a_tab(self, index, name, what):
        tab = self.tab(index)
        if what == "close":
            self.sidebar.close_tab(tab)
        elif what == "take":
            self.sidebar.take_back_tab(tab)
        elif what == "give":
            self.sidebar.give_tab(tab, self.session(name))
        else:
            self.sidebar.move_tab(tab, f"https://{what}/")

    @precondition(lambda self: self.consent.prompts)
    @rule(event=st.sampled_from([Event.ALLOW, Event.ALWAYS, Event.DENY]))
    def user_answers(self, event):
        prompt = self.consent.prompts[0]
        if event is not Event.DENY:
            self.allowed.add((prompt.asker.root, prompt.tab.scope))
        self.world.answer(event)

    @rule(seconds=st.sampled_from([1, 31, 601]))
    def time_passes(self, seconds):
        self.world.now += seconds

    @invariant()
    def only_the_user_makes_grants_and_only_for_live_sessions(self):
        for grant in self.consent.grants():
            assert (grant.session, grant.scope) in self.allowed
            assert grant.session in self.sidebar.sessions.values()

    @invariant()
    def each_asking_session_has_one_prompt_on_a_tab_of_its_own(self):
        asking = [each.session for each in self.consent.standings() if each.access is Access.ASKING]
        assert sorted(map(id, asking)) == sorted({id(prompt.asker.root) for prompt in self.consent.prompts})
        assert len(asking) == len(self.consent.prompts)
        for prompt in self.consent.prompts:
            assert prompt.tab.owner is prompt.asker
            assert self.consent.access(prompt.asker, prompt.scope) not in GRANTED

    @invariant()
    def current_tabs_are_open_and_owned(self):
        assert (self.sidebar.front in self.sidebar.tabs.values()) == bool(self.sidebar.tabs)
        for session in self.sidebar.sessions.values():
            assert session.tab in (self.sidebar.tabs_of(session) or [None])


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(max_examples=60, stateful_step_count=40)


def test_a_session_keeps_a_bounded_number_of_tabs(world):
    asked = world.asking()
    for _ in range(3 * MAX_TABS_PER_SESSION):
        world.sidebar.open_tab(asked.session)
    assert len(world.sidebar.tabs) == MAX_TABS_PER_SESSION
    assert world.sidebar.front is asked.tab
