"""Tests wait for conditions, never for fixed times."""

import time

PATIENCE_SECONDS = 45


def eventually(condition, what="", seconds=PATIENCE_SECONDS):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"never happened: {what or condition}"
        time.sleep(0.02)
    return value
