"""The window among other windows: its place, the focus, and its end."""

import base64
import io
from contextlib import suppress

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from shell_bridge.window.placement import Area, choose_place, read_place
from tests.rig.screen import WIDTH
from tests.rig.waiting import eventually

LAPTOP, MONITOR = Area(0, 0, 1440, 900), Area(1440, 0, 2560, 1440)


def test_a_place_is_kept_while_its_monitor_is_there():
    saved = Area(3000, 100, 500, 1200)
    assert choose_place(saved, [LAPTOP, MONITOR]) == saved
    assert choose_place(saved, [LAPTOP]) == choose_place(None, [LAPTOP])


@given(st.builds(Area, *[st.integers(-5000, 5000)] * 4))
def test_the_title_bar_can_always_be_reached(saved):
    place = choose_place(saved, [LAPTOP])
    assert 0 <= place.y < LAPTOP.height
    assert place.x < LAPTOP.width and place.x + place.width > 0


@pytest.mark.parametrize("text", ["", "{", '{"version": 2, "place": {"x":0,"y":0,"width":1,"height":1}}'])
def test_an_unusable_place_file_is_ignored(tmp_path, text):
    (path := tmp_path / "window.json").write_text(text)
    assert read_place(path) is None


def test_it_opens_at_the_right_edge_and_never_takes_the_focus(agent, user, site, other_program):
    other_program.take_focus()
    agent.navigate(url := site.page("<input autofocus><script>window.focus()</script>"))
    left, _, width, _ = user.place
    assert abs(left + width - WIDTH) < 5

    user.minimise()
    agent.navigate(url)
    assert not user.windows()
    reading = agent.begin("browser_read")
    user.wait_for_question()
    assert other_program.has_focus()
    user.answer("allow")
    assert reading.result(60).error is None


def test_a_page_out_of_sight_keeps_its_size_and_is_captured_afresh(bridge, agent, user, site):
    paint = "document.body.style.background = `rgb(${++count}, 0, 200)`"
    secret = (
        "<input type=password value=hunter22 style='position: fixed; inset: 100px auto auto 0; width: 200px'>"
    )
    agent.navigate(site.page(f"<script>count = 0</script><button onclick='{paint}'>Paint</button>{secret}"))
    reading = agent.begin("browser_read")
    user.answer("allow")
    reading.result(60)

    def capture():
        agent.do("click", "button")
        png = base64.b64decode(agent.call("browser_read", view="screenshot").image.data)
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        assert picture.getpixel((150, 110)) == (0, 0, 0)
        return picture.size, picture.getpixel((300, 500))

    eventually(user.sees_grant)
    size, colour = capture()
    assert colour == (1, 0, 200)
    bridge.agent().navigate(site.page("<body bgcolor=#ff0000>"))
    eventually(lambda: user.sees((255, 0, 0)))
    assert capture() == (size, (2, 0, 200))
    user.click(-20, -16)
    eventually(lambda: not user.sees((255, 0, 0)), "the settings, in front")
    assert capture() == (size, (3, 0, 200))
    user.minimise()
    assert capture() == (size, (4, 0, 200))
    agent.do("viewport", width=1280)
    assert capture()[0][0] == 1280


def test_it_opens_again_where_the_user_left_it(bridge, user):
    bridge.run("open")
    user.move(300, 100, 420, 600)
    place = user.place
    user.close_window()
    eventually(lambda: "window ended: closed" in bridge.log)
    bridge.run("open")
    eventually(lambda: user.place == place, "the same place")


def test_the_window_ends_as_a_failure_when_its_own_pages_die(bridge, user):
    bridge.run("open")
    user.wait_for_interface()
    for process in bridge.window_process.children(recursive=True):
        with suppress(psutil.Error):
            if not process.children():
                process.kill()
    assert "exit status 70" in eventually(lambda: bridge.status().offline).detail
