"""Loads that fail, dialogs, new windows, and pages that hang."""

import socket
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.rig.bridge import ref
from tests.rig.site import cross_site
from tests.rig.waiting import eventually


def test_navigation_is_in_place_and_history_works(agent, site, open_bridge):
    agent.navigate(site.page("<h1>First</h1>").removeprefix("http://"))
    assert agent.refused("back").error == "no_history"
    agent.navigate(cross_site(site.page("<h1>Second</h1>", "/second")))
    assert "First" in agent.do("back")
    site.page("<h1>Changed</h1>", "/second")
    agent.do("forward")
    assert "Changed" in agent.do("reload")
    assert agent.do("tab").count("tab ") == 1


def test_a_refused_port_is_an_error(agent):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = agent.call("browser_navigate", url=f"localhost:{unused.getsockname()[1]}")
    assert result.error == "load_failed"
    assert "ERR_CONNECTION_REFUSED" in result.text
    assert agent.call("browser_read").error == "load_failed"


def test_a_bad_certificate_is_an_error(agent, site, tmp_path):
    pem = tmp_path / "self.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    subprocess.run([*make.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    result = agent.call("browser_navigate", url=site.secured(context))
    assert result.error == "load_failed"
    assert "ERR_CERT_" in result.text


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (404, "<p>Gone</p>", "HTTP 404"),
        (500, "", "HTTP 500"),
        (302, "", "TOO_MANY_REDIRECTS"),
        (204, "", "no page"),
    ],
)
def test_a_bad_answer_is_never_plain_success(agent, site, status, body, cause):
    url = site.file("/bad", body, status=status, headers={"location": "/bad"})
    result = agent.call("browser_navigate", url=url)
    assert result.error
    assert cause in result.text
    agent.navigate(site.page("<a href=/bad>Go</a>"))
    assert (
        status == 204 or cause in agent.call("browser_act", actions=[{"type": "click", "selector": "a"}]).text
    )


@pytest.mark.parametrize(
    "url",
    [
        "file:///etc/hosts",
        "javascript:alert(1)",
        "data:text/html,x",
        "chrome://gpu",
        "view-source:http://localhost",
        "http://",
        "two words",
    ],
)
def test_other_schemes_are_refused(agent, url):
    assert agent.call("browser_navigate", url=url).error == "bad_url"


def test_dialogs_wait_for_an_answer_while_other_tabs_go_on(agent, site, open_bridge):
    url = site.page(
        "<button id=c onclick='tell(confirm(\"Sure?\"))'>C</button>"
        "<button id=p onclick='this.after(prompt(\"Name?\"))'>P</button>"
    )
    agent.navigate(url)
    assert "Sure?" in agent.do("click", "#c")
    assert agent.call("browser_read").error == agent.refused("click", "#p").error == "dialog_open"
    assert "button" in open_bridge.agent().navigate(url)
    assert site.told == []
    agent.do("dialog", accept=False)
    assert site.heard() == [False]
    assert "Ann" in agent.act(
        {"type": "click", "selector": "#p"}, {"type": "dialog", "accept": True, "text": "Ann"}
    )
    assert agent.refused("dialog", accept=True).error == "no_dialog"


def test_an_alert_while_loading_is_told_and_can_be_left(agent, site):
    assert "Hello" in agent.navigate(site.page("<script>alert('Hello')</script>"))
    assert "Next" in agent.navigate(site.page("<h1>Next</h1>"))


def test_leaving_unsaved_work_is_never_confirmed_unasked(agent, site):
    agent.navigate(
        site.page("<button>Edit</button><script>onbeforeunload = event => event.preventDefault()</script>")
    )
    agent.do("click", "button")
    elsewhere = site.page("<h1>Elsewhere</h1>")
    assert agent.call("browser_navigate", url=elsewhere).error == "dialog_open"
    agent.do("dialog", accept=False)
    assert "Edit" in agent.read()
    assert "beforeunload" in agent.call("browser_navigate", url=elsewhere).text
    assert "Elsewhere" in agent.do("dialog", accept=True)


def test_links_open_in_place_unless_a_tab_is_asked_for(agent, site):
    url = site.page(f"<a target=_blank href={site.page('<h1>Target</h1>')}>Go</a>")
    agent.navigate(url)
    assert "Target" in agent.do("click", "a")
    assert agent.do("tab").count("tab ") == 1
    agent.navigate(url)
    reply = agent.do("click", "a", newTab=True)
    assert "A new tab" in reply
    assert "Target" in reply
    assert 'link "Go"' in agent.do("tab", close=True)


def test_a_sign_in_pop_up_keeps_its_opener(agent, site):
    popup = cross_site(
        site.page(
            "<div id=d>Approve</div><script>d.addEventListener('click', () => { "
            "opener.postMessage('Signed in', '*'); close() })</script>"
        )
    )
    agent.navigate(
        site.page(
            f"<button onclick=\"window.open('{popup}', 'auth', 'width=400')\">Sign in</button>"
            f"<script>onmessage = e => document.body.append(e.data)</script>"
        )
    )
    opened = agent.do("click", "button")
    assert "A new tab" in opened
    closed = agent.do("click", ref(opened, "Approve"))
    assert "The pop-up closed" in closed
    assert "Signed in" in closed


def test_tabs_do_not_pile_up(agent, site):
    agent.navigate(
        site.page(
            "<button onclick='window.open(location)'>More</button><script>window.open('/unasked')</script>"
        )
    )
    assert agent.do("tab").count("tab ") == 1
    agent.act(*[{"type": "click", "selector": "button"}] * 9)
    assert agent.do("tab").count("\ntab ") == 8


def test_a_download_is_saved_under_a_new_safe_name_and_the_page_stays(agent, site, open_bridge):
    url = site.file(
        "/report", "figures", headers={"content-disposition": 'attachment; filename="../../report.txt"'}
    )
    agent.navigate(
        site.page("<a id=a href=/report>Get</a><a id=b download=made.txt href='data:,figures'>Make</a>")
    )
    replies = [agent.do("click", "#a"), agent.do("click", "#b"), agent.navigate(url)]
    paths = {Path(reply.partition("Saved as ")[2].partition("\n")[0]) for reply in replies}
    assert len(paths) == 3
    assert all(
        path.is_relative_to(open_bridge.home.downloads) and path.read_text() == "figures" for path in paths
    )
    assert 'link "Get"' in agent.read()


def test_a_stuck_page_is_an_error_and_the_next_navigation_works(agent, site, open_bridge):
    agent.navigate(site.page("<button onclick='tell(1); while (true) {}'>Hang</button>"))
    hanging = agent.begin("browser_act", actions=[{"type": "click", "selector": "button"}])
    healthy = site.page("<h1>Healthy</h1>")
    assert "Healthy" in open_bridge.agent().navigate(healthy)
    assert hanging.result().error == "stuck"
    assert "Healthy" in agent.navigate(healthy)


def test_sessions_have_their_own_tabs_and_cookies_and_calls_run_in_order(agent, site, open_bridge):
    url = site.page(
        "<input><button onclick='document.cookie = \"who=me\"'>Set</button>"
        "<script>document.write('jar:', document.cookie, '.')</script>"
    )
    agent.navigate(url)
    agent.do("click", "button")
    assert "jar:who=me." in agent.navigate(url)
    assert "jar:." in agent.with_options(session="other").navigate(url)
    assert "jar:." in open_bridge.agent().navigate(url)  # the same session id, under another key
    calls = [
        agent.begin("browser_act", actions=[{"type": "type", "selector": "input", "text": letter}])
        for letter in "abcdef"
    ]
    assert '= "abcdef"' in calls[-1].result().text


def test_the_agent_is_told_when_the_page_moved(agent, site):
    moved = site.page("<h1>Moved</h1><script>onload = () => tell(1)</script>")
    site.route(
        "/gate",
        lambda request: (
            eventually(lambda: "/open" in site.routes)
            and request.reply(f"<script>parent.location = '{moved}'</script>")
        ),
    )
    agent.navigate(
        site.page(
            "<button>Stay</button><script>setTimeout(() => document.body.innerHTML += '<iframe "
            "src=/gate></iframe>', 600)</script>"
        )
    )
    site.page("", "/open")
    site.heard()
    assert agent.read().startswith("Note: The page moved")


def test_revealing_an_address_twice_opens_it_once(agent, site):
    site.file("/old", "", status=302, headers={"location": site.page("<h1>Secret</h1>", "/new")})
    replies = [agent.reveal(mode="browser", url=site.origin + path) for path in ("/old", "/old", "/new")]
    assert replies == ["The page is shown in the sidebar window."] * 3
    assert [request.path for request in site.requests] == ["/old", "/new"]


def test_a_page_that_loads_at_once_is_reported_as_shown(agent, site):
    for _ in range(5):
        assert agent.reveal(url=site.page("<p>Hello")) == "The page is shown in the sidebar window."


def test_the_viewport_lays_the_page_out_wider_than_the_sidebar(agent, site):
    agent.navigate(
        site.page(
            "<style>@media (width < 1000px) { button { display: none } }</style>"
            "<button style=float:right onclick=tell(innerWidth)>Wide</button><p>Text"
        )
    )
    agent.do("click", ref(agent.do("viewport", width="desktop"), "Wide"))
    assert site.heard() == [1280]
    assert "390 by" in agent.do("viewport", width="phone")


def test_a_step_that_a_dialog_cuts_short_is_no_success(agent, site):
    agent.navigate(
        site.page(
            "<input oninput='if (event.data == \"!\") alert()'>"
            "<a href=# onclick='setTimeout(alert, 700)'>Go</a>"
        )
    )
    assert agent.refused("type", "input", text="early!" + "x" * 60).error == "dialog_open"
    steps = [
        {"type": "dialog", "accept": True},
        {"type": "click", "selector": "a"},
        {"type": "wait", "text": "Never"},
    ]
    assert "Step 3 (wait) failed" in agent.call("browser_act", actions=steps).text
