"""`./dev bench [PART...]`: prints Markdown tables, and with `peers` redraws the docs' chart."""

import importlib
import statistics
import sys
from contextlib import closing
from pathlib import Path

from benchmarks import chart, side_by_side
from benchmarks.contenders import CONTENDERS, install_peers
from tests.rig.screen import Screen
from tests.rig.site import Site

CHART = Path(__file__).parent.parent / "docs" / "images" / "speed.svg"
PARTS = ["peers", "interfaces", "scaling", "reveal", "conversations", "history", "load"]
HEADINGS = {"load": "Figure", "scaling": "Median, ms unless named"}


def print_table(title, columns):
    """`columns` maps each heading to its cells by row."""
    rows = [[title, *columns], ["---"] * (len(columns) + 1)]
    for label in dict.fromkeys(label for cells in columns.values() for label in cells):
        rows.append([label, *(_cell(cells.get(label, "")) for cells in columns.values())])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows), end="\n\n", flush=True)


def _cell(value):
    if isinstance(value, side_by_side.Cost):
        return f"{value.ms:,.0f} / {value.calls} / {value.characters:,}"
    return value if isinstance(value, str) else f"{value:,.{int(value < 10 and value % 1 > 0)}f}"


def compare():
    install_peers()
    with closing(Screen()) as screen, closing(Site()) as site:
        costs = side_by_side.steps(CONTENDERS, site)
        ratios = side_by_side.speed_ups(costs)
        ratios["Geometric mean"] = statistics.geometric_mean(ratios.values())
        print_table(
            "ms / calls / characters",
            costs | {"Speed-up": {step: f"{ratio:.1f}x" for step, ratio in ratios.items()}},
        )
        CHART.write_text(chart.draw(costs))
        print_table(
            "Footprint", {each.name: side_by_side.footprint(each, screen, site) for each in CONTENDERS}
        )


if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    if part == "peers":
        compare()
    else:
        figures = importlib.import_module(f"benchmarks.{part}").measure()
        in_columns = isinstance(next(iter(figures.values())), dict)
        print_table(part.capitalize(), figures if in_columns else {HEADINGS.get(part, "Median, ms"): figures})
