from contextlib import closing

import pytest

from tests.conversations.world import World


@pytest.fixture
def world(tmp_path):
    with closing(World(tmp_path)) as world:
        yield world


@pytest.fixture
def dsh(world):
    return world.connect()
