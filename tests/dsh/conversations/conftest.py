import pytest

from tests.dsh.conversations.driver import Side
from tests.rig.model import Think


@pytest.fixture
def side(ui, model):
    """A session with one finished turn."""
    model.script(
        "Tell me about tides",
        [Think("Private musing."), "The moon pulls the sea. Spring tides are strongest."],
    )
    ui.run_turn("Tell me about tides")
    return Side(ui)
