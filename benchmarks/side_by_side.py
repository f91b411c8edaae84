"""The same steps through each tool's MCP server, from the request until the outcome has been seen."""

import re
import statistics
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import pages
from benchmarks.contenders import ShellBridge
from benchmarks.timing import median_ms

COLD_STARTS = 5
REST_SECONDS = 10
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


def _cost(tool, work, before=lambda run: None):
    counts = []

    def counted(run):
        calls, characters = tool.server.calls, tool.server.characters
        work(run)
        counts.append((tool.server.calls - calls, tool.server.characters - characters))

    ms = median_ms(counted, before)
    return Cost(ms, *(statistics.median_low(column) for column in zip(*counts[1:], strict=True)))


def _open(tool, url, text):
    return tool.until(text, tool.open(url))


def _clicks(tool, url, button, outcome):
    seen = [_open(tool, url, "Ready")]
    ref = tool.ref(seen[0], button)
    return _cost(tool, lambda run: tool.until(f"{outcome} {run + 1}", tool.click(ref)))


def _fills(tool, url):
    refs = {}

    def load(_):
        page = _open(tool, url, "Postcode")
        refs.update({name: tool.ref(page, name) for name in [*pages.FIELDS, "Send"]})

    def submit(_):
        values = {refs[name]: f"v{at}" for at, name in enumerate(pages.FIELDS)}
        tool.until("Sent " + "-".join(values.values()), tool.submit(values, refs["Send"]))

    return _cost(tool, submit, load)


def steps(contender, screen, site):
    small, docs = pages.small(site), pages.documentation(site)
    with running(contender, screen) as tool:
        return {
            "Open a small page": _cost(tool, lambda run: _open(tool, f"{small}?{run}", "Ready")),
            "Click": _clicks(tool, small, "Save", "Saved"),
            FETCH_STEP: _clicks(tool, small, "Sync", "Synced"),
            "Fill six fields and submit": _fills(tool, pages.form(site)),
            "Open a long page": _cost(
                tool, lambda _: _open(tool, docs, DOCS_TEXT), lambda _: _open(tool, small, "Ready")
            ),
            "Click among 2,000 rows": _clicks(tool, pages.table(site, 2000), "Save", "Saved"),
        }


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
            time.sleep(3)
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
