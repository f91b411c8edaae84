"""The outcome of one of the doctor's checks."""

from typing import Literal, NamedTuple

from shell_bridge.base.text import one_line


class Finding(NamedTuple):
    subject: str
    verdict: Literal["ok", "note", "FAIL"]
    """A note is about something that Shell Bridge can work without."""
    detail: str
    remedy: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:<6}{self.subject:<11}{one_line(self.detail)}"
        return f"{line}\n{'':<17}→ {self.remedy}" if self.remedy else line
