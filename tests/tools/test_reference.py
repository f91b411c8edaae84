from pathlib import Path

from shell_bridge.tools.reference import reference


def test_the_reference_page_is_current():
    page = (Path(__file__).parents[2] / "docs" / "tools.md").read_text()
    assert reference() in page, "Run: python -m shell_bridge.tools.reference docs/tools.md"
