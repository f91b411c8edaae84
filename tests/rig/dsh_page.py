"""DSH's page in Chromium, driven as a user would."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.rig.dsh import DEADLINE_SECONDS

NEW_SESSION = re.compile("^(new session|新建?会话)", re.IGNORECASE)

expect.set_options(timeout=DEADLINE_SECONDS * 1000)


@contextmanager
def launch_chromium():
    """While this is open, its thread has a running event loop, so `asyncio.run` fails there."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


class DshPage:
    """`options` go to Playwright's context: locale="zh-CN", color_scheme="dark", viewport, has_touch."""

    def __init__(self, browser, dsh, **options):
        self.dsh = dsh
        self.context = browser.new_context(
            **{"locale": "en-US", "viewport": {"width": 1280, "height": 800}} | options
        )
        self.context.set_default_timeout(DEADLINE_SECONDS * 1000)
        self.page = self.context.new_page()
        self.errors = []
        """What the page's scripts threw and nothing caught."""
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.conversation = self.page.locator("[data-conversation-session]").first
        self.composer = self.page.locator("[data-composer-input][contenteditable=true]").first
        self.badge = self.page.locator(".sb-badge")

    def open(self):
        self.page.goto(self.dsh.url)
        return self.wait_until_online()

    def reload(self):
        self.page.reload()
        return self.wait_until_online()

    def close(self):
        self.context.close()

    def wait_until_online(self):
        expect(self.badge).to_have_attribute("data-state", "online")
        return self

    @property
    def session(self):
        return self.conversation.get_attribute("data-conversation-session")

    def row(self, session):
        return self.page.locator(f'[data-row-key="session:{session}"]')

    def new_session(self):
        """Returns the id of a blank session, now on screen."""
        self.composer.wait_for()  # in a fresh DSH the button does nothing until there is a workspace
        # The page may be blank already, so only the id shows that DSH has switched.
        with self.page.expect_response("**/api/session/create") as created:
            self.page.get_by_role("button", name=NEW_SESSION).first.click()
        session = created.value.json()["result"]["value"]["sessionId"]
        expect(self.conversation).to_have_attribute("data-conversation-session", session)
        expect(self.page.locator("[data-chat-node-key]")).to_have_count(0)
        self.composer.wait_for()
        return session

    def open_session(self, session):
        self.row(session).click()
        expect(self.conversation).to_have_attribute("data-conversation-session", session)

    def send(self, text):
        self.composer.click()
        self.page.keyboard.insert_text(text)
        expect(self.composer).to_contain_text(text.split("\n")[0].strip())
        self.page.keyboard.press("Enter")

    def wait_for_turn(self, number=1):
        self.conversation.locator(f'[data-turn-tail="{number}"]').wait_for(state="attached")

    def run_turn(self, text, number=1):
        self.send(text)
        self.wait_for_turn(number)

    def stop_turn(self):
        self.page.get_by_role("button", name="Stop generating").click()

    def open_plugin_page(self):
        self.badge.click()
        panel = self.page.locator(".sb-page")
        panel.wait_for()
        return panel
