import pytest

from tests.conversations.world import MODEL


def settled(dsh, kind="side", **params):
    fork = dsh.fork(kind, question="Go", **params)
    dsh.happen(fork, "wrote", kind="answer", text="Gone.")
    dsh.happen(fork, "became", status="idle")
    return fork


@pytest.mark.parametrize("status", ["running", "waiting"])
def test_the_idle_hour_starts_only_when_the_fork_rests(world, dsh, status):
    fork = dsh.fork(question="Go")
    dsh.happen(fork, "became", status=status)
    world.advance(10 * 3600)
    dsh.happen(fork, "became", status="idle")
    world.advance(3599)
    assert dsh.orders == []
    world.advance(1)
    assert (dsh.endings, dsh.orders) == ({fork: "expired"}, [("erase", fork)])


def test_a_new_ttl_applies_at_once(world, dsh):
    fork = settled(dsh)
    world.advance(61)
    world.configure("idleTtlMinutes", 1)
    assert dsh.endings == {fork: "expired"}


def test_a_persistent_fork_stays_unless_it_never_began(world, dsh):
    world.configure("retention", "persistent")
    fork, _empty = settled(dsh), dsh.fork()
    world.advance(100 * 3600)
    assert list(dsh.seen) == [fork]


@pytest.mark.parametrize(("retention", "stored"), [("ephemeral", "erase"), ("persistent", "recall")])
def test_forks_that_dsh_offers_are_recalled_or_erased(world, dsh, retention, stored):
    world.configure("retention", retention)
    states = {"live": (True, False), "stored": (False, False), "orphan": (False, True)}
    forks = [{"id": name, "loaded": loaded, "orphaned": lost} for name, (loaded, lost) in states.items()]
    dsh.tell("side.forks", forks=forks)
    assert dsh.orders == [("recall", "live"), (stored, "stored"), ("erase", "orphan")]


def test_a_background_fork_comes_forward_once_where_its_session_shows(dsh):
    dsh.show(page="another")
    fork = settled(dsh, background=True)
    assert dsh.shown == []
    dsh.show(page="another", second="s")
    dsh.call("side.send", id=fork, text="More")
    dsh.happen(fork, "became", status="idle")
    assert dsh.shown == [("second", fork)]


def test_a_retried_request_replaces_its_partial_reply(dsh):
    fork = dsh.fork(question="Go")
    for text in ("Fir", "First."):
        dsh.happen(fork, "began", step="2.1")
        dsh.happen(fork, "wrote", kind="answer", text=text)
    assert dsh.entries(fork) == ["Go", "First."]


def test_long_tool_output_says_how_much_is_hidden(dsh):
    fork = dsh.fork(question="Go")
    dsh.happen(fork, "called", call="c", name="read", input="{}")
    dsh.happen(fork, "returned", call="c", text="x" * 9000, failed=False)
    assert dsh.seen[fork]["entries"][-1]["output"] == "x" * 4000 + "\n… (+5,000)"


def test_btw_takes_no_follow_up_once_it_has_answered(dsh):
    fork = dsh.fork("btw", question="Go")
    dsh.happen(fork, "failed", code="model_error", message="Down.")
    dsh.happen(fork, "became", status="idle")
    assert dsh.refusal("side.send", id=fork, text="Go") is None
    assert dsh.refusal("side.send", id=settled(dsh, "btw"), text="More") == "answered"


def test_a_refused_start_leaves_nothing_open(world, dsh):
    assert dsh.refusal("side.fork", session="s", kind="btw") == "no_question"
    world.configure("features.side", False)
    assert dsh.refusal("side.fork", session="s", kind="side") == "switched_off"
    assert dsh.seen == {}


def test_there_is_room_for_64(dsh):
    for _ in range(64):
        dsh.fork()
    assert dsh.refusal("side.fork", session="s", kind="side") == "open_limit"


def test_deleting_a_session_drops_all_that_it_had(world, dsh):
    world.configure("retention", "persistent")
    _chat, fork, other = dsh.chat(), settled(dsh), settled(dsh, session="other")
    dsh.call("board.add", session="s", text="Note")
    dsh.delete_session("s")
    assert (list(dsh.seen), dsh.orders) == ([other], [("erase", fork)])
    assert list(world.home.data.rglob("*.json")) == []


def test_another_client_reaches_no_conversation(world, dsh):
    fork, other = settled(dsh), world.connect()
    assert other.call("side.list") == []
    assert other.refusal("side.send", id=fork, text="Hello") == "ended"
    assert world.connect(part="mcp").refusal("side.list") == "unknown_method"


def test_a_page_cannot_speak_for_the_host_half(dsh):
    recalled = {"id": "f", "kind": "side", "session": "s", "model": MODEL, "events": []}
    assert dsh.refusal("side.recalled", **recalled) == "invalid_params"
    assert dsh.refusal("side.home", path="/home/b/.dsh") == "invalid_params"
