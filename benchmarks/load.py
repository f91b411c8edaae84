"""A working day in a few minutes. Raises on a lost or crossed reply, or if memory keeps growing."""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil

from tests.rig.bridge import Bridge
from tests.rig.screen import Screen
from tests.rig.site import Site
from tests.rig.waiting import eventually

SESSIONS = 20
SESSIONS_PER_CLIENT = 4
TABS = 10
"""For each session, one after another."""
WARM_UP_TABS = 3
PAGES_PER_TAB = 5
CALLS_PER_PAGE = 10
MAX_GROWTH_PERCENT = 10
REST_SECONDS = 20
ROWS = "".join(f"<li><a href='#{row}'>Row {row}</a>" for row in range(30))


def serve_page(request):
    """Whatever it shows carries the name in its query, so that a reply tells whose it is."""
    name = request.path.partition("?")[2]
    count = f"out.textContent = '{name} clicked ' + (window.clicks = (window.clicks ?? 0) + 1) + ' times'"
    request.reply(
        f'<!doctype html><h1>{name} page</h1><input aria-label="Note">'
        f'<button onclick="{count}">Count</button><p id=out></p><ul>{ROWS}</ul>'
    )


def expect(reply, wanted):
    if wanted not in reply:
        raise RuntimeError(f"A reply should hold {wanted!r}:\n{reply}")


def visit(agent, url, name):
    """One navigation, and further calls to make CALLS_PER_PAGE."""
    expect(agent.navigate(f"{url}?{name}"), f"{name} page")
    for clicks in (1, 2, 3):
        expect(agent.do("click", "button"), f"{name} clicked {clicks} times")
        expect(agent.read(), f"{name} clicked {clicks} times")
    expect(agent.do("fill", "input", text=f"{name} note"), f"{name} note")
    expect(agent.find(selector="input"), f"{name} note")
    expect(agent.find(selector="h1"), f"{name} page")


def work(agent, url, tabs):
    """Ends with a tab open, as it began."""
    for tab in tabs:
        expect(agent.do("tab", close=True), "No tab is left")
        for page in range(PAGES_PER_TAB):
            visit(agent, url, f"{agent.options['session']}-tab{tab}-page{page}")


def megabytes(bridge):
    """Anonymous memory. Mapped files are left out, since their share depends on what else runs."""
    daemon, window = bridge.daemon, bridge.window_process
    parts = {"Daemon": [daemon], "Window": [window], "Pages": window.children(recursive=True)}
    sizes = dict.fromkeys(parts, 0)
    for name, processes in parts.items():
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                memory = process.memory_info()
                sizes[name] += (memory.rss - memory.shared) / 1e6
    return sizes | {"All": sum(sizes.values())}


def megabytes_at_rest(bridge):
    """The least of a while, since the engine frees a page's garbage when it sees fit."""
    samples = []
    for _ in range(REST_SECONDS):
        time.sleep(1)
        samples.append(megabytes(bridge))
    return {name: min(sample[name] for sample in samples) for name in samples[0]}


def measure() -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Screen()) as screen,
        closing(Site()) as site,
        closing(Bridge(folder, screen, 'browserPolicy = "allow"')) as bridge,
        ThreadPoolExecutor(SESSIONS) as pool,
    ):
        url = site.route("/page", serve_page)
        clients = [bridge.agent() for _ in range(SESSIONS // SESSIONS_PER_CLIENT)]
        agents = [clients[each % len(clients)].with_options(session=f"s{each}") for each in range(SESSIONS)]

        def run(tabs):
            began = time.monotonic()
            list(pool.map(lambda agent: work(agent, url, tabs), agents))
            seconds = time.monotonic() - began
            for agent in agents:  # so that memory is always taken with the same pages open
                agent.do("tab", close=True)
                agent.navigate(url)
            eventually(lambda: bridge.status().tabs == SESSIONS, "one tab for each session")
            return seconds, megabytes_at_rest(bridge)

        for agent in agents:
            agent.navigate(url)
        _, before = run(range(-WARM_UP_TABS, 0))
        seconds, after = run(range(TABS))
        if "fault:" in bridge.log:
            raise RuntimeError(f"The daemon logged a fault:\n{bridge.log.partition('fault:')[2][:500]}")

    tabs = SESSIONS * TABS
    figures = {
        "Sessions at once": SESSIONS,
        "Tabs opened and closed": tabs,
        "Navigations": tabs * PAGES_PER_TAB,
        "Calls": tabs * (PAGES_PER_TAB * CALLS_PER_PAGE + 1),
        "Seconds": seconds,
    }
    growth = {name: (after[name] / before[name] - 1) * 100 for name in before}
    for name in before:
        figures |= {f"{name} after warm-up, MB": before[name], f"{name} growth, %": growth[name]}
    if max(growth.values()) >= MAX_GROWTH_PERCENT:
        raise RuntimeError(f"Memory grew by {MAX_GROWTH_PERCENT}% or more: {figures}")
    return figures


if __name__ == "__main__":
    sys.stdout.writelines(f"{name}: {value:,.1f}\n" for name, value in measure().items())
