"""How the cost grows with the page, and what the daemon and a further session cost."""

import tempfile
import time
from contextlib import closing

from benchmarks import pages
from benchmarks.timing import median_ms
from tests.rig.bridge import Bridge
from tests.rig.screen import Screen
from tests.rig.site import Site

ROWS = (200, 2000, 20_000)


def _on_table(agent, site, rows):
    agent.navigate(pages.table(site, rows))
    return {
        f"Read, {rows:,} rows": median_ms(lambda _: agent.read()),
        f"Read on from an offset, {rows:,} rows": median_ms(lambda _: agent.read(offset=1000)),
        f"Find, {rows:,} rows": median_ms(lambda _: agent.find(query="Customer 123")),
        f"Click, {rows:,} rows": median_ms(lambda _: agent.do("click", "button")),
    }


def measure():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Screen()) as screen,
        closing(Site()) as site,
        closing(Bridge(folder, screen, 'browserPolicy = "allow"')) as bridge,
    ):
        agent, url = bridge.agent(), pages.small(site)
        agent.call("browser_read")
        time.sleep(0.5)
        figures = {"Daemon with no window (RSS), MB": bridge.daemon.memory_info().rss / 1e6}
        agent.navigate(url)
        figures["A further session's first page"] = median_ms(
            lambda run: agent.with_options(session=str(run)).navigate(url)
        )
        for rows in ROWS:
            figures |= _on_table(agent, site, rows)
        return figures
