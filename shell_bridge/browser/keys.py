"""Key presses as the DevTools protocol wants them, on a US layout."""

import string
from typing import NamedTuple

from shell_bridge.base.errors import BridgeError
from shell_bridge.desk.devtools import Json

MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}


class Key(NamedTuple):
    key: str
    code: str = ""
    number: int = 0
    """The Windows virtual key code, which pages see as `keyCode`."""
    text: str = ""
    shifted: bool = False


_NAMED_NUMBERS = {
    "Backspace": 8, "Tab": 9, "Shift": 16, "Control": 17, "Alt": 18, "Escape": 27, "PageUp": 33,
    "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
    "Insert": 45, "Delete": 46, "Meta": 91, **{f"F{number}": 111 + number for number in range(1, 13)},
}  # fmt: skip
_PAIRS = [
    *((letter.lower(), letter, f"Key{letter}", ord(letter)) for letter in string.ascii_uppercase),
    *((digit, ")!@#$%^&*("[int(digit)], f"Digit{digit}", ord(digit)) for digit in string.digits),
    (";", ":", "Semicolon", 186), ("=", "+", "Equal", 187), (",", "<", "Comma", 188),
    ("-", "_", "Minus", 189), (".", ">", "Period", 190), ("/", "?", "Slash", 191),
    ("`", "~", "Backquote", 192), ("[", "{", "BracketLeft", 219), ("\\", "|", "Backslash", 220),
    ("]", "}", "BracketRight", 221), ("'", '"', "Quote", 222),
]  # fmt: skip
_UPPER = {plain: upper for plain, upper, *_ in _PAIRS}
_CHARACTERS = {
    " ": Key(" ", "Space", 32, " "),
    "\n": Key("Enter", "Enter", 13, "\r"),
    **{plain: Key(plain, code, number, plain) for plain, _, code, number in _PAIRS},
    **{upper: Key(upper, code, number, upper, shifted=True) for _, upper, code, number in _PAIRS},
}
_NAMED = {
    name.lower(): Key(name, name + "Left" * (name in MODIFIER_BITS), number)
    for name, number in _NAMED_NUMBERS.items()
} | {"enter": _CHARACTERS["\n"], "space": _CHARACTERS[" "]}
_ALIASES = {
    "ctrl": "control", "controlormeta": "control", "cmd": "meta", "command": "meta", "option": "alt",
    "esc": "escape", "return": "enter", "del": "delete", "spacebar": "space",
    **{way: f"arrow{way}" for way in ("left", "up", "right", "down")},
}  # fmt: skip
# On macOS the window, not the page, turns chords into editing commands.
_COMMANDS = {
    "KeyA": "selectAll",
    "KeyZ": "undo",
    "KeyY": "redo",
    "Home": "moveToBeginningOfDocument",
    "End": "moveToEndOfDocument",
}


def _key_named(name: str) -> Key:
    if len(name) == 1:
        return _CHARACTERS.get(name) or Key(name, text=name)
    if key := _NAMED.get(_ALIASES.get(name.lower(), name.lower())):
        return key
    raise BridgeError(
        "bad_key", f"{name[:40]!r} is no key. Use one character, or a name such as Enter, Escape or F2."
    )


def _event(kind: str, key: Key, modifiers: int) -> Json:
    return {
        "type": kind,
        "key": key.key,
        "code": key.code,
        "windowsVirtualKeyCode": key.number,
        "modifiers": modifiers,
    }


def _stroke(key: Key, modifiers: int = 0) -> list[Json]:
    modifiers |= MODIFIER_BITS["Shift"] * key.shifted
    down = _event("rawKeyDown", key, modifiers)
    if key.text and not modifiers & ~MODIFIER_BITS["Shift"]:
        down |= {"type": "keyDown", "text": key.text}
    elif modifiers in (MODIFIER_BITS["Control"], MODIFIER_BITS["Meta"]) and key.code in _COMMANDS:
        down["commands"] = [_COMMANDS[key.code]]
    return [down, _event("keyUp", key, modifiers)]


def typing_events(text: str) -> list[Json]:
    return [event for character in text for event in _stroke(_key_named(character))]


def chord_events(chord: str) -> list[Json]:
    """For a chord such as `Control+Shift+k` or `Control++`."""
    prefix, _, last = chord[:-1].rpartition("+")
    held = [_key_named(name.strip()) for name in prefix.split("+")] if prefix else []
    names = {key.key for key in held}
    if not names <= MODIFIER_BITS.keys():
        raise BridgeError("bad_key", f"Only {', '.join(MODIFIER_BITS)} can be held in a chord.")
    last = (last + chord[-1:]).strip() or chord[-1:]
    if held and len(last) == 1:  # Control+A means the A key, and only Shift makes it a capital
        last = _UPPER.get(last, last) if "Shift" in names else last.lower()
    key = _key_named(last)
    if (names & {"Control", "Meta"} and key.code in ("KeyC", "KeyV", "KeyX", "Insert")) or (
        "Shift" in names and key.code in ("Insert", "Delete")
    ):
        raise BridgeError(
            "clipboard", "Agents cannot use the user's clipboard. Read the text, and enter it with fill."
        )
    downs, ups, modifiers = [], [], 0
    for modifier in held:
        ups.append(_event("keyUp", modifier, modifiers))
        modifiers |= MODIFIER_BITS[modifier.key]
        downs.append(_event("rawKeyDown", modifier, modifiers))
    return [*downs, *_stroke(key, modifiers), *reversed(ups)]
