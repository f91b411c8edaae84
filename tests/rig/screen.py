"""A private X server with a window manager, and a person's mouse and keyboard on it."""

import os
import subprocess

from PIL import ImageGrab

from tests.rig.waiting import eventually

WIDTH, HEIGHT = 1440, 900


class Screen:
    def __init__(self):
        reader, writer = os.pipe()
        self._server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                str(writer),
                "-screen",
                "0",
                f"{WIDTH}x{HEIGHT}x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        with os.fdopen(reader) as announcement:
            self.display = f":{announcement.readline().strip()}"
        self.environment = os.environ | {"DISPLAY": self.display}
        self._manager = subprocess.Popen(
            ["openbox"], env=self.environment, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        )
        eventually(
            lambda: "window id" in self.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "a window manager"
        )

    def run(self, *command):
        return subprocess.run(
            [*map(str, command)], env=self.environment, capture_output=True, text=True, timeout=30
        ).stdout

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def shown_windows(self):
        return set(self.xdotool("search", "--onlyvisible", "--maxdepth", 1, "--name", "").split())

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def close(self):
        for process in (self._manager, self._server):
            process.terminate()
            process.wait()
