import json
import os

import pytest


def texts(dsh, session="s"):
    return [note["text"] for note in dsh.call("board.read", session=session)]


def stored(world):
    [path] = [each for each in world.home.data.rglob("*") if each.is_file()]
    return path


def test_a_board_is_kept_by_dsh_home_and_session(world, dsh):
    dsh.call("board.add", session="s", text="Mine")
    dsh.disconnect()
    again = world.connect()
    assert (texts(again), texts(again, "other"), texts(world.connect("/home/b/.dsh"))) == (["Mine"], [], [])
    assert json.loads(stored(world).read_bytes())["version"] == 1


def test_a_session_id_is_never_a_path(world, dsh):
    dsh.call("board.add", session="../../escape", text="Note")
    assert stored(world).parent.name == "boards"


@pytest.mark.parametrize("content", [b'{"version": 1, "cont', b'{"version": 2, "content": []}'])
def test_a_damaged_or_newer_file_is_left_alone(world, dsh, content):
    dsh.call("board.add", session="s", text="Note")
    stored(world).write_bytes(content)
    assert dsh.refusal("board.add", session="s", text="More") == "unreadable"
    assert stored(world).read_bytes() == content


def test_a_write_that_fails_keeps_the_board(dsh, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    dsh.call("board.add", session="s", text="Kept")
    monkeypatch.setattr(os, "fsync", disk_full)
    assert dsh.refusal("board.add", session="s", text="Lost") == "unwritable"
    assert texts(dsh) == ["Kept"]


def test_bad_changes_are_refused(world, dsh):
    for _ in range(8):
        dsh.call("board.add", session="s", text="x" * 262_144)
    assert dsh.refusal("board.add", session="s", text="x") == "board_limit"
    assert dsh.refusal("board.add", session="t", text="x" * 262_145) == "note_limit"
    assert dsh.refusal("board.add", session="t", text=" ") == "empty_note"
    assert dsh.refusal("board.remove", session="s", note="gone") == "no_note"
    world.configure("features.board", False)
    assert dsh.refusal("board.add", session="t", text="x") == "switched_off"


def test_a_session_that_replaces_another_gets_a_copy_of_its_board(dsh):
    dsh.call("board.add", session="s", text="Note")
    dsh.tell("session.succeeded", source="s", session="edited")
    assert texts(dsh, "edited") == texts(dsh) == ["Note"]
