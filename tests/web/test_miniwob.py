"""MiniWoB++, judged by each page's own reward. MINIWOB_SEEDS=10 plays ten episodes of each task."""

import os
from contextlib import closing
from importlib.metadata import distribution

import pytest

from tests.rig.site import Site
from tests.web.folders import serve_folder
from tests.web.solvers import SOLVERS
from tests.web.visitor import Visitor

PAGES = distribution("miniwob").locate_file("miniwob/html")
SEEDS = range(int(os.environ.get("MINIWOB_SEEDS", "1")))
# The airlines' answer keys contradict themselves (San Francisco is once SAN, New York is often JFK),
# so only their first episode, whose key is sound, is played.
EPISODES = [(task, seed) for task in SOLVERS for seed in ([0] if task.startswith("flight/") else SEEDS)]

# Seeds the episode, lifts its time limit, and reports its raw reward past the product.
REFEREE = """
{
  const { startEpisodeReal, endEpisode } = core;
  core.countdownTimer = () => {};
  core.startEpisodeReal = () => {
    Math.seedrandom(core.QueryString.seed);
    core.EPISODE_MAX_TIME = 3_600_000;
    startEpisodeReal();
  };
  core.endEpisode = (...outcome) => {
    const playing = core.EP_TIMER !== null;
    endEpisode(...outcome);
    const report = { episode: location.href, reward: WOB_RAW_REWARD_GLOBAL };
    if (playing) navigator.sendBeacon("/told", JSON.stringify(report));
  };
}
"""


@pytest.fixture(scope="module")
def tasks():
    with closing(Site()) as site:
        serve_folder(site, PAGES)
        site.file("/core/core.js", (PAGES / "core/core.js").read_text() + REFEREE, kind="text/javascript")
        yield site


@pytest.fixture(scope="module")
def user(open_bridge):
    """One session plays every episode, since a new one costs more than most episodes do."""
    yield Visitor(open_bridge.agent())
    open_bridge.close_agents()


@pytest.mark.parametrize(("task", "seed"), EPISODES)
def test_task_earns_the_full_reward(user, tasks, task, seed):
    episode = f"{tasks.origin}/{task}.html?seed={seed}"
    tasks.told.clear()
    user.click(user.open(episode).control("START"))
    SOLVERS[task](user, user.read())
    assert tasks.heard() == [{"episode": episode, "reward": 1}]
