"""Uses a page as a model does: it knows what the replies show, and acts by their refs."""

import json
import re
from dataclasses import dataclass

_CONTROL = re.compile(
    r'\[(?P<ref>e\d+)\] (?P<role>[\w-]+)(?: "(?P<name>[^\n]*?)"(?=[\s.,;:!?)]|$))?'
    r"(?P<rest>(?:(?!\[e\d+\]).)*)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Control:
    ref: str
    role: str
    name: str
    rest: str
    """Its clue, value and states, and any text up to the next control or the end of the line."""

    @property
    def value(self):
        found = re.search(r'= ("(?:[^"\\]|\\.)*")', self.rest)
        return json.loads(found[1]) if found else ""


class Shown(str):
    """A reply, or part of one."""

    def controls(self, name=None, role=None, clue=""):
        """`name` is the whole name, or a compiled pattern to find in it."""
        every = [Control(**found.groupdict("")) for found in _CONTROL.finditer(self)]
        return [
            each
            for each in every
            if (name.search(each.name) if isinstance(name, re.Pattern) else name in (None, each.name))
            and role in (None, each.role)
            and clue in each.rest
        ]

    def control(self, name=None, role=None, clue=""):
        found = self.controls(name, role, clue)
        assert found, f"no control {name=} {role=} {clue=} in:\n{self}"
        return found[0]

    def after(self, pattern):
        found = re.search(pattern, self, re.MULTILINE)
        assert found, f"no {pattern!r} in:\n{self}"
        return Shown(self[found.end() :])

    def parts(self, pattern):
        found = re.search(pattern, self, re.MULTILINE)
        assert found, f"no {pattern!r} in:\n{self}"
        return found.groups()


def step(kind, control=None, **fields):
    return {"type": kind, "selector": control and control.ref, **fields}


class Visitor:
    """It prints each call and reply, which pytest shows when a test fails."""

    def __init__(self, agent):
        self._agent = agent

    def attempt(self, tool, **arguments):
        """Returns the error's code, if any, and the reply."""
        result = self._agent.call(tool, **arguments)
        print(f">>> {tool} {json.dumps(arguments, ensure_ascii=False)}\n{result.text}")
        return result.error, Shown(result.text)

    def _call(self, tool, **arguments):
        error, shown = self.attempt(tool, **arguments)
        assert error is None, shown
        return shown

    def open(self, url):
        return self._call("browser_navigate", url=url)

    def read(self, **arguments):
        return self._call("browser_read", **arguments)

    def find(self, **arguments):
        return self._call("browser_find", **arguments)

    def act(self, *steps):
        return self._call("browser_act", actions=steps)

    def click(self, *controls):
        return self.act(*(step("click", each) for each in controls))

    def fill(self, control, text):
        return self.act(step("fill", control, text=text))

    def type(self, control, text):
        return self.act(step("type", control, text=text))

    def press(self, control, *keys):
        return self.act(*(step("press", control, key=key) for key in keys))
