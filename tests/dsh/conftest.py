"""One DSH serves every test that leaves it usable. A test that kills or reconfigures it takes its own."""

from contextlib import ExitStack

import pytest

from tests.rig.dsh import Dsh
from tests.rig.dsh_page import DshPage, launch_chromium
from tests.rig.model import ScriptedModel


@pytest.fixture(scope="session")
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture(scope="session")
def dsh(tmp_path_factory, model):
    """`dsh web` with the plugin and default settings. It has no screen."""
    with Dsh(tmp_path_factory.mktemp("dsh"), model) as dsh:
        dsh.install()
        yield dsh.start()


@pytest.fixture
def own_dsh(tmp_path, model):
    """Neither installed nor started."""
    with Dsh(tmp_path, model) as dsh:
        yield dsh


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole session, since other modules need `asyncio.run`."""
    with launch_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_page(chromium, dsh):
    page = DshPage(chromium, dsh).open()
    yield page
    page.close()


@pytest.fixture
def ui(shared_page):
    """The module's page on the shared DSH, showing a blank session."""
    shared_page.errors.clear()
    shared_page.new_session()
    yield shared_page
    assert shared_page.errors == []


@pytest.fixture
def open_page(chromium):
    """Opens a further page, which closes with the test: `open_page(dsh, locale="zh-CN")`."""
    with ExitStack() as stack:

        def open_page(dsh, **options):
            page = DshPage(chromium, dsh, **options)
            stack.callback(page.close)
            return page.open()

        yield open_page
