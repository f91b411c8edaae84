import pytest

from tests.dsh.history.rig import WitnessedDsh


@pytest.fixture(scope="module")
def dsh(tmp_path_factory, model):
    """Each module's own, since these tests restart it and change its settings."""
    with WitnessedDsh(tmp_path_factory.mktemp("history"), model) as dsh:
        dsh.install()
        yield dsh.start()
