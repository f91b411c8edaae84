from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from tests.rig.bridge import Bridge
from tests.rig.screen import Screen
from tests.rig.site import Site

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def screen():
    with closing(Screen()) as screen:
        yield screen


@pytest.fixture
def site():
    with closing(Site()) as site:
        yield site


@pytest.fixture
def make_bridge(tmp_path_factory):
    """`make_bridge(screen=None, settings="")` gives a fresh home, whose daemon is stopped afterwards."""
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(
            closing(Bridge(tmp_path_factory.mktemp("bridge"), *args, **options))
        )


@pytest.fixture(scope="session")
def open_bridge(tmp_path_factory):
    """One daemon and window for all tests that need no prompt, on a screen of their own."""
    with (
        closing(Screen()) as screen,
        closing(Bridge(tmp_path_factory.mktemp("open"), screen, 'browserPolicy = "allow"')) as bridge,
    ):
        yield bridge


@pytest.fixture
def agent(open_bridge):
    yield open_bridge.agent()
    open_bridge.close_agents()
