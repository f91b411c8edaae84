import json
from contextlib import suppress
from typing import get_args

import jsonschema
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.urls import site_of, web_address
from shell_bridge.tools.actions import Action
from shell_bridge.tools.decoding import decode_arguments
from shell_bridge.tools.definitions import TOOLS
from shell_bridge.tools.listing import list_tools
from tests.rig.junk import JSON_VALUES

SCHEMAS = {tool.name: tool.input_schema for tool in list_tools()}
ORIGINAL_CALLS = [
    ("sidebar_reveal", {"mode": "changes", "index": 1.0}),
    ("sidebar_reveal", {"mode": "file", "path": "a.py"}),
    ("browser_read", {"maxChars": 1e9}),
    ("browser_find", {"query": "Save", "limit": -2.5}),
    (
        "browser_act",
        {
            "actions": [
                {"type": "click", "selector": "a", "newTab": True},
                {"type": "fill", "selector": "input", "text": "x", "replace": False},
                {"type": "type", "selector": "input", "text": "x", "replace": True},
                {"type": "select", "selector": "select", "value": "b"},
                {"type": "press", "key": "Enter", "selector": "input"},
                {"type": "scroll", "y": -600.5},
                {"type": "wait", "ms": 99999},
            ]
        },
    ),
]


def decode(name, arguments):
    return decode_arguments(name, json.dumps(arguments).encode())


@pytest.mark.parametrize(("name", "arguments"), ORIGINAL_CALLS)
def test_calls_for_dsh_sidebar_enhance_fit_the_schema_and_decode(name, arguments):
    jsonschema.validate(arguments, SCHEMAS[name])
    assert isinstance(decode(name, arguments), TOOLS[name])


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("browser_go", {}, "browser_navigate"),
        ("browser_navigate", {}, "missing required field `url`"),
        ("browser_navigate", [1], "Expected `object`"),
        ("browser_read", {"max_chars": 5}, "It takes maxChars"),
        ("browser_read", {"maxChars": "many"}, "maxChars"),
        ("browser_act", {"actions": [{"type": "tap"}]}, "The types are click"),
        ("browser_act", {"actions": [{"type": "click", "ref": "e1"}]}, "click takes selector"),
        ("browser_act", {"actions": [{"type": "back"}] * 51}, "1 to 50 actions"),
        ("browser_act", {"actions": [{"type": "type", "text": "x" * (1 << 20)}]}, "1 MB"),
    ],
)
def test_a_wrong_call_is_told_its_cause(name, arguments, cause):
    with pytest.raises(BridgeError, match=cause):
        decode(name, arguments)


def test_the_tool_list_is_short():
    assert len(msgspec.json.encode(list_tools())) < 6000


ACTION_FIELDS = SCHEMAS["browser_act"]["properties"]["actions"]["items"]["properties"]
ACTIONS = st.builds(
    lambda kind, fields: fields | {"type": kind},
    st.sampled_from([action.__struct_config__.tag for action in get_args(Action)]),
    st.dictionaries(st.sampled_from(list(ACTION_FIELDS)), JSON_VALUES, max_size=2),
)


@settings(max_examples=200)
@given(
    st.sampled_from(list(TOOLS)),
    JSON_VALUES | st.fixed_dictionaries({"actions": st.lists(ACTIONS | JSON_VALUES, max_size=2)}),
)
def test_junk_decodes_or_is_refused(name, arguments):
    with suppress(BridgeError):
        assert isinstance(decode(name, arguments), TOOLS[name])


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("localhost:3000", "http://localhost:3000"),
        (" 127.0.0.1/a ", "http://127.0.0.1/a"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("example.com/a?b=c:d", "https://example.com/a?b=c:d"),
        ("HTTP://Example.com", "HTTP://Example.com"),
    ],
)
def test_addresses_as_people_type_them(written, url):
    assert web_address(written) == url


@given(st.text() | st.from_regex(r"[a-z]{0,5}:?/{0,3}[\w@:\[\].]{0,9}[/?#]?", fullmatch=True))
def test_any_text_becomes_a_web_address_or_is_refused(written):
    with suppress(BridgeError):
        url = web_address(written)
        assert url.lower().startswith(("http://", "https://"))
        assert not set(site_of(url)) & set("@/?#")
