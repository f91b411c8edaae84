"""The one exit for what the browser tools say. Text from a page leaves only inside the fence."""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

from shell_bridge.protocol.messages import Image, Result

DEFAULT_CHARS = 6000
MASK = "••••"
OPEN_FENCE, CLOSE_FENCE = "<untrusted-page>", "</untrusted-page>"
_FENCE_IMITATION = re.compile(r"<(?=\s*/?\s*untrusted)", re.IGNORECASE)
_CARD_NUMBER = re.compile(r"(?:\d[ -]?){13,19}")
_REF_IMITATION = re.compile(r"\[(e\d+)\]")
# Characters that a model reads but a person does not see. Joiners stay: scripts and emoji need them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]"
)


def masked(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        if _CARD_NUMBER.fullmatch(secret):
            text = re.sub(r"(?:[ +-]|%20)?".join(filter(str.isdigit, secret)), MASK, text)
        encoded = quote_plus(secret, safe="*").replace("~", "%7E")
        for spelling in {
            secret,
            encoded,
            quote(secret, safe="!'()*"),
            json.dumps(secret, ensure_ascii=False)[1:-1],
        }:
            text = text.replace(spelling, MASK)
    return text


def defused(text: str) -> str:
    return _REF_IMITATION.sub(r"(\1)", _UNSEEN.sub("", text))


class Reply:
    def __init__(self) -> None:
        self.error: str | None = None
        self.image: Image | None = None
        self._before: list[str] = []
        self._quoted: list[str] = []
        self._after: list[str] = []

    def say(self, text: str) -> None:
        """Our own words. Nothing from the page may be in them."""
        if text not in self._before:
            self._before.append(text)

    def say_first(self, text: str) -> None:
        self._before.insert(0, text)

    def say_last(self, text: str) -> None:
        if text not in self._after:
            self._after.append(text)

    def show(self, text: str) -> None:
        """The page as its script wrote it out, with true refs."""
        if text:
            self._quoted.append(text)

    def quote(self, text: str) -> None:
        """Any other text from the page, such as a title or a console line."""
        self.show(defused(text))

    def fail(self, code: str, message: str) -> None:
        self.error = self.error or code
        self.say(message)

    def withhold_page(self) -> None:
        self._quoted.clear()
        self._after.clear()
        self.image = None

    def result(self, secrets: Iterable[str] = ()) -> Result:
        quoted = _FENCE_IMITATION.sub("‹", _UNSEEN.sub("", masked("\n".join(self._quoted), secrets)))
        fenced = [OPEN_FENCE, quoted, CLOSE_FENCE] if quoted else []
        return Result("\n".join([*self._before, *fenced, *self._after]), self.error, self.image)
