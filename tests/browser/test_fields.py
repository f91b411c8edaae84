"""Text, native inputs and keys, judged by what the page received."""

import pytest

from tests.rig.bridge import ref


def test_fill_sends_trusted_input_and_keeps_any_script_whole(agent, site):
    agent.navigate(site.page("<input value=old oninput='tell([this.value, event.isTrusted])'>"))
    reply = agent.do("fill", "input", text="東京都 🙂 ü")
    assert site.heard() == [["東京都 🙂 ü", True]]
    assert '= "東京都 🙂 ü"' in reply


def test_type_appends_key_by_key(agent, site):
    agent.navigate(
        site.page(
            "<input type=email value=a onkeydown='keys.push(event.key + event.keyCode)'>"
            "<script>keys = []</script><button onclick=tell(keys)>Go</button>"
        )
    )
    reply = agent.act(
        {"type": "type", "selector": "input", "text": "B@c"}, {"type": "click", "selector": "button"}
    )
    assert site.heard() == [["B66", "@50", "c67"]]
    assert '= "aB@c"' in reply


def test_replace_flag_swaps_the_defaults_and_empty_text_clears(agent, site):
    agent.navigate(site.page("<textarea>one</textarea>"))
    assert '"one\\ntwo"' in agent.do("fill", "textarea", text="\ntwo", replace=False)
    assert '= "new"' in agent.do("type", "textarea", text="new", replace=True)
    assert '= "new!"' in agent.do("type", text="!")
    agent.do("fill", "textarea", text="")
    assert "=" not in agent.read()


def test_a_value_that_the_page_alters_or_rejects_is_reported(agent, site):
    agent.navigate(
        site.page(
            "<input id=up oninput='value = value.toUpperCase()'>"
            "<input id=no oninput='value = \"\"'><input id=short maxlength=2>"
        )
    )
    assert 'holds "ABC"' in agent.do("fill", "#up", text="abc")
    assert 'holds "ab"' in agent.do("fill", "#short", text="abc")
    assert agent.refused("fill", "#no", text="abc").error == "rejected"


@pytest.mark.parametrize(
    ("kind", "value"), [("date", "2027-01-31"), ("time", "09:30"), ("range", "70"), ("color", "#ff8800")]
)
def test_native_inputs_take_their_value_with_events(agent, site, kind, value):
    agent.navigate(site.page(f"<input type={kind} oninput='seen = value' onchange='tell([seen, value])'>"))
    agent.do("fill", "input", text=value)
    assert site.heard() == [[value, value]]


def test_a_date_in_another_format_is_refused_and_nothing_is_lost(agent, site):
    agent.navigate(site.page("<input type=date value=2020-02-02>"))
    assert "2027-01-31" in agent.refused("fill", "input", text="31/01/2027").text
    assert "2020-02-02" in agent.read()


def test_select_by_value_or_label(agent, site):
    options = "<option value=r>Red<option value=g>Green<option value=b>Blue<option disabled>Grey"
    report = "onchange='tell([...selectedOptions].map(each => each.value))'"
    agent.navigate(
        site.page(
            f"<select id=one {report}>{options}</select><select id=many multiple {report}>{options}</select>"
        )
    )
    agent.do("select", "#one", value="green")
    assert site.heard() == [["g"]]
    agent.do("select", "#many", value=["r", "Blue"])
    assert site.heard(2)[1] == ["r", "b"]
    assert "Red | Green | Blue" in agent.refused("select", "#one", value="Pink").text
    assert agent.refused("select", "#one", value="Grey").error == "disabled"
    assert agent.refused("click", "#one").error == "use_select"


def test_an_editor_gets_lines_without_an_enter_key(agent, site):
    agent.navigate(
        site.page(
            '<div contenteditable onkeydown=\'if (event.key == "Enter") tell("enter")\'>old</div>'
            "<button onclick='tell(previousSibling.innerText)'>Go</button>"
        )
    )
    agent.act(
        {"type": "fill", "selector": "div", "text": "one\ntwo"},
        {"type": "type", "selector": "div", "text": "!"},
        {"type": "click", "selector": "button"},
    )
    assert site.heard() == ["one\ntwo!"]


def test_default_key_actions_happen_exactly_once(agent, site):
    agent.navigate(
        site.page(
            """<form onsubmit='log.append("submit "); return false'><input id=a>
            <input id=b onfocus='log.append("focus ")'><button>Go</button></form>
            <dialog id=d onclose='log.append("close ")'>Hello</dialog>
            <button id=open onclick=d.showModal()>Open</button><p id=log>"""
        )
    )
    agent.act(
        {"type": "press", "key": "Enter", "selector": "#a"},
        {"type": "press", "key": "Tab"},
        {"type": "click", "selector": "#open"},
    )
    assert "+ submit focus close\n" in agent.do("press", key="Escape")


def test_a_chord_edits(agent, site):
    agent.navigate(site.page("<input value=words>"))
    assert '= "x"' in agent.act(
        {"type": "press", "key": "Control+a", "selector": "input"}, {"type": "press", "key": "x"}
    )
    assert agent.refused("press", key="Control+v").error == "clipboard"
    assert agent.refused("press", key="Entr").error == "bad_key"


def test_fields_that_take_no_text_are_refused_with_the_cause(agent, site):
    agent.navigate(site.page("<input id=a disabled><input id=b readonly><input id=c hidden><p>Words</p>"))
    codes = [
        agent.refused("fill", selector, text="x").error for selector in ("#a", "#b", "#c", "p", "#none", "p[")
    ]
    assert codes == ["disabled", "readonly", "hidden", "not_a_field", "no_match", "bad_selector"]


def test_a_form_that_validation_stops_says_so(agent, site):
    page = agent.navigate(
        site.page("<form><label>Mail <input type=email required></label><button>Send</button></form>")
    )
    assert "invalid: Please fill" in agent.do("click", ref(page, "Send"))


def test_a_batch_stops_at_the_first_failure_and_names_it(agent, site):
    agent.navigate(site.page("<input><button onclick=tell(1)>Go</button>"))
    steps = [
        {"type": "fill", "selector": "input", "text": "kept"},
        {"type": "click", "selector": "e999"},
        {"type": "click", "selector": "button"},
    ]
    result = agent.call("browser_act", actions=steps)
    assert result.error == "stale_ref"
    assert "Step 2 (click) failed" in result.text
    assert '= "kept"' in result.text
    assert site.told == []


def test_a_long_text_arrives_whole(agent, site):
    agent.navigate(
        site.page("<textarea></textarea><button onclick=tell(previousSibling.value.length)>Go</button>")
    )
    reply = agent.act(
        {"type": "fill", "selector": "textarea", "text": "word " * 40_000},
        {"type": "click", "selector": "button"},
    )
    assert site.heard() == [200_000]
    assert len(reply) < 7000


def test_a_field_that_the_page_redraws_is_read_back_from_its_successor(agent, site):
    agent.navigate(site.page("<p oninput='innerHTML = \"<input id=q value=5>\"'><input id=q value=5></p>"))
    assert agent.refused("fill", "#q", text="99").error == "rejected"


def test_a_label_wins_over_another_options_value(agent, site):
    agent.navigate(
        site.page("<select onchange=tell(value)><option value=1>0<option value=2>1<option value=3>2</select>")
    )
    agent.do("select", "select", value="2")
    assert site.heard() == ["3"]
