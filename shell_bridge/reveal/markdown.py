"""Markdown as HTML that runs nothing and fetches nothing remote. Runs in the worker."""

import re
from html import escape
from html.parser import HTMLParser
from urllib.parse import quote

from shell_bridge.reveal.colours import colour, lexer_for_language

FILE_LINK = "#open="
"""A link to a local file becomes this fragment, and the daemon opens the file when it sees it."""

_TAGS = re.compile(
    "a|b|blockquote|br|code|dd|del|details|div|dl|dt|em|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|pre|s|small|span"
    "|strong|sub|summary|sup|table|tbody|td|tfoot|th|thead|tr|u|ul"
)
_ATTRIBUTES = re.compile("align|alt|class|colspan|height|id|open|rowspan|start|title|width")
_ALIGNMENT = re.compile("text-align:(left|center|right)")
_REMOTE = re.compile(r"(https?:)?//", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\r?\n(\w[\w-]*:.*?)\n---\r?\n", re.DOTALL)
_TASK = re.compile(r"(<li>(?:\n<p>)?)\[([ xX])\] ")
_HEADING = re.compile(r"<(h[1-6])>(.*)</\1>")


def render_markdown(text: str) -> str:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"highlight": _highlight}).enable(["table", "strikethrough"])
    html = parser.render(_FRONT_MATTER.sub(r"```yaml\n\1\n```\n", text))
    html = _TASK.sub(lambda task: f"{task[1]}{'☐' if task[2] == ' ' else '☑'} ", html)
    sanitiser = _Sanitiser()
    sanitiser.feed(_HEADING.sub(_with_anchor, html))
    sanitiser.close()
    return "".join(sanitiser.output)


def _with_anchor(heading: re.Match[str]) -> str:
    """Named as on GitHub, which tables of contents assume."""
    anchor = re.sub(r"<[^>]*>|&\w+;|[^\w -]", "", heading[2]).lower().replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}</{heading[1]}>'


def _highlight(code: str, language: str, _attributes: str) -> str:
    return "\n".join(
        "".join(f'<span class="syntax-{name}">{escape(text)}</span>' for name, text in runs)
        for runs in colour(code.split("\n"), lexer_for_language(language))
    )


class _Sanitiser(HTMLParser):
    """Writes the document afresh from harmless parts: a content policy stops no refresh or preconnect."""

    def __init__(self) -> None:
        super().__init__()
        self.output: list[str] = []
        self._in_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_code = tag in self.CDATA_CONTENT_ELEMENTS
        if not _TAGS.fullmatch(tag):
            return
        given = {name: value or "" for name, value in attrs}
        kept = {name: value for name, value in given.items() if _ATTRIBUTES.fullmatch(name)}
        if alignment := _ALIGNMENT.fullmatch(given.get("style", "")):
            kept["align"] = alignment[1]
        if tag == "a" and "href" in given:
            kept |= _link(given["href"])
        if tag == "img" and not _REMOTE.match(source := given.get("src", "")):
            kept["src"] = source
        written = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
        self.output.append(f"<{tag}{written}>")

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        if _TAGS.fullmatch(tag) and tag != "br":
            self.output.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if not self._in_code:
            self.output.append(escape(data))


def _link(address: str) -> dict[str, str]:
    if address.startswith("#") and not address.startswith(FILE_LINK):
        return {"href": address}
    if _REMOTE.match(address):
        return {"href": address, "target": "_blank", "rel": "noreferrer"}
    return {} if ":" in address else {"href": FILE_LINK + quote(address.partition("#")[0], safe="/%")}
