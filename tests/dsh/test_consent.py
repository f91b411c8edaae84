"""A scripted model in the real `dsh web` asks, and a real mouse answers."""

from contextlib import closing

import pytest

from tests.rig.bridge import Bridge, ref
from tests.rig.dsh import Dsh
from tests.rig.model import Use
from tests.rig.screen import Screen
from tests.rig.user import User
from tests.rig.waiting import eventually

FORM = "<title>Order</title><form action=/thanks><input name=who aria-label=Name><button>Send</button></form>"


@pytest.fixture(scope="module")
def user():
    with closing(Screen()) as screen:
        yield User(screen)


@pytest.fixture(scope="module")
def bridge(tmp_path_factory, user):
    with closing(Bridge(tmp_path_factory.mktemp("consent"), user.screen)) as bridge:
        yield bridge.start_on_scripted_clock()


@pytest.fixture(scope="module")
def dsh(bridge, model):
    with Dsh(bridge.folder, model, environment=bridge.screen_variables) as dsh:
        dsh.bridge_home = bridge.home
        dsh.install()
        yield dsh.start()


@pytest.fixture
def chat(dsh, model, user):
    class Chat:
        session = dsh.new_session()

        def begin(self, *replies):
            self._turn = len(dsh.turns(self.session)) + 1
            self._script = model.script(prompt := f"Turn {self._turn} of {self.session}", *replies)
            dsh.api.prompt(self.session, prompt)

        def ending(self):
            return dsh.wait_for_turn(self.session, self._turn)

        def run(self, *replies, answer=None):
            """Returns the last tool result that the model got."""
            self.begin(*replies)
            if answer:
                user.answer(answer)
            assert self.ending() == "completed"
            return self._script.results[-1]

    return Chat()


def test_allow_lets_the_model_send_a_form_until_the_grant_lapses(chat, site, bridge):
    site.route("/thanks", lambda request: request.reply(f"Thank you, {request.path.partition('=')[2]}"))

    def fill_in(request):
        page = request.result.text
        fill = {"type": "fill", "selector": ref(page, "Name"), "text": "Ada"}
        return Use("browser_act", actions=[fill, {"type": "click", "selector": ref(page, "Send")}])

    opening = Use("browser_navigate", url=site.page(FORM))
    assert "Thank you, Ada" in chat.run(opening, Use("browser_read"), fill_in, answer="allow").text
    assert "Thank you, Ada" in chat.run(Use("browser_read")).text

    bridge.advance_clock(601)
    result = chat.run(Use("browser_read"), answer="deny")
    assert result.is_error and "denied" in result.text
    assert bridge.status().tabs == 0


def test_always_lasts_until_it_is_revoked(chat, site, bridge, user):
    chat.run(Use("browser_navigate", url=site.page(FORM)), Use("browser_read"), answer="always")
    bridge.advance_clock(100_000)
    assert "Order" in chat.run(Use("browser_read")).text
    user.revoke()
    eventually(lambda: not bridge.status().grants)
    assert chat.run(Use("browser_read"), answer="deny").is_error


def test_a_call_that_was_stopped_never_runs(chat, site, bridge, user, dsh):
    url = site.page("<button onclick='this.remove()'>Buy</button>")
    chat.begin(
        Use("browser_navigate", url=url),
        Use("browser_act", actions=[{"type": "click", "selector": "button"}]),
    )
    user.wait_for_question()
    dsh.api.cancel(chat.session)
    assert chat.ending() != "completed"
    eventually(lambda: bridge.status().calls[-1].outcome == "cancelled")
    assert "Buy" in chat.run(Use("browser_read"), answer="allow").text
