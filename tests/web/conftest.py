import pytest

from tests.web.visitor import Visitor


@pytest.fixture
def user(agent):
    return Visitor(agent)
