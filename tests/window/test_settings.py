"""Settings that only the window can loosen, and the stored profile."""

import tomllib

from tests.rig.site import cross_site
from tests.rig.waiting import eventually

DARK_CHROME = (0x16, 0x18, 0x1D)


def waits_for_confirmation(bridge):
    return any("loosens" in problem for problem in bridge.status().problems)


def test_a_loosening_in_the_file_waits_for_the_user(bridge, agent, user, site):
    agent.navigate(site.page("Private"))
    bridge.home.settings_file.write_text('browserPolicy = "allow"')
    user.refuse_loosening()
    eventually(lambda: not waits_for_confirmation(bridge))
    assert bridge.status().browser_policy == "ask"

    bridge.home.settings_file.write_text('browserPolicy = "allow"\nallowScripts = true')
    user.wait_for_question("loosening")
    user.press("alt+1", "alt+2")
    assert waits_for_confirmation(bridge)
    user.confirm_loosening()
    assert "Private" in agent.read()

    bridge.home.settings_file.write_text("")
    eventually(lambda: bridge.status().browser_policy == "ask")


def test_the_panel_changes_settings_by_keyboard_and_pages_follow_the_theme(bridge, agent, user, site):
    agent.navigate(
        site.page("<style>@media (prefers-color-scheme: dark) { body { background: lime } }</style>")
    )
    user.wait_for_interface()
    user.focus()
    user.press("ctrl+comma")
    eventually(lambda: user.sees((0x33, 0x58, 0xE0)) > 200, "the policy's switch")

    def saved():
        return tomllib.loads(bridge.home.settings_file.read_text())

    user.press("Tab", "space")
    eventually(lambda: bridge.status().browser_policy == "allow")
    user.press("space", *["Tab"] * 5, "space", *["Tab"] * 5)
    user.type("Ads.localhost\nhttps://tracker.example/\t")
    eventually(lambda: "blockedSites" in saved())
    assert saved()["theme"] == "dark"
    assert agent.call("browser_navigate", url="http://ads.localhost").error == "blocked"
    user.press("Escape")
    eventually(lambda: user.sees(DARK_CHROME) and user.sees((0, 255, 0)), "a dark window and page")


def test_kept_logins_outlast_the_window_and_are_granted_site_by_site(bridge, user, site):
    def read_allowed(agent):
        reading = agent.begin("browser_read")
        user.answer("allow")
        return reading.result(60).text

    bridge.run("open")
    bridge.home.settings_file.write_text("keepLogins = true")
    user.confirm_loosening()
    whoami = site.route("/whoami", lambda request: request.reply(f"You are {request.headers['cookie']}"))
    bridge.agent().navigate(site.page("", headers={"set-cookie": "login=ada"}))
    user.close_window()
    eventually(lambda: "window ended: closed" in bridge.log)
    assert (bridge.home.data / "profile-1").is_dir()

    agent = bridge.agent()
    agent.navigate(whoami)
    assert "You are login=ada" in read_allowed(agent)
    assert "You are" not in agent.navigate(cross_site(whoami))
    assert "You are None" in read_allowed(agent)
    assert "You are login=ada" in agent.navigate(whoami)
