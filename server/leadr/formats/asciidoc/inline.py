"""The prose of one AsciiDoc paragraph or heading."""

import html
import re
from collections.abc import Mapping
from typing import ClassVar

from leadr.document import Kind, Span
from leadr.formats.inline import URL, InlineReader
from leadr.formats.prose import label_word
from leadr.formats.reading import Reading

HEADING = re.compile(r"(={1,6}|#{1,6})[ \t]+(?=\S)")
_ROLE = r"(?:\[[\w.#% -]{1,60}\])?"
_MACROS = (
    "link|xref|mailto|image|icon|kbd|btn|menu|pass|stem|latexmath|asciimath|anchor|indexterm2?"
)
_CHARACTERS = {
    "nbsp": " ",
    "sp": " ",
    "empty": "",
    "zwsp": "",
    "blank": "",
    "plus": "+",
    "cpp": "C++",
    "amp": "&",
    "lt": "<",
    "gt": ">",
    "startsb": "[",
    "endsb": "]",
    "vbar": "|",
    "deg": "°",
    "asterisk": "*",
    "tilde": "~",
    "caret": "^",
    "backtick": "`",
    "apos": "'",
    "quot": '"',
}


def read_region(attributes: Mapping[str, str], source: str, kind: Kind, level: int) -> Reading:
    start, end = 0, len(source)
    if kind is Kind.HEADING:
        marker = HEADING.match(source)
        title = source.partition("\n")[0].rstrip()
        start, end = marker.end() if marker else 0, len(title.removesuffix(f" {'=' * level}"))
    reader = _Inline(source, attributes)
    reader.read(start, end)
    return reader.prose.reading(source, kind, level, Span(start, end))


class _Inline(InlineReader):
    signs: ClassVar = {
        '"`': '"',
        '`"': '"',
        "'`": "'",
        "`'": "'",
        "(C)": "©",
        "(R)": "®",
        "(TM)": "™",
        "--": "—",
    }
    pattern = re.compile(
        r"(?P<comment>^//(?!/).*)|(?P<prefix>^> )"
        r"|(?P<markup>^(?:ifn?def|ifeval|endif)::.*|\A\[[^\[\]\n]*\] *$| \+(?= *$)"
        r"|\[\[[\w:.-]+(?:,[^\]\n]{0,80})?\]\]|\(\(\([^()]*\)\)\))"
        r"|(?P<term>\(\([^()]++\)\))"
        r"|(?P<escape>\\(?:[*_`#+^~{\[<]|(?=https?:)))"
        r"|(?P<entity>&#?\w{1,10};)"
        r"""|(?P<sign>(?<!\w)["']`(?=\w[^`]*+`["'])|`["']"""
        r"""|\((?:C|R|TM)\)|(?<=[\w ])--(?= )|(?<=\w)--(?=\w))"""
        rf"|(?P<macro>(?:\b(?:{_MACROS}|footnote(?:ref)?|cite(?:np)?):|footnote:|\b(?:https?|irc)://"
        r"|\{[\w-]+\})[^\s\[\]]{0,500}+\[)"
        r"|(?P<attribute>\{\w[\w-]*\})"
        r"|(?P<reference><<(?=[\w#/.]))"
        rf"|(?P<quoted>{_ROLE}(?:\+\+\+|\*\*|__|``|##|\+\+|(?<![^\W_])(?<![;:}}])[*_`#+](?=\S)|[\^~](?=\w+[\^~])))"
        rf"|(?P<url>{URL})",
        re.MULTILINE,
    )

    def __init__(self, source: str, attributes: Mapping[str, str]) -> None:
        super().__init__(source)
        self.attributes = attributes

    def _on_comment(self, found: re.Match[str], end: int) -> int:
        self.prose.comment(found[0][2:], found.start(), found.start() + len(found[0].rstrip()))
        return found.end()

    def _on_escape(self, found: re.Match[str], end: int) -> int:
        self.prose.text(found[0][1:], *found.span())
        return found.end()

    def _on_term(self, found: re.Match[str], end: int) -> int:
        return self.enclose(found.start(), (found.start() + 2, found.end() - 2), found.end())

    def _on_entity(self, found: re.Match[str], end: int) -> int:
        self.prose.text(html.unescape(found[0]), *found.span())
        return found.end()

    def _on_attribute(self, found: re.Match[str], end: int) -> int:
        name = found[0][1:-1]
        if name in _CHARACTERS:
            self.prose.text(_CHARACTERS[name], *found.span())
        else:
            self.substitute(_Inline(self.attributes.get(name, name), {}), *found.span())
        return found.end()

    def _on_reference(self, found: re.Match[str], end: int) -> int | None:
        closer = self.closer(">>", found.end(), end)
        if not closer:
            return None
        target, _, title = self.source[found.end() : closer.start()].partition(",")
        if title.strip():
            inner = closer.start() - len(title.lstrip()), closer.start()
            return self.enclose(found.start(), inner, closer.end())
        words = target if " " in target else label_word(target)
        self.prose.literal(words, found.start(), closer.end())
        return closer.end()

    def _on_macro(self, found: re.Match[str], end: int) -> int | None:
        name, _, target = found[0][:-1].partition(":")
        pattern = r"(?<!\\)\]"
        closer = self.closer(pattern, found.end(), end)
        # A footnote may hold links, whose brackets come first.
        while closer and name.startswith("footnote") and self._opens_bracket(found.end(), closer):
            closer = self.closer(pattern, closer.end(), end)
        if not closer:
            return None
        text, span = self.source[found.end() : closer.start()], (found.start(), closer.end())
        if name in ("stem", "latexmath", "asciimath"):
            self.prose.formula(text, *span)
        elif name.startswith("cite"):
            self.prose.citation(text, *span)
        elif name in ("kbd", "btn", "menu", "pass"):
            words = re.sub(r"<[^<>]*>", "", text) if name == "pass" else f"{target} {text}"
            self.prose.literal(words, *span)
        elif name not in ("image", "icon", "anchor", "indexterm", "footnote", "footnoteref"):
            title = re.split(r", ?\w+=", text)[0].rstrip("^")
            if title and not re.match(r"\w+=", title):
                return self.enclose(span[0], (found.end(), found.end() + len(title)), span[1])
            self.prose.literal(found[0][:-1] if name[:4] == "http" else label_word(found[0]), *span)
        return closer.end()

    def _opens_bracket(self, start: int, closer: re.Match[str]) -> bool:
        text = self.source[start : min(closer.start(), start + 2000)]
        return closer.start() < start + 2000 and text.count("[") > text.count("]")

    def _on_quoted(self, found: re.Match[str], end: int) -> int | None:
        sign = found[0].rpartition("]")[2]
        pattern = re.escape(sign)
        if sign in "*_`#+":
            pattern = rf"(?<=\S){pattern}(?![^\W_])"
        closer = self.closer(pattern, found.end() + 1, end)
        if not closer or (sign == "++" and self.source[found.start() - 1 : found.start()] == "C"):
            return None
        if sign[0] not in "`+":
            inner = found.end(), closer.start()
            return self.enclose(found.start(), inner, closer.end(), bold=sign[0] == "*")
        code = self.source[found.end() : closer.start()]
        if code.startswith("+") and code.endswith("+"):
            code = code.strip("+") or code
        self.prose.literal(code, found.start(), closer.end())
        return closer.end()
