"""A solver gets a visitor and the page as first read, and is named after its task."""

import calendar
import re

from tests.web.visitor import step

SOLVERS = {}
"""By the path of the task's page."""

_MONTHS = list(calendar.month_name)


def solver(solve):
    return solver_of(f"miniwob/{solve.__name__.replace('_', '-')}")(solve)


def solver_of(task):
    return lambda solve: SOLVERS.setdefault(task, solve)


def submit(user, page, *steps):
    return user.act(*steps, step("click", page.control("Submit")))


def pick_date(user, field, month, day):
    """In a calendar that shows one month at a time, within one year."""
    shown = user.click(field)
    [first] = shown.parts(rf"({'|'.join(_MONTHS[1:])})\s20\d\d")
    distance = int(month) - _MONTHS.index(first)
    for _ in range(abs(distance)):
        shown = user.click(shown.control(re.compile("Next" if distance > 0 else "Prev")))
    return user.click(shown.control(str(int(day))))
