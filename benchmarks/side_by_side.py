"""The same steps through each tool's MCP server, from the request until the outcome has been seen."""

import re
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import pages
from benchmarks.contenders import ShellBridge
from benchmarks.timing import RUNS, THINKING_SECONDS
from tests.rig.screen import Screen

COLD_STARTS = 5
REST_SECONDS = 10
START_UP_SECONDS = 5
"""A browser goes on starting for a while after its first page."""
FETCH_STEP = "Click that fetches"
DOCS_TEXT = "Return the absolute value"


class Cost(NamedTuple):
    ms: float
    calls: int
    characters: int


@contextmanager
def running(contender, screen):
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(contender(Path(folder), screen.display)) as tool,
    ):
        yield tool


class Step(NamedTuple):
    """`work(run)` is timed, and `before(run)` is not."""

    work: Callable
    before: Callable = lambda run: None


def _open(tool, url, text):
    return tool.until(text, tool.open(url))


def _clicks(tool, url, button, outcome):
    ref = tool.ref(_open(tool, url, "Ready"), button)
    return Step(lambda run: tool.until(f"{outcome} {run + 1}", tool.click(ref)))


def _fills(tool, url):
    refs = {}

    def load(_):
        page = _open(tool, url, "Postcode")
        refs.update({name: tool.ref(page, name) for name in [*pages.FIELDS, "Send"]})

    def submit(_):
        values = {refs[name]: f"v{at}" for at, name in enumerate(pages.FIELDS)}
        tool.until("Sent " + "-".join(values.values()), tool.submit(values, refs["Send"]))

    return Step(submit, load)


def _sample(tool, step, run):
    step.before(run)
    time.sleep(THINKING_SECONDS)
    calls, characters, began = tool.server.calls, tool.server.characters, time.perf_counter()
    step.work(run)
    return Cost(
        (time.perf_counter() - began) * 1000, tool.server.calls - calls, tool.server.characters - characters
    )


def steps(contenders, site):
    """The tools take turns run by run, since a shared machine's speed drifts from second to second."""
    small, docs = pages.small(site), pages.documentation(site)
    makers = {
        "Open a small page": lambda tool: Step(lambda run: _open(tool, f"{small}?{run}", "Ready")),
        "Click": lambda tool: _clicks(tool, small, "Save", "Saved"),
        FETCH_STEP: lambda tool: _clicks(tool, small, "Sync", "Synced"),
        "Fill six fields and submit": lambda tool: _fills(tool, pages.form(site)),
        "Open a long page": lambda tool: Step(
            lambda _: _open(tool, docs, DOCS_TEXT), lambda _: _open(tool, small, "Ready")
        ),
        "Click among 2,000 rows": lambda tool: _clicks(tool, pages.table(site, 2000), "Save", "Saved"),
    }
    costs = {each.name: {} for each in contenders}
    with ExitStack() as stack:
        tools = [
            stack.enter_context(running(each, stack.enter_context(closing(Screen())))) for each in contenders
        ]
        for tool in tools:
            _open(tool, small, "Ready")
        time.sleep(START_UP_SECONDS)
        for label, make in makers.items():
            made = {tool: make(tool) for tool in tools}
            rounds = [[_sample(tool, step, run) for tool, step in made.items()] for run in range(RUNS + 1)]
            for tool, samples in zip(tools, zip(*rounds[1:], strict=True), strict=True):
                costs[tool.name][label] = Cost(*map(statistics.median_low, zip(*samples, strict=True)))
    return costs


def _whole_page_characters(tool, url):
    before = tool.server.characters
    reply = _open(tool, url, DOCS_TEXT) if not isinstance(tool, ShellBridge) else tool.open(url)
    while isinstance(tool, ShellBridge) and (cut := re.search(r"with offset (\d+) goes on", reply)):
        reply = tool.call("browser_read", offset=int(cut[1]), maxChars=20_000)
    return tool.server.characters - before


def footprint(contender, screen, site):
    url, starts = pages.small(site), []
    for run in range(COLD_STARTS):
        began = time.perf_counter()
        with running(contender, screen) as tool:
            _open(tool, url, "Ready")
            starts.append((time.perf_counter() - began) * 1000)
            if run < COLD_STARTS - 1:
                continue
            time.sleep(START_UP_SECONDS)
            processes = tool.server.processes()
            memory = sum(process.memory_full_info().pss for process in processes) / 1e6
            busy_before = sum(sum(process.cpu_times()[:2]) for process in processes)
            time.sleep(REST_SECONDS)
            busy = (
                sum(sum(process.cpu_times()[:2]) for process in processes if process.is_running())
                - busy_before
            )
            return {
                "Cold start to first page, ms": statistics.median(starts),
                "Memory with one page (PSS), MB": memory,
                f"CPU time in {REST_SECONDS} s at rest, ms": max(0, busy * 1000),
                "Tool list, characters": tool.server.tool_list_characters(),
                "All of library/functions.html, characters": _whole_page_characters(
                    tool, pages.documentation(site)
                ),
            }
    return None


def speed_ups(costs):
    """Against the best peer at each step, with the server's time taken off both sides."""
    ours, *peers = costs.values()
    waited = {step: pages.SERVER_MS * (step == FETCH_STEP) for step in ours}
    return {
        step: (min(peer[step].ms for peer in peers) - waited[step]) / (ours[step].ms - waited[step])
        for step in ours
    }
