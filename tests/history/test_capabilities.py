import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shell_bridge.base.errors import BridgeError
from shell_bridge.history.capabilities import (
    FORMATS,
    LEVELS,
    Capabilities,
    Entry,
    capabilities_of,
    entry_with,
)


@st.composite
def choices(draw):
    thinking = draw(st.sampled_from(["inherit", "off", "levels"]))
    levels = draw(st.sets(st.sampled_from(LEVELS))) | {"high"} if thinking == "levels" else set()
    vision = draw(st.sampled_from(["inherit", "images", "text"]))
    return Capabilities(
        vision, thinking, sorted(levels, key=LEVELS.index), draw(st.sampled_from([None, *FORMATS]))
    )


@settings(derandomize=True)
@given(choices(), choices())
def test_what_is_saved_is_what_is_shown_next(first, second):
    assert capabilities_of(entry_with(entry_with(Entry(), first), second)) == second


def test_what_was_written_by_hand_survives_another_change():
    entry = Entry(["image", "text"], {"off": "none", "high": "deep"}, "a-later-format")
    wanted = Capabilities("images", "levels", ["max", "off", "high"], "a-later-format")
    assert entry_with(entry, wanted) == Entry(
        entry.input, {"off": "none", "high": "deep", "max": "max"}, entry.format
    )


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        (Capabilities(thinking="levels"), "no_level"),
        (Capabilities(thinking="levels", levels=["off"]), "no_level"),
        (Capabilities(format="morse"), "unknown_format"),
    ],
)
def test_what_dsh_would_reject_is_refused(wanted, code):
    with pytest.raises(BridgeError) as caught:
        entry_with(Entry(), wanted)
    assert caught.value.code == code
