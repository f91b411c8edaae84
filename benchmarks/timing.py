"""Medians, after one run that is not counted."""

import statistics
import time

RUNS = 7
THINKING_SECONDS = 0.25
"""Between an agent's calls, its model is at work."""


def median_ms(work):
    samples = []
    for run in range(RUNS + 1):
        time.sleep(THINKING_SECONDS)
        began = time.perf_counter()
        work(run)
        samples.append((time.perf_counter() - began) * 1000)
    return statistics.median(samples[1:])
