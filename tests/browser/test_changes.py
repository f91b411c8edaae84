from collections import Counter
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from shell_bridge.base.errors import BridgeError
from shell_bridge.browser.changes import changes_between
from shell_bridge.browser.keys import chord_events
from shell_bridge.browser.reply import CLOSE_FENCE, Reply

LINES = st.lists(st.sampled_from("abcde"), max_size=8)


@given(LINES, LINES)
def test_a_summary_accounts_for_every_line_and_is_empty_only_without_change(before, after):
    changes = changes_between(before, after)
    told = {sign: Counter(line[2:] for line in changes if line[0] == sign) for sign in "+-"}
    assert told == {"+": Counter(after) - Counter(before), "-": Counter(before) - Counter(after)}
    assert bool(changes) == (before != after)


def test_a_new_order_is_told():
    assert changes_between(["head", "a", "b", "foot"], ["head", "b", "a", "foot"]) == ["~ b", "~ a"]


def test_a_small_change_in_a_long_line_is_told_briefly():
    _, added = changes_between(["x" * 9000 + " old " + "y" * 9000], ["x" * 9000 + " new " + "y" * 9000])
    assert " new " in added
    assert len(added) < 200


@given(
    st.lists(
        st.sampled_from(["<", "/", " ", "untrusted", "-page>", "\u200b", "\n", CLOSE_FENCE]), min_size=1
    ).map("".join)
)
def test_no_page_text_closes_the_fence(text):
    reply = Reply()
    reply.quote("x" + text)
    assert reply.result().text.count(CLOSE_FENCE) == 1


@given(
    st.lists(st.sampled_from(["Control", "shift", "Alt", "a", "+", "Enter", "", "é"]), max_size=4).map(
        "+".join
    )
)
def test_a_chord_releases_every_key_or_is_refused(chord):
    with suppress(BridgeError):
        events = chord_events(chord)
        assert [each["key"] for each in events if each["type"] != "keyUp"] == [
            each["key"] for each in events[::-1] if each["type"] == "keyUp"
        ]
