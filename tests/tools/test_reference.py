import re
from pathlib import Path

from shell_bridge.tools.reference import reference


def unpadded(markdown):
    """The formatter lines the tables up."""
    return re.sub(r" *(\|) *-*| +", r"\1", markdown).strip()


def test_the_reference_page_is_current():
    page = (Path(__file__).parents[2] / "docs" / "tools.md").read_text()
    assert unpadded(reference()) in unpadded(page), (
        "Run: python -m shell_bridge.tools.reference docs/tools.md"
    )
