"""Past any of these the user gets an error. Nothing is cut silently."""

from typing import NamedTuple

from shell_bridge.base.errors import BridgeError

CHAT_REPLY_SECONDS = 120
CHAT_IDLE_SECONDS = 30 * 60


class Limit(NamedTuple):
    code: str
    most: int
    sentence: str

    @property
    def error(self) -> BridgeError:
        return BridgeError(self.code, self.sentence.format(f"{self.most:,}"))

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise self.error


def check_switch(switched_on: bool) -> None:
    if not switched_on:
        raise BridgeError("switched_off", "This feature is switched off on the plugin's page.")


CONTEXT_CHARS = Limit(
    "context_limit", 2_097_152, "The conversation up to here exceeds {} characters. Use /side or /btw."
)
QUESTION_CHARS = Limit("question_limit", 65_536, "A question may hold at most {} characters. Shorten it.")
REPLY_CHARS = Limit("reply_limit", 262_144, "The reply was stopped at {} characters, reasoning included.")
CHAT_QUESTIONS = Limit("questions_limit", 64, "A side chat takes at most {} questions. Start another.")
CHAT_CHARS = Limit("chat_limit", 2_097_152, "A side chat holds at most {} characters. Start another.")
OPEN_CONVERSATIONS = Limit("open_limit", 64, "At most {} side conversations can be open. Close one.")
NOTE_CHARS = Limit("note_limit", REPLY_CHARS.most, "A note may hold at most {} characters. Shorten it.")
BOARD_NOTES = Limit("notes_limit", 500, "A board takes at most {} notes. Remove one.")
BOARD_CHARS = Limit("board_limit", 2_097_152, "A board holds at most {} characters. Remove a note.")
