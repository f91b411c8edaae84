"""HTTP sign-in. A challenge is refused at once, so that no agent waits, and the user's answer reloads."""

from PySide6.QtCore import QObject, QUrl, Slot

from shell_bridge.window.interface import Interface
from shell_bridge.window.stage import Stage

_Part = QUrl.ComponentFormattingOption


class SignIn(QObject):
    def __init__(self, stage: Stage, interface: Interface) -> None:
        super().__init__(stage)
        self._stage = stage
        self._interface = interface
        self._asking: dict[int, str] = {}
        self._answers: dict[tuple[int, str], list[str]] = {}

    @Slot(int, QUrl, str, result="QStringList")
    def credentials(self, view: int, url: QUrl, proxy: str) -> list[str]:
        """Each answer is given once, so a wrong password asks again."""
        authority = url.authority(_Part.FullyEncoded).rpartition("@")[2]
        asker = proxy or f"{url.scheme()}://{authority}"
        answer = self._answers.pop((view, asker), [])
        if not answer:
            self._asking[view] = asker
            self._interface.notify("signIn", view=view, asker=asker)
        return answer

    def answer(self, view: int, asker: str, user: str, password: str) -> None:
        if self._asking.get(view) == asker and (found := self._stage.view(view)):
            self.withdraw(view)
            self._answers[view, asker] = [user, password]
            found.reload()

    def withdraw(self, view: int) -> None:
        if self._asking.pop(view, None):
            self._interface.notify("signIn", view=view, asker=None)

    def forget(self, view: int) -> None:
        self.withdraw(view)
        self._answers = {key: answer for key, answer in self._answers.items() if key[0] != view}
