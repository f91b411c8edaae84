"""All that a person needs of a browser."""

import base64
from contextlib import suppress

import psutil
import pytest

from tests.rig.waiting import eventually

SETTINGS = 'browserPolicy = "allow"'
GREEN, MARK = (0, 255, 0), (0xF9, 0x73, 0x16)
BIG = (
    "<style>body { background: lime } .big { position: fixed; inset: 0; width: 300px; height: 200px }</style>"
)


@pytest.fixture
def show(agent, user, site):
    """Opens a green page, in which class `big` lies under (100, 100)."""

    def show(html):
        if user.windows():
            eventually(lambda: not user.sees(GREEN), "the last page to go")
        agent.navigate(site.page(BIG + html))
        eventually(lambda: user.sees(GREEN), "the page")

    return show


def page_top(user):
    picture = user.look()
    return next((y for y in range(picture.height) if picture.getpixel((400, y)) == GREEN), 0)


def wait_for_bar(user):
    return eventually(lambda: (top := page_top(user)) > 100 and top, "a bar above the page")


def test_the_user_browses_gives_the_tab_away_and_takes_it_back(bridge, agent, user, site):
    first, second = (site.page(f"<script>onpageshow = () => tell({n})</script>Page {n}") for n in (1, 2))
    assert agent.call("browser_read").error == "no_page"
    bridge.run("open")
    user.go_to(first.removeprefix("http://"))
    site.heard(1)
    user.go_to(second)
    site.heard(2)
    for count, keys in enumerate(["alt+Left", "alt+Right", "F5"], 3):
        user.press(keys)
        site.heard(count)
    assert site.told == [1, 2, 1, 2, 2]
    assert agent.call("browser_read").error == "no_page"

    user.give_tab()
    eventually(lambda: "Page 2" in agent.call("browser_read").text, "the gift")
    eventually(lambda: user.take_tab_back() or agent.call("browser_read").error == "no_page")
    user.press("Escape", "ctrl+w")
    eventually(lambda: bridge.status().tabs == 0)


def test_the_user_answers_a_dialog(show, user, site):
    show("""<button class=big onclick="tell(prompt('Name?', 'nobody'))">""")
    user.click_page(100, 100)
    user.click(200, wait_for_bar(user) - 24)
    user.press("ctrl+a")
    user.type("Ada\n")
    assert site.heard() == ["Ada"]


def test_the_user_chooses_a_file(show, user, site, tmp_path):
    (file := tmp_path / "notes.txt").write_text("Dear Ada")
    show("<input class=big type=file accept='text/*' onchange='files[0].text().then(tell)'>")
    user.click_page(30, 10)
    eventually(lambda: user.screen.xdotool("getwindowfocus", "getwindowname").startswith("Open"), "a chooser")
    user.type(f"{file}\n")
    assert site.heard() == ["Dear Ada"]


def test_an_agent_gets_the_401_at_once_and_the_user_can_sign_in(agent, user, site):
    def members(request):
        if request.headers["authorization"] == "Basic " + base64.b64encode(b"ada:open sesame").decode():
            request.reply("Welcome in")
        else:
            request.reply(
                BIG + "Members only", status=401, headers={"www-authenticate": 'Basic realm="Club"'}
            )

    assert "401" in agent.call("browser_navigate", url=site.route("/members", members)).text
    user.click(50, wait_for_bar(user) - 24)
    user.type("ada\topen sesame\n")
    eventually(lambda: "Welcome in" in agent.call("browser_read").text, "the page behind the sign-in")


def test_copy_and_paste_by_keys_and_by_the_menu(show, user, site):
    show("<textarea class=big oninput='tell(value)'>one</textarea>")
    user.click_page(100, 100)
    user.press("ctrl+a", "ctrl+c")
    eventually(lambda: user.clipboard == "one")
    user.press("End", "ctrl+v")
    assert site.heard() == ["oneone"]
    with user.opening_popup():
        user.click_page(100, 100, button=3)
    user.press("Down", "Return")
    assert site.heard(2)[-1] == "oneoneone"


def test_a_list_opens_for_the_user_and_stays_off_the_footer(show, user, site):
    options = "".join(f"<option>{number}" for number in range(9))
    show(
        f"<select style='position: fixed; top: 520px; width: 200px' onchange='tell(value)'>{options}</select>"
    )
    with user.opening_popup() as popups:
        user.click_page(50, 530)
    footer_top = user.place[1] + user.place[3] - 34
    eventually(lambda: sum(user.place_of(*popups)[1::2]) <= footer_top, "the list to end above the footer")
    user.press("Down", "Down", "Return")
    assert site.heard() == ["2"]


def test_find_in_page_and_zoom(show, user, site):
    show(
        "<p style='margin: 3000px 0'>needle</p>"
        "<script>onresize = () => tell(devicePixelRatio.toFixed(1))</script>"
    )
    user.focus()
    user.press("ctrl+f")
    wait_for_bar(user)
    user.type("needle")
    eventually(lambda: user.sees((255, 150, 50)), "the match, highlighted")
    user.press("Escape", "ctrl+equal")
    eventually(lambda: "1.1" in site.told, "a larger page")
    user.press("ctrl+0")
    eventually(lambda: "1.0" in site.told[site.told.index("1.1") :], "the usual size")


def test_what_an_agent_touches_is_marked_and_it_opens_nothing_native(show, agent, user, other_program):
    show("<form><input id=must required title=Tip><button>Go</button><input type=color><input type=date>")
    other_program.take_focus()
    before = user.screen.shown_windows()
    agent.do("click", "#must", button="right")
    agent.do("hover", "#must")
    agent.do("click", "[type=color]")
    agent.do("press", "[type=date]", key="Space")
    eventually(lambda: agent.do("hover", "button") and user.sees(MARK), "the mark")
    eventually(lambda: agent.do("click", "button") and user.sees_acting(), "the sign")
    eventually(lambda: not user.sees(MARK) and not user.sees_acting(), "both to go")
    assert user.screen.shown_windows() == before
    assert other_program.has_focus()


def test_the_user_goes_on_typing_an_address_while_an_agent_acts(show, agent, user, site):
    show("<input oninput='tell(value)'>")
    user.go_to(site.page("<script>tell('arrived')</script>", "/next")[:-4], enter=False)
    agent.do("fill", "input", text="agent")
    user.type("next\n")
    assert site.heard(2) == ["agent", "arrived"]


def test_a_crashed_page_offers_to_reload(show, bridge, user, site):
    show("<script>tell('loaded')</script>")
    site.heard()
    zygote = max(bridge.window_process.children(), key=lambda process: len(process.children(recursive=True)))
    renderers = [process for process in zygote.children(recursive=True) if not process.children()]
    for process in sorted(renderers, key=psutil.Process.create_time)[2:]:  # the window's own two come first
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(
        lambda: not user.sees(GREEN) and user.look().getpixel((5, 400)) == (255, 255, 255), "the notice"
    )
    user.focus()
    user.press("F5")
    eventually(lambda: user.sees(GREEN), "the page again")


def test_diagnostics_copies_its_report(show, user):
    show("")
    user.click(-50, -16)
    eventually(lambda: user.sees((0x13, 0x7A, 0x4B)), "the green online line")
    user.click(-60, 75)
    report = eventually(lambda: (text := user.clipboard).startswith("Browser bridge online") and text)
    assert "shell-bridge/1 window/" in report and "browser_navigate" in report
    user.press("Escape")
    eventually(lambda: user.sees(GREEN), "the page again")
