"""The files kept for one DSH home: each session's board, and the model last chosen for side chats."""

import hashlib
from pathlib import Path
from typing import Generic, Literal, TypeVar

import msgspec

from shell_bridge.base.errors import BridgeError
from shell_bridge.base.files import write_atomically
from shell_bridge.conversations.host import Model

T = TypeVar("T")


class Note(msgspec.Struct, frozen=True):
    id: str
    text: str


class _File(msgspec.Struct, Generic[T]):
    version: Literal[1]
    content: T


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._root = folder
        self.dsh_home: str | None = None

    def read_board(self, session: str) -> list[Note]:
        return _read(self._board_file(session), _File[list[Note]]) or []

    def write_board(self, session: str, notes: list[Note]) -> None:
        _write(self._board_file(session), notes)

    def read_model(self) -> Model | None:
        try:
            return _read(self._folder / "model.json", _File[Model])
        except BridgeError:  # only a preference, which the next choice replaces
            return None

    def write_model(self, model: Model) -> None:
        _write(self._folder / "model.json", model)

    @property
    def _folder(self) -> Path:
        if self.dsh_home is None:
            raise BridgeError("not_ready", "DSH has not yet said where its home is. Try again.")
        return self._root / _file_name(self.dsh_home)

    def _board_file(self, session: str) -> Path:
        return self._folder / "boards" / f"{_file_name(session)}.json"


def _file_name(untrusted: str) -> str:
    return hashlib.sha256(untrusted.encode()).hexdigest()[:32]


def _read(path: Path, shape: type[_File[T]]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape).content
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise BridgeError("unreadable", f"{path} cannot be read, and is left as it is: {error}") from error


def _write(path: Path, content: object) -> None:
    """Empty content removes the file, and any draft of it that a kill left behind."""
    try:
        if content:
            write_atomically(path, msgspec.json.encode(_File(1, content)))
        else:
            for each in (path, *path.parent.glob(f".{path.name}.*")):
                each.unlink(missing_ok=True)
    except OSError as error:
        raise BridgeError("unwritable", f"{path} cannot be written: {error.strerror}.") from error
