import pytest

from tests.dsh.history.rig import WitnessedDsh


@pytest.fixture(scope="module")
def dsh(tmp_path_factory, model):
    """Each module's own, since these tests restart it and change its settings."""
    with WitnessedDsh(tmp_path_factory.mktemp("history"), model) as dsh:
        dsh.install()
        yield dsh.start()


@pytest.fixture(scope="module")
def shared_page(shared_page):
    """In a fresh DSH, New Session does nothing until the page has made its first workspace."""
    shared_page.composer.wait_for()
    return shared_page
