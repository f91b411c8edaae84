"""Keeps other people's text from passing for ours."""


def one_line(text: str) -> str:
    """With line breaks and terminal controls written out as escapes."""
    return text if text.isprintable() else repr(text)[1:-1]
