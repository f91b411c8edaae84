"""What changed between two readings of a page, in time linear in their length."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

MAX_GONE_LINES = 8
MAX_GONE_CHARS = 100
LONG_LINE_CHARS = 400
CONTEXT_CHARS = 80
_REF = re.compile(r"\[e\d+\]")
_REF_AND_GAP = re.compile(r"\[e\d+\] ?")


def _common_ends(before: Sequence[str], after: Sequence[str]) -> tuple[int, int]:
    """How many items the two share at their start, and at their end."""

    def shared(one: Sequence[str], other: Sequence[str]) -> int:
        return sum(takewhile(bool, map(eq, one, other)))

    start = shared(before, after)
    return start, shared(before[start:][::-1], after[start:][::-1])


def _unmatched(lines: list[str], others: list[str]) -> set[int]:
    spare = Counter(others)
    alone = set()
    for at, line in enumerate(lines):
        spare[line] -= 1
        if spare[line] < 0:
            alone.add(at)
    return alone


def changes_between(before: list[str], after: list[str]) -> list[str]:
    """Lines that went (`- `), came (`+ `) or are in a new order (`~ `). Empty only if nothing changed."""
    start, end = _common_ends(before, after)
    before, after = before[start : len(before) - end], after[start : len(after) - end]
    went, came = _unmatched(before, after), _unmatched(after, before)
    stayed = [at for at in range(len(after)) if at not in came]
    start, end = _common_ends(
        [line for at, line in enumerate(before) if at not in went], [after[at] for at in stayed]
    )
    moved = set(stayed[start : len(stayed) - end])

    gone = [before[at] for at in sorted(went)]
    if len(gone) == len(came) == 1 and len(after[at := min(came)]) > LONG_LINE_CHARS:
        gone[0], after[at] = _differing_parts(gone[0], after[at])
    present = [f"{'+' if at in came else '~'} {after[at]}" for at in sorted(came | moved)]
    # A control that is told in its new state need not be told in its old one.
    retold = set(_REF.findall("\n".join(present)))
    gone = [line for line in gone if not (refs := _REF.findall(line)) or not retold.issuperset(refs)]
    told = [f"- {_brief(_REF_AND_GAP.sub('', line).strip())}" for line in gone[:MAX_GONE_LINES]]
    return told + [f"- and {len(gone) - len(told)} more lines"] * (len(gone) > len(told)) + present


def _differing_parts(old: str, new: str) -> tuple[str, str]:
    start, end = _common_ends(old, new)
    start, end = max(0, start - CONTEXT_CHARS), max(0, end - CONTEXT_CHARS)
    first, second = (
        "…" * (start > 0) + line[start : len(line) - end] + "…" * (end > 0) for line in (old, new)
    )
    return first, second


def _brief(line: str) -> str:
    return line if len(line) <= MAX_GONE_CHARS else line[:MAX_GONE_CHARS] + "…"
