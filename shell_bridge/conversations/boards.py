"""Each session's pinned notes. A change is on disk before any page hears of it."""

import uuid
from typing import Annotated

from loguru import logger
from msgspec import Meta

from shell_bridge.base.errors import BridgeError
from shell_bridge.conversations import limits
from shell_bridge.conversations.host import Successor
from shell_bridge.conversations.shelf import Note, Shelf
from shell_bridge.dsh.pages import FromPage, pages_of
from shell_bridge.protocol.link import Link
from shell_bridge.protocol.messages import Name
from shell_bridge.settings.store import SettingsStore


class _OnBoard(FromPage, frozen=True):
    session: Name


class _Add(_OnBoard, frozen=True):
    text: str


class _OnNote(_OnBoard, frozen=True):
    note: Name


class _Edit(_OnNote, frozen=True):
    text: str


class _Move(_OnNote, frozen=True):
    index: Annotated[int, Meta(ge=0, le=limits.BOARD_NOTES.most)]


class Boards:
    def __init__(self, link: Link, shelf: Shelf, settings: SettingsStore) -> None:
        self._shelf = shelf
        self._settings = settings
        self._pages = pages_of(link)
        link.session_deleted.connect(self._forget)
        link.peer.handle_all(
            {
                "session.succeeded": self._hand_on,
                "board.read": self._read,
                "board.add": self._add,
                "board.edit": self._edit,
                "board.move": self._move,
                "board.remove": self._remove,
            }
        )

    def _read(self, request: _OnBoard) -> list[Note]:
        limits.check_switch(self._settings.current.features.board)
        return self._shelf.read_board(request.session)

    def _add(self, request: _Add) -> None:
        self._save(request.session, [*self._read(request), _note(uuid.uuid4().hex, request.text)])

    def _edit(self, request: _Edit) -> None:
        notes, index = self._find(request)
        notes[index] = _note(request.note, request.text)
        self._save(request.session, notes)

    def _move(self, request: _Move) -> None:
        notes, index = self._find(request)
        notes.insert(request.index, notes.pop(index))
        self._save(request.session, notes)

    def _remove(self, request: _OnNote) -> None:
        notes, index = self._find(request)
        del notes[index]
        self._save(request.session, notes)

    def _find(self, request: _OnNote) -> tuple[list[Note], int]:
        notes = self._read(request)
        for index, note in enumerate(notes):
            if note.id == request.note:
                return notes, index
        raise BridgeError("no_note", "That note has been removed, perhaps in another window.")

    def _save(self, session: str, notes: list[Note]) -> None:
        limits.BOARD_NOTES.check(len(notes))
        limits.BOARD_CHARS.check(sum(len(note.text) for note in notes))
        self._shelf.write_board(session, notes)
        self._pages.notify(None, "board.changed", {"session": session, "notes": notes})

    def _hand_on(self, successor: Successor) -> None:
        if notes := self._shelf.read_board(successor.source):
            self._save(successor.session, notes)

    def _forget(self, session: str) -> None:
        try:
            self._save(session, [])
        except BridgeError as error:
            logger.warning("a deleted session's board was not removed: {}", error.code)


def _note(identity: str, text: str) -> Note:
    if not text.strip():
        raise BridgeError("empty_note", "A note needs some text.")
    limits.NOTE_CHARS.check(len(text))
    return Note(identity, text)
