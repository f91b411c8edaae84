"""The clock that grants expire by."""

import sys
import time
from collections.abc import Callable

Clock = Callable[[], float]


def seconds_including_sleep() -> float:
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows the platform only through if/else)
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        return time.monotonic()
