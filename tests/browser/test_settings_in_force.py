"""Site lists and allowScripts."""

from contextlib import closing

import pytest

from tests.rig.bridge import Bridge
from tests.rig.site import cross_site


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    settings = """browserPolicy = "allow"
    allowScripts = true
    allowedSites = ["127.0.0.1", "localhost"]
    blockedSites = ["bad.localhost"]"""
    with closing(Bridge(tmp_path_factory.mktemp("listed"), settings=settings)) as bridge:
        yield bridge


@pytest.mark.parametrize("host", ["bad.localhost", "WWW.Bad.localhost.", "127.0.0.2"])
def test_site_lists_hold_through_redirects_frames_and_pop_ups(listed, site, host):
    agent = listed.agent()
    forbidden = cross_site(site.page("<h1>Forbidden</h1>", "/forbidden"), host)
    assert agent.call("browser_navigate", url=forbidden).error == "blocked"
    assert (
        agent.call(
            "browser_navigate", url=site.file("/hop", "", status=302, headers={"location": forbidden})
        ).error
        == "blocked"
    )
    page = agent.navigate(
        site.page(
            f"<iframe src={forbidden}></iframe><a href={forbidden}>Link</a>"
            f"<button onclick='window.open(\"{forbidden}\")'>Pop</button>"
        )
    )
    assert "A frame was blocked" in page
    assert agent.refused("click", "a").error == "blocked"
    assert agent.refused("click", "button").error == "blocked"
    assert "/forbidden" not in [request.path for request in site.requests]


def test_scripts_are_off_by_default(agent, site):
    agent.navigate(site.page("<p>Text"))
    assert agent.refused("evaluate", script="tell(1)").error == "scripts_off"
    assert site.told == []


def test_scripts_run_when_allowed(listed, site):
    agent = listed.agent()
    agent.navigate(site.page("<p>Text</p><script>mine = 6</script>"))
    assert 'Result: {"answer":42}' in agent.do("evaluate", script="await Promise.resolve({answer: mine * 7})")
    assert "nope is not defined" in agent.refused("evaluate", script="nope").text
