import pytest

from tests.faults.scene import Scene


@pytest.fixture
def scene(make_bridge, site):
    """`scene(screen, settings)`: a fresh home, and a page whose button tells the site of each click."""
    return lambda *args, **options: Scene(make_bridge(*args, **options), site)
