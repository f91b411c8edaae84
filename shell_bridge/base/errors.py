"""The one error that crosses process boundaries."""


class BridgeError(Exception):
    """An expected failure, whose message names the cause and what to try.

    `code` is stable, and safe to log. The message may quote a page or the user, and is not.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
