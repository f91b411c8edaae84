import asyncio
import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shell_bridge.base.errors import BridgeError
from shell_bridge.protocol.line import check_line, line_for
from shell_bridge.protocol.peer import MAX_CALLS_IN_FLIGHT, Peer
from tests.rig.bridge import start
from tests.rig.junk import JSON_VALUES


class Sum(msgspec.Struct):
    terms: list[int]


def add(request: Sum):
    return sum(request.terms)


def connected():
    left = Peer(lambda frame: right.receive(frame))
    right = Peer(left.receive)
    right.handle("add", add)
    return left, right


def run(coroutine):
    return start(coroutine).result(30)


def test_either_side_can_ask():
    async def scenario():
        left, right = connected()

        async def ask_back():
            return await right.request("name", {}, str)

        left.handle("name", lambda: "left")
        right.handle("ask_back", ask_back)
        return await left.request("add", {"terms": [1, 2]}, int), await left.request("ask_back", {}, str)

    assert run(scenario()) == (3, "left")


@pytest.mark.parametrize(
    ("method", "code", "cause"),
    [("add", "invalid_params", r"\$.terms\[0\]"), ("nope", "unknown_method", "nope")],
)
def test_a_bad_request_names_its_cause(method, code, cause):
    with pytest.raises(BridgeError, match=cause) as raised:
        run(connected()[0].request(method, {"terms": ["x"]}, int))
    assert raised.value.code == code


def test_cancelling_the_caller_cancels_the_work_and_frees_its_place():
    async def scenario():
        left, right = connected()
        cancelled = asyncio.Queue()

        async def hold():
            try:
                await asyncio.Future()
            finally:
                cancelled.put_nowait(True)

        right.handle("hold", hold)
        held = [asyncio.create_task(left.request("hold", {}, object)) for _ in range(MAX_CALLS_IN_FLIGHT)]
        await asyncio.sleep(0)
        with pytest.raises(BridgeError, match="in flight"):
            await left.request("add", {"terms": []}, int)
        held[0].cancel()
        await cancelled.get()
        await asyncio.sleep(0)
        assert await left.request("add", {"terms": []}, int) == 0
        for peer in (left, right):
            peer.close(BridgeError("disconnected", "gone"))
        return await asyncio.gather(*held[1:], return_exceptions=True)

    assert {error.code for error in run(scenario())} == {"disconnected"}


FRAMES = st.fixed_dictionaries(
    {"jsonrpc": st.just("2.0")},
    optional={"method": st.sampled_from(["add", "$/cancel"]) | JSON_VALUES}
    | dict.fromkeys(["id", "params", "result", "error"], JSON_VALUES),
)


@given(
    st.binary()
    | (FRAMES | JSON_VALUES).map(json.dumps)
    | st.just("[" * 100_000)
    | st.just('{"jsonrpc":"2.0","id":1,"method":"add","params":' + "[" * 100_000 + "]" * 100_000 + "}")
)
def test_junk_never_breaks_a_peer(junk):
    async def scenario():
        sent = []
        peer = Peer(lambda frame: sent.append(json.loads(frame)))
        peer.handle("add", add)
        peer.receive(junk)
        peer.receive('{"jsonrpc":"2.0","id":"last","method":"add","params":{"terms":[4]}}')
        await asyncio.sleep(0)
        return sent

    *refusals, last = run(scenario())
    assert last == {"jsonrpc": "2.0", "id": "last", "result": 4}
    assert all(each["error"]["code"] != -32603 for each in refusals if "error" in each)


def test_another_major_version_is_refused_naming_both():
    with pytest.raises(
        BridgeError, match=r"shell-bridge/2 mcp/9\.0 .* shell-bridge/1 daemon/.*shell-bridge stop"
    ):
        check_line("shell-bridge/2 mcp/9.0", ours=line_for("daemon"))
