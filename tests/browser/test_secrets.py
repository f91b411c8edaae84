"""Passwords, card numbers and one-time codes are in no reply and no log."""

import base64
import io

import pytest
from PIL import Image

CANARY = "c4nary pass&9"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("<input type=password>", CANARY),
        ("<input autocomplete=one-time-code>", "4921"),
        ("<input name=card_number>", "1234 5678"),
        ("<label>Security code <input></label>", "737"),
        ("<input name=anything>", "4242 4242 4242 4242"),
    ],
)
def test_a_secret_field_is_masked(agent, site, field, value):
    agent.navigate(site.page(field))
    replies = [
        agent.do("fill", "input", text=value),
        agent.find(selector="input"),
        agent.read(selector="input"),
    ]
    assert all('= "••••"' in reply and value not in reply for reply in replies)
    assert agent.find(query=value[:3]) == "No match."


def test_a_password_stays_masked_wherever_it_goes(agent, site, open_bridge):
    site.route(
        "/echo",
        lambda request: request.reply(
            f"<p>You sent <b>{CANARY.replace('&', '&amp;')}</b>, which is quite wrong.</p>"
        ),
    )
    agent.navigate(
        site.page(
            f"""<form action=/echo><input id=p name=q type=password value="{CANARY}">
            <button id=send>Send</button></form>
            <button id=show onclick='p.type = "text"; console.error(p.value); document.title = p.value;
            fetch("/x?v=" + encodeURIComponent(p.value))'>Show</button>
            <button id=swap onclick='p.replaceWith(
              Object.assign(document.createElement("input"), {{value: p.value, name: "q"}}))'>Swap</button>
            <button id=alert onclick='alert(document.forms[0].q.value)'>Alert</button>"""
        )
    )
    assert agent.call("browser_find", selector="input[value^=c]").error == "secret_selector"
    replies = [agent.do("click", "#show"), agent.read(view="console"), agent.read(view="network")]
    replies += [
        agent.do("click", "#swap"),
        agent.read(),
        agent.do("click", "#alert"),
        agent.do("dialog", accept=True),
    ]
    replies += [agent.do("click", "#send"), agent.find(query="You sent"), agent.do("tab"), open_bridge.log]
    assert "You sent ••••" in replies[-4]
    assert not [reply for reply in replies if "c4nary" in reply]


def test_a_password_shown_before_the_agent_first_looks_is_masked(agent, site):
    assert "abc" not in agent.navigate(
        site.page("<input id=p type=password value=abc><script>p.type = 'text'</script>")
    )


def test_a_screenshot_covers_secrets(agent, site):
    style = "position:fixed;left:0;width:100%;height:40%;background:#f00;border:0"
    agent.navigate(
        site.page(f"<input name=otp value=1 style='{style};top:0'><input value=1 style='{style};bottom:0'>")
    )
    picture = Image.open(
        io.BytesIO(base64.b64decode(agent.call("browser_read", view="screenshot").image.data))
    ).convert("RGB")
    secret, plain = (
        picture.getpixel((picture.width // 2, int(picture.height * part))) for part in (0.2, 0.8)
    )
    assert plain == (255, 0, 0)
    assert secret != plain


def test_earlier_and_regrouped_secrets_stay_masked_and_cannot_be_guessed(agent, site):
    site.page("<p>Paid with 4111 1111 1111 1111 today, which went quite well.</p>", "/paid")
    agent.navigate(
        site.page(
            "<form action=/paid><input type=password oninput=console.log(value)><input name=card></form>"
        )
    )
    for password in ("firstsecret", "secondsecret"):
        agent.do("fill", "[type=password]", text=password)
    assert "secret" not in agent.read(view="console")
    agent.do("fill", "[name=card]", text="4111111111111111")
    assert "Paid with •••• today" in agent.navigate(site.origin + "/paid")
    assert agent.find(query="with 4111") == agent.find(query="with 4112") == "No match."
    assert agent.find(query="Paid with").startswith("1 match")


def test_a_code_in_separate_boxes_is_masked(agent, site):
    boxes = "<input maxlength=1 value=7>" * 2
    assert '"7"' not in agent.navigate(
        site.page(f"<fieldset><legend>Verification code</legend>{boxes}</fieldset>")
    )
