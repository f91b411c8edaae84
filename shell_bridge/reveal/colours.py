"""Syntax highlighting, as runs of text with a class from colours.css. Runs in the worker."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pygments.lexer import Lexer

Runs = list[tuple[str, str]]
"""One line: each run's class, or "" for none, and its text."""

_CLASSES = {
    "Comment.Preproc": "keyword",
    "Comment": "comment",
    "Keyword.Type": "type",
    "Keyword.Constant": "constant",
    "Keyword": "keyword",
    "Operator.Word": "keyword",
    "Literal.String": "string",
    "Literal.Number": "constant",
    "Name.Builtin": "constant",
    "Name.Constant": "constant",
    "Name.Attribute": "constant",
    "Name.Class": "type",
    "Name.Exception": "type",
    "Name.Function": "function",
    "Name.Decorator": "function",
    "Name.Tag": "tag",
    "Generic.Heading": "constant",
    "Generic.Subheading": "constant",
    "Generic.Inserted": "tag",
    "Generic.Deleted": "keyword",
}


def colour_excerpts(excerpts: list[tuple[str, list[str]]]) -> list[Runs]:
    """Takes file names, each with some of its lines. Returns all those lines, in order."""
    return [runs for name, lines in excerpts for runs in colour(lines, _lexer_for_file(name))]


def colour(lines: list[str], lexer: "Lexer | None") -> list[Runs]:
    if lexer is None:
        return [[("", line)] for line in lines]
    coloured: list[Runs] = [[]]
    for _, token, text in lexer.get_tokens_unprocessed("\n".join(lines) + "\n"):
        name = _class_of(token)
        for number, piece in enumerate(text.split("\n")):
            if number:
                coloured.append([])
            runs = coloured[-1]
            if runs and runs[-1][0] == name:
                runs[-1] = (name, runs[-1][1] + piece)
            elif piece:
                runs.append((name, piece))
    # A few lexers drop or invent text, and colours must never change what a line says.
    coloured += [[]] * (len(lines) - len(coloured))
    return [
        runs if "".join(text for _, text in runs) == line else [("", line)]
        for line, runs in zip(lines, coloured, strict=False)
    ]


def lexer_for_language(name: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(name)
    except ClassNotFound:
        return None


@cache
def _lexer_for_file(name: str) -> "Lexer | None":
    from pygments.lexers import find_lexer_class_for_filename

    found = find_lexer_class_for_filename(name)
    return found() if found else None


@cache
def _class_of(token: tuple[str, ...]) -> str:
    path = ".".join(token)
    return next((name for prefix, name in _CLASSES.items() if path.startswith(prefix)), "")
