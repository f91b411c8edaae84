import json

import shell_bridge


def call(bridge, tool, arguments, *options, **more):
    return bridge.run("call", tool, json.dumps(arguments), *options, **more)


def test_call_keeps_one_session_for_each_directory(open_bridge, site, tmp_path):
    assert call(open_bridge, "browser_navigate", {"url": site.page("<h1>东京 \x1b[31m</h1>")}).returncode == 0
    read = open_bridge.run("call", "browser_read", "-", input="{}")
    assert (read.returncode, "# 东京 [31m" in read.stdout) == (0, True)
    for other in (
        call(open_bridge, "browser_read", {}, cwd=tmp_path),
        call(open_bridge, "browser_read", {}, "--session", "other"),
    ):
        assert (other.returncode, "No page is open" in other.stdout) == (1, True)
    assert (
        "Closed tab" in call(open_bridge, "browser_act", {"actions": [{"type": "tab", "close": True}]}).stdout
    )


def test_bad_json_is_named(make_bridge):
    result = make_bridge().run("call", "browser_read", "{maxChars: 5}")
    assert (result.returncode, "one JSON object" in result.stderr) == (1, True)


def test_status_and_stop_start_nothing(make_bridge):
    bridge = make_bridge()
    assert bridge.run("status").stdout.startswith("Browser bridge offline · the daemon is not running")
    assert "not running" in bridge.run("stop").stdout
    assert "browser_act" in bridge.run("call").stdout
    assert not bridge.home.address_file.exists()
    call(bridge, "browser_read", {})
    status = json.loads(bridge.run("status", "--json").stdout)
    assert [(each["tool"], each["outcome"]) for each in status["calls"]] == [("browser_read", "no_page")]
    assert bridge.run("stop").stdout == "Stopped.\n"
    assert not bridge.home.address_file.exists()


def test_with_no_screen_nobody_can_answer_and_nothing_of_the_page_gets_out(make_bridge, site):
    bridge = make_bridge()
    agent = bridge.agent()
    target = site.page(
        "<title>Canary</title><p>Canary</p><script>console.error('Canary'); alert('Canary')</script>",
        "/canary",
    )
    opened = agent.navigate(site.file("/start", "", status=302, headers={"location": target}) + "?q=canary")
    refused = agent.call("browser_read")
    assert (refused.error, "nobody can answer" in refused.text) == ("no_screen", True)
    failed = agent.with_options(session="other").call(
        "browser_navigate", url=site.page("<p>Canary</p>", status=500)
    )
    assert failed.text == "The server answered HTTP 500."
    assert (
        "canary" not in (opened + refused.text + bridge.log + bridge.run("status", "--json").stdout).lower()
    )


def test_the_library_exports_three_names():
    assert [getattr(shell_bridge, name).__name__ for name in shell_bridge.__all__] == [
        "BridgeError",
        "Client",
        "Result",
    ]
