"""The person at the window, with a real mouse and keyboard and nothing to go by but the screen.

A negative coordinate counts from the window's right or bottom edge.
"""

import re
import subprocess
from contextlib import contextmanager

from PIL import Image

from tests.rig.waiting import eventually

PAGE_TOP = 86
# The main button takes its colour only once it is armed.
ARMED = {(0x33, 0x58, 0xE0): "consent", (0x13, 0x7A, 0x4B): "handoff", (0x96, 0x59, 0x0A): "loosening"}
MAIN_BUTTON, LEFT_BUTTON, RIGHT_BUTTON = (24, -103), (24, -63), (-24, -63)
ANSWERS = {"allow": (MAIN_BUTTON, "alt+1"), "always": (LEFT_BUTTON, "alt+2"), "deny": (RIGHT_BUTTON, "alt+3")}
# Inside the first grant's Revoke button, and on the bare footer above it.
REVOKE_BUTTON, FOOTER = (15, -16), (3, -16)


class User:
    """`User(screen)` expects one sidebar window on that screen at a time."""

    def __init__(self, screen):
        self.screen = screen

    def windows(self, title="Shell Bridge"):
        return self.screen.xdotool("search", "--onlyvisible", "--name", title).split()

    @property
    def window(self):
        return eventually(self.windows, "the window to show")[-1]

    @property
    def place(self):
        return eventually(lambda: self.place_of(self.window), "the window's place")

    def place_of(self, window):
        """Left, top, width and height."""
        info = self.screen.run("xwininfo", "-id", window)
        return tuple(map(int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", info)))

    @property
    def clipboard(self):
        return self.screen.run("xclip", "-out", "-selection", "clipboard")

    def copy(self, text, selection="clipboard"):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(
            ["xclip", "-selection", selection], input=text.encode(), env=self.screen.environment, **quiet
        )

    @property
    def has_focus(self):
        return self.screen.xdotool("getwindowfocus").strip() in self.windows()

    def look(self) -> Image.Image:
        left, top, width, height = self.place
        return self.screen.screenshot().crop((left, top, left + width, top + height)).convert("RGB")

    def sees(self, colour):
        """How many pixels of the window have this colour."""
        picture = self.look()
        return next((count for count, each in picture.getcolors(1 << 24) if each == colour), 0)

    def point_at(self, x, y):
        left, top, width, height = self.place
        self.screen.xdotool("mousemove", left + x % width, top + y % height)

    def click(self, x, y, button=1):
        self.point_at(x, y)
        self.screen.xdotool("click", button)

    def click_page(self, x, y, button=1):
        self.click(x, PAGE_TOP + y, button)

    def focus(self):
        if not self.has_focus:
            self.screen.xdotool("windowactivate", self.window)
            eventually(lambda: self.has_focus, "the window to have the focus")

    def press(self, *keys):
        self.screen.xdotool("key", *keys)

    def type(self, text):
        self.screen.xdotool("type", "--", text.replace("\n", "\r"))

    def question(self):
        """The kind of question that is ready for an answer, if any."""
        return ARMED.get(self.look().getpixel(MAIN_BUTTON))

    def wait_for_question(self, kind="consent"):
        eventually(lambda: self.question() == kind, f"an armed {kind} question")

    def answer(self, choice, *, by_keys=False, kind="consent"):
        """`choice` is allow, always or deny."""
        button, keys = ANSWERS[choice]
        self.wait_for_question(kind)
        before = self._wording()
        if by_keys:
            self.focus()
            self.press(keys)
        else:
            self.click(*button)
        eventually(lambda: self.question() != kind or self._wording() != before, "the question to go")

    def done(self, **how):
        self.answer("allow", kind="handoff", **how)

    def decline(self, **how):
        self.answer("deny", kind="handoff", **how)

    def confirm_loosening(self):
        self.answer("always", kind="loosening")

    def refuse_loosening(self):
        self.answer("allow", kind="loosening")

    def sees_grant(self):
        picture = self.look()
        return picture.getpixel((20, -24)) != picture.getpixel(FOOTER) == picture.getpixel((20, -31))

    def sees_acting(self):
        picture = self.look()
        return picture.getpixel((2, PAGE_TOP - 2)) != picture.getpixel((2, PAGE_TOP - 20))

    def revoke(self):
        """The oldest grant."""
        eventually(self.sees_grant, "a grant in the footer")
        self.click(*REVOKE_BUTTON)

    def wait_for_interface(self):
        def drawn():
            picture = self.look()
            return picture.getpixel((3, -34)) != picture.getpixel(FOOTER) == picture.getpixel((3, 2))

        eventually(drawn, "the interface to be drawn")

    def go_to(self, address, *, new_tab=False, enter=True):
        self.wait_for_interface()
        self.focus()
        self.press("ctrl+t" if new_tab else "ctrl+l")
        # The outline of the focused address field.
        eventually(
            lambda: self.look().getpixel((200, 50)) != self.look().getpixel((200, 54)), "the address field"
        )
        self.type(address + "\n" * enter)

    @contextmanager
    def opening_popup(self):
        """Waits at its end for a new menu or list, and fills the set that it gave with their ids."""
        before, opened = self.screen.shown_windows(), set()
        yield opened
        opened |= eventually(lambda: self.screen.shown_windows() - before, "a menu or list")

    def give_tab(self, position=1):
        """Gives the front tab, which is the user's, to the session at this position in the list."""
        with self.opening_popup():
            self.click(-50, 65)
        self.press(*["Down"] * position, "Return")

    def take_tab_back(self):
        self.click(-20, 65)

    def move(self, left, top, width, height):
        self.screen.xdotool("windowsize", self.window, width, height, "windowmove", self.window, left, top)
        eventually(lambda: self.place[2:] == (width, height) and abs(self.place[0] - left) < 9, "the move")

    def minimise(self):
        self.screen.xdotool("windowminimize", self.window)
        eventually(lambda: not self.windows(), "the window to be minimised")

    def close_window(self):
        self.click(0, 0)  # brings it forward
        left, top, width, _ = self.place
        self.screen.xdotool("mousemove", left + width - 10, top - 10, "click", 1)
        eventually(lambda: not self.windows(), "the window to close")

    def _wording(self):
        picture = self.look()
        return picture.crop((0, picture.height - 240, picture.width, picture.height - 125)).tobytes()
