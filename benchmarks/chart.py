"""Draws the side-by-side times as an SVG that reads on light and dark pages."""

from html import escape

COLOURS = ["#2563eb", "#9aa4b2", "#c3a56b", "#7fae9b"]
WIDTH, LABEL_WIDTH, BAR_ROOM, BAR, GAP, TOP = 760, 200, 480, 13, 14, 44


def draw(costs):
    """`costs` maps each tool to its steps' costs, ours first."""
    steps = list(next(iter(costs.values())))
    group = BAR * len(costs) + GAP
    height = TOP + group * len(steps)
    parts = [f'<rect width="{WIDTH}" height="{height}" rx="8" fill="#fff"/>']
    for column, (tool, colour) in enumerate(zip(costs, COLOURS, strict=True)):
        x = LABEL_WIDTH + column * 125
        parts.append(
            f'<rect x="{x}" y="14" width="11" height="11" fill="{colour}"/>'
            f'<text x="{x + 16}" y="24">{escape(tool)}</text>'
        )
    for row, step in enumerate(steps):
        top = TOP + row * group
        slowest = max(each[step].ms for each in costs.values())
        parts.append(
            f'<text x="{LABEL_WIDTH - 12}" y="{top + 2 * BAR + 3}" text-anchor="end">{escape(step)}</text>'
        )
        for at, (each, colour) in enumerate(zip(costs.values(), COLOURS, strict=True)):
            y, length = top + at * BAR, each[step].ms / slowest * BAR_ROOM
            parts.append(
                f'<rect x="{LABEL_WIDTH}" y="{y}" width="{length:.0f}" height="{BAR - 2}" fill="{colour}"/>'
            )
            parts.append(
                f'<text x="{LABEL_WIDTH + length + 6:.0f}" y="{y + 10}" '
                f'font-size="11">{each[step].ms:.0f} ms</text>'
            )
    frame = (
        f'viewBox="0 0 {WIDTH} {height}" font-family="system-ui, sans-serif" font-size="13" fill="#1f2933"'
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>\n' + "\n".join(parts) + "\n</svg>\n"
