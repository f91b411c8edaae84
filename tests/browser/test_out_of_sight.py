"""A page that the user cannot see works as one that they can."""

import pytest

from tests.rig.user import User

PAGE = """<input><p id=out style='transition:opacity .1s'>Ready</p>
<script>onclick = () => requestAnimationFrame(() => {
  out.ontransitionend = () => out.textContent = `${document.visibilityState} ${document.hasFocus()}`;
  out.style.opacity = .9 })</script>"""


@pytest.mark.parametrize("how", ["minimised", "behind another tab"])
def test_the_same_results_and_no_focus_taken(make_bridge, screen, site, how):
    bridge, user = make_bridge(screen, 'browserPolicy = "allow"'), User(screen)
    agent = bridge.agent()
    agent.navigate(site.page(PAGE))
    if how == "minimised":
        user.minimise()
    else:
        bridge.agent().navigate(site.page("<p>In front"))
    reply = agent.act(
        {"type": "type", "selector": "input", "text": "keys"}, {"type": "click", "selector": "p"}
    )
    assert '= "keys"' in reply
    assert "visible true" in reply
    assert not user.windows() if how == "minimised" else not user.has_focus
