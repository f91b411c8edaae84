"""A reply shows what its action caused, and does not wait for what the page does anyway."""

import time

import pytest

STILL_WORKING = "still loading or working"
SHOW = "out.textContent = 'Arrived'"


def slow(body, seconds=0.2, **options):
    def handler(request):
        time.sleep(seconds)
        request.reply(body, **options)

    return handler


LATE_RESULTS = {
    "fetch": "fetch('/slow').then(r => r.text()).then(text => out.textContent = text)",
    "xhr": (
        "const x = new XMLHttpRequest(); x.onload = () => out.textContent = x.response; "
        "x.open('GET', '/slow'); x.send()"
    ),
    "timer": f"setTimeout(() => {SHOW}, 500)",
    "debounced fetch": (
        f"setTimeout(async () => {{ await fetch('/slow'); setTimeout(() => {SHOW}, 200) }}, 300)"
    ),
    "frames": f"requestAnimationFrame(() => requestAnimationFrame(() => {SHOW}))",
    "interval animation": (
        f"let n = 0; const id = setInterval(() => {{ if (++n > 15) {{ clearInterval(id); {SHOW} }} }}, 13)"
    ),
    "message": (
        f"const c = new MessageChannel(); "
        f"c.port1.onmessage = () => setTimeout(() => {SHOW}, 50); c.port2.postMessage(0)"
    ),
    "transition": f"out.ontransitionend = () => {SHOW}; out.style.color = 'red'",
    "fade in": "faded.style.opacity = 1",
    "route": f"history.pushState(0, '', '/next'); setTimeout(() => {SHOW}, 100)",
    "hash": f"onhashchange = () => {SHOW}; location.hash = 'next'",
    "lazy module": "import('/module.js')",
    "full load": "location = '/slow'",
    "late load": "setTimeout(() => location = '/slow', 100)",
    "form": "document.forms[0].submit()",
    "redirecting page": "location = '/redirecting'",
}


@pytest.mark.parametrize("kind", LATE_RESULTS)
def test_a_late_result_is_in_the_same_reply(agent, site, kind):
    site.route("/slow", slow("Arrived"))
    site.route("/module.js", slow(SHOW, kind="text/javascript"))
    site.page("<script>location.replace('/slow')</script>", "/redirecting")
    agent.navigate(
        site.page(
            f"""<button id=b>Go</button><p id=out style='transition:color .3s'>Nothing yet</p>
            <form action=/slow></form>
            <p id=faded style='opacity:0;transition:opacity .2s .2s'>Arrived</p>
            <script>b.onclick = () => {{ {LATE_RESULTS[kind]} }}</script>"""
        )
    )
    reply = agent.do("click", "button")
    assert "Arrived" in reply
    assert STILL_WORKING not in reply


@pytest.mark.parametrize(
    "start", [f"setTimeout(() => {SHOW}, 300)", f"setTimeout(() => {SHOW}, 1200)", LATE_RESULTS["fetch"]]
)
def test_an_app_that_renders_after_load_is_awaited(agent, site, start):
    site.route("/slow", slow("Arrived"))
    assert "Arrived" in agent.navigate(
        site.page(f"<p id=out>Loading</p><script>onload = () => {start}</script>")
    )


def test_an_empty_page_says_so(agent, site):
    assert "may still be loading" in agent.navigate(site.page(""))


def test_work_that_the_action_did_not_start_is_not_awaited(agent, site):
    def stream(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n")
        while not site.closing.wait(0.02):
            request.wfile.write(b"data: tick\n\n")

    site.route("/stream", stream)
    site.route("/held", lambda request: site.closing.wait())
    site.route("/poll", slow("", 0.03))
    agent.navigate(
        site.page(
            """<style>@keyframes spin {to {rotate: 1turn}}</style>
            <p style='animation: spin 1s infinite'>Busy</p>
            <button id=start>Start</button><button id=go onclick='this.after("Clicked")'>Go</button><script>
            start.onclick = () => setTimeout(() => {
              // Each of these would hold a reply up for good, if it were taken for the action's work.
              new EventSource('/stream').onmessage = () => setTimeout(() => {}, 400)
              fetch('/held'); setInterval(() => setTimeout(() => {}, 400), 20)
              ;(async () => { for (;;) await (await fetch('/poll')).text() })()
              ;(function tick() { setTimeout(tick, 30) })();
              (function draw() { requestAnimationFrame(draw) })()
              start.after('Started')
            }, 600)</script>"""
        )
    )
    agent.act({"type": "click", "selector": "#start"}, {"type": "wait", "text": "Started"})
    reply = agent.do("click", "#go")
    assert "Clicked" in reply
    assert STILL_WORKING not in reply


def test_an_action_that_starts_a_clock_ends(agent, site):
    agent.navigate(site.page("<button onclick='(function tick() { setTimeout(tick, 100) })()'>Go</button>"))
    assert STILL_WORKING not in agent.do("click", "button")


def test_a_request_that_never_ends_is_announced(agent, site):
    site.route("/held", lambda request: site.closing.wait())
    reply = agent.navigate(site.page("<button>Usable</button><script>fetch('/held')</script>"))
    assert "Usable" in reply
    assert STILL_WORKING in reply


def test_waits_on_conditions(agent, site):
    agent.navigate(
        site.page(
            '<button onclick=\'setTimeout(() => { spinner.remove(); this.after("Ready"); '
            'location.hash = "done" }, 700)\'>Go</button><p id=spinner>…</p>'
        )
    )
    waits = [{"selector": "#spinner", "gone": True}, {"text": "ready"}, {"url": "#done"}, {"ms": -5.5}]
    assert "Ready" in agent.act(
        {"type": "click", "selector": "button"}, *({"type": "wait", **each} for each in waits)
    )
    assert agent.refused("wait", text="Never", ms=100).error == "wait_timeout"


def test_a_call_that_never_got_its_turn_says_so(agent, site):
    agent.navigate(
        site.page("<button onclick='tell(1)'>First</button><a href=# onclick='this.remove()'>Buy</a>")
    )
    ahead = agent.begin(
        "browser_act", actions=[{"type": "click", "selector": "button"}, {"type": "wait", "text": "Never"}]
    )
    site.heard()
    assert "was not run" in agent.with_options(patience_seconds=0.1).refused("click", "a").text
    ahead.cancel()
    assert "Buy" in agent.read()


def test_workers_run(agent, site):
    site.file("/worker.js", "postMessage('worker')", kind="text/javascript")
    site.file("/service.js", "", kind="text/javascript")
    agent.navigate(
        site.page(
            "<p>Page</p><script>new Worker('/worker.js').onmessage = event => tell(event.data); "
            "navigator.serviceWorker.register('/service.js').then(() => tell('service'))</script>"
        )
    )
    assert set(site.heard(2)) == {"worker", "service"}
