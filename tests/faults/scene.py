"""A bridge that a test is about to harm, and ways to see what the harm left behind."""

from contextlib import suppress

import psutil

from tests.rig.waiting import eventually

ALLOW = 'browserPolicy = "allow"'
# The worker's thread marks the page's renderer among the window's processes.
BUTTON = """<h1>Healthy</h1><button onclick="tell('clicked')">Pay</button>
<script>worker = new Worker("data:text/javascript,onmessage=()=>{}")</script>"""
CLICK = {"type": "click", "selector": "button"}
CLICK_WAIT_CLICK = [CLICK, {"type": "wait", "text": "Never shown", "ms": 30_000}, CLICK]
# An ordinary user, who owns the files of whoever runs the tests and is bound by their modes.
UNPRIVILEGED = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]


class Scene:
    def __init__(self, bridge, site):
        self.bridge, self.site = bridge, site
        self.agent = bridge.agent()
        self.url = site.page(BUTTON)

    def open(self):
        self.agent.navigate(self.url)
        return self

    def mid_action(self):
        """Returns the call, which has clicked once and would click again."""
        self.site.told.clear()
        call = self.agent.begin("browser_act", actions=CLICK_WAIT_CLICK)
        self.site.heard()
        return call

    def mid_prompt(self):
        """Returns the call, which would click once allowed."""
        call = self.agent.begin("browser_act", actions=[CLICK])
        eventually(lambda: self.bridge.status().prompts, "the prompt")
        return call

    def renderer(self):
        def find():
            for child in self.bridge.window_process.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    if any(psutil.Process(each.id).name() == "DedicatedWorker" for each in child.threads()):
                        return child
            return None

        return eventually(find, "the page's renderer")

    def works_again(self):
        assert "Healthy" in self.agent.navigate(self.url)
        assert "fault:" not in self.bridge.log


def family_of(process):
    return [process, *process.children(recursive=True)]


def wait_until_gone(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    eventually(lambda: not any(map(lives, processes)), "the processes to end")
