"""The side panel and the selection bar, as a user works them."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.rig.waiting import eventually

_FIND_TEXT = """(row, text) => {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(text));
  const node = walker.currentNode, start = node.data.indexOf(text), range = new Range();
  range.setStart(node, start);
  range.setEnd(node, start + text.length);
  return range;
}"""


class Side:
    def __init__(self, ui):
        self.ui, self.page = ui, ui.page
        self.panel = self.page.locator(".sb-side")
        self.thread = self.panel.locator(".sb-thread")
        self.input = self.panel.locator(".sb-composer textarea")
        self.questions = self.panel.locator(".sb-question")
        self.answers = self.panel.locator(".sb-answer")
        self.alert = self.panel.get_by_role("alert")
        self.items = self.panel.locator(".sb-item")
        self.notes = self.panel.locator(".sb-notes > li")
        self.bar = self.page.locator(".sb-selection")
        self.preview = self.page.locator(".sb-preview")
        self.chips = ui.composer.locator('[data-composer-chip="shell-bridge"]')

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def range_of(self, text):
        row = self.ui.conversation.locator("[data-chat-node-key]", has_text=text).last
        row.scroll_into_view_if_needed()
        return row.evaluate_handle(_FIND_TEXT, text)

    def select(self, text, through=None):
        """Drags the mouse over `text`, or from it to the end of `through`."""
        measure = "range => range.getBoundingClientRect().toJSON()"
        first, last = (self.range_of(each).evaluate(measure) for each in (text, through or text))
        self.page.evaluate("getSelection().removeAllRanges()")
        self.page.mouse.move(first["left"] + 1, first["top"] + first["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(last["right"] - 1, last["top"] + last["height"] / 2, steps=2)
        self.page.mouse.up()

    def offer_on(self, text):
        def offered():
            # The transcript may still be moving, as it does while the sidebar slides.
            self.select(text)
            return self.page.evaluate("getSelection().toString()") == text

        eventually(offered, f"{text!r} to be selected")

    def act_on(self, text, action):
        self.offer_on(text)
        self.bar.get_by_role("button", name=action, exact=True).click()

    def command(self, line):
        self.ui.composer.click()
        self.page.keyboard.insert_text(line)
        expect(self.ui.composer).to_contain_text(line.split()[0].strip("/"))
        self.page.keyboard.press("Enter")

    def clear_main_draft(self):
        """By keys, since Playwright's `clear` can delete before the editor has seen its selection."""
        self.ui.composer.press("ControlOrMeta+a")
        self.page.keyboard.press("Backspace")
        expect(self.ui.composer).to_have_text("")

    def send(self, text):
        expect(self.thread).to_have_attribute("data-status", "idle")
        self.input.fill(text)
        self.input.press("Enter")

    def wait_for_answer(self, text):
        expect(self.answers.last).to_contain_text(text)
        expect(self.thread).to_have_attribute("data-status", "idle")

    def open_section(self, name):
        if not self.panel.is_visible():
            self.command("/side list")
        self.panel.get_by_role("navigation").get_by_role("button", name=name).click()


def files_holding(dsh, text):
    """In either home, by name or content. DSH compresses a log, so only its folder's name shows."""

    def holds(path):
        try:
            return text in path.name or (path.is_file() and text.encode() in path.read_bytes())
        except FileNotFoundError:
            return False

    folders = (dsh.dsh_home / "sessions", dsh.dsh_home / "storages", dsh.bridge_home.data)
    return [
        Path(top, name)
        for folder in folders
        for top, inner, files in os.walk(folder)
        for name in inner + files
        if holds(Path(top, name))
    ]


def log_length(dsh, session):
    """The number of the last event in a session's log."""
    return dsh.api.call("session/projections", sessionId=session)["asOfSeq"]
