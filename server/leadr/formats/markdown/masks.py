"""Hides from pyromark what it does not know, behind text of the same length.

Offsets stay those of the source, and prose is always taken from the source itself.
"""

import html
import re
import unicodedata
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from leadr.document import Kind
from leadr.formats.markdown.html import TAG, TAG_NAME, element_kind
from leadr.formats.search import Finder


class Dialect(Enum):
    MARKDOWN = auto()
    MDX = auto()
    QUARTO = auto()


class Hole(NamedTuple):
    """Inline markup that was hidden. `role` names the pattern that found it."""

    start: int
    end: int
    role: str
    text: str = ""


@dataclass
class Masked:
    text: str = ""
    holes: list[Hole] = field(default_factory=list)
    # The kind and level of the blocks that were disguised as list items, by where they start.
    containers: dict[int, tuple[Kind, int]] = field(default_factory=dict)
    # Where the brackets start that only attach attributes to their text.
    spans: set[int] = field(default_factory=set)


_TEMPLATE = r"\{\{(?:[^{}]|\{[^{}]*+\})*+\}\}+|\{%[^%{]*+(?:(?:%(?!\})|\{(?!%))[^%{]*+)*+%\}"
_ATTRIBUTES = r"(?:\{(?::|[ ]?[#.][A-Za-z])|(?<=[)\]`])\{[ ]?[\w-]++=|\{-(?=\}))[^{}\n]*+\}"
_EXPRESSION = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_LINE_START = r"^(?P<indent>[ \t>]*+)"
_SHARED = (
    rf"{_LINE_START}(?:"
    r"(?P<admonition>(?:!!!|\?\?\?\+?) +[\w\"].*|===[+!]* +\".*)"
    r"|(?P<line>:::.*|///.*|\[TOC\] *$|\[\[_TOC_\]\] *$|\*\[[^\]\n]+\]:.*|-+8<-+.*"
    r"|\\(?:newpage|pagebreak|clearpage) *$"
    rf"|(?:(?:{TAG}|{_TEMPLATE}|{_ATTRIBUTES})[ \t]*+)++$)"
    r"|(?P<grid>\+[-=:+]{3,}\+ *(?:\n[ \t>]*[+|].*)++|\|.*\| *$(?:\n[^|\n]*+\|.*)*+)"
    r"|(?P<definition>\[\^[^\]\s]++\]:)"
    r"|(?P<alert>(?<=[> ])\[![\w-]+\].*)"
    r"|(?P<fence>```+(?!.*`)|~~~+))",
    r"(?P<code>`++)",
    r"(?P<comment><!--|\{/\*|\{#(?=[ -]))",
    r"(?P<display>\$\$|^\\\[(?= *$)|^\\begin\{(?:equation|align|gather|multline)\*?\})",
    r"\\\((?P<formula>(?:[^\\\n]|\\[A-Za-z{}, ]){1,200}?)\\\)",
    r"(?P<escape>\\[!-~])",
    r"(?P<space><br ?/?>|\\(?= *$))",
    r"<(?P<verbatim>code|kbd|tt|samp|var)\b[^<>]*>(?P<literal>[^<]*+)</(?P=verbatim)>",
    r"\+\+(?P<keys>\w+(?:[+-]\w+)*)\+\+(?!\w)",
    rf"(?P<tag>{TAG})",
    rf"(?P<template>{_TEMPLATE})",
    r"(?P<mark>\[\^[^\]\s\[]++\]|(?<![\w:]):[a-z][a-z\d_+-]++:(?![\w:])"
    rf"|{_ATTRIBUTES}"
    r"|(?<![\w=])==(?=\w[^=\n]*+==)|(?<=[\w.!?])==(?![\w=]))",
    rf"(?P<span>(?<![\]!])\[(?=[^\[\]]*+\]{_ATTRIBUTES}))",
    r"(?P<role>\{[a-z:]+\}(?=`))",
    r"(?P<citation>\[[^\[\]@]{0,40}(?<![\w\\])@\w[^\[\]]*+\](?![(\[:]))",
)
_OWN = {
    Dialect.MARKDOWN: (),
    Dialect.MDX: (rf"(?P<expression>{_EXPRESSION})",),
    Dialect.QUARTO: (
        r"(?P<note>\^\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])",
        r"(?<![\w/\[])@(?P<reference>\w++(?:[-:.]\w++)*+)",
    ),
}
_CLOSERS = {
    "<!--": "-->",
    "{/*": r"\*/\}",
    "{#": r"#\}",
    "$$": r"\$\$",
    "\\[": r"\\\]",
}
_ENVIRONMENT_END = r"\\end\{(?:equation|align|gather|multline)\*?\}"
_MAY_NEED_MASKS = re.compile(r"[<{$\\:@|]|\[[\^!T\[]|!!!|\?\?\?|==|\+\+|///|\^\[")
_FIRST_INLINE = re.compile(rf"(?P<tag>{TAG})|(?P<template>{_TEMPLATE})")
_NOT_ASCII = re.compile(r"[^\t\n -~]")


@cache
def _pattern(dialect: Dialect) -> re.Pattern[str]:
    # The look-ahead spares most characters the long list of alternatives.
    alternatives = "|".join(_SHARED + _OWN[dialect])
    return re.compile(rf"(?:^|(?=[`<{{$\\+\[\]:=^@]))(?:{alternatives})", re.MULTILINE)


def mask(source: str, dialect: Dialect) -> Masked:
    masked = Masked()
    parts, done, position = [], 0, 0
    finder = Finder(source)
    pattern = _pattern(dialect) if _MAY_NEED_MASKS.search(source) else None
    while pattern and (found := pattern.search(source, position)):
        start, position, disguise = _disguise(found, finder, masked)
        if disguise is not None:
            parts += [source[done:start], disguise.ljust(position - start, disguise[-1])]
            done = position
    # With one byte to a character, pyromark's byte offsets are offsets into the source.
    masked.text = _NOT_ASCII.sub(_stand_in, "".join([*parts, source[done:]]))
    return masked


def _stand_in(character: re.Match[str]) -> str:
    """An ASCII character that has the same effect on emphasis next to it."""
    return {"Z": " ", "P": ",", "S": ","}.get(unicodedata.category(character[0])[0], "x")


def _disguise(found: re.Match[str], finder: Finder, masked: Masked) -> tuple[int, int, str | None]:
    """A stretch, and how its disguise begins: the last character of that fills the rest."""
    role, source = found.lastgroup or "", found.string
    start, end = max(found.start(), found.end("indent")), found.end()
    text = found[role]
    if role in ("escape", "definition"):
        return start, end, None
    if role == "code":
        closer = finder.search(rf"(?<!`)`{{{len(text)}}}(?!`)|\n[ \t]*\n", end)
        return start, closer.end() if closer and closer[0] == text else end, None
    if role == "fence":
        closer = finder.search(rf"\n[ \t>]*{text}", end)
        return start, closer.end() if closer else len(source), None
    if role == "span":
        # Pandoc's [text]{.class} reads like a link to nowhere.
        masked.spans.add(start)
        return start, end, None
    if role in ("line", "grid", "alert"):
        if role == "alert":
            masked.containers[source.rfind(">", 0, start)] = Kind.ASIDE, 0
        elif role == "line" and _is_part_of_sentence(found):
            return _inline(found, start, masked)
        # An empty heading is a block of its own that may interrupt any paragraph.
        masked.holes.append(Hole(start, start + len(text.rstrip()), "line"))
        return start, end, "# "
    if role == "admonition":
        masked.containers[start] = Kind.ASIDE, 0
        masked.holes.append(Hole(start + 4, start + len(text.rstrip()), "line"))
        return start, end, "+   # "
    if role in ("comment", "display"):
        closer = finder.search(_CLOSERS.get(text, _ENVIRONMENT_END), end)
        if not closer:
            masked.holes.append(Hole(start, end, "mark"))
            return start, end, ","
        text, end = source[end : closer.start()], closer.end()
    elif role == "formula" and not re.search(r"[\\^_=]|^ ?\w ?$", text):
        return start, start + 2, None
    elif role == "literal":
        text = html.unescape(text)
    elif role == "tag":
        return _tag(source, start, end, masked)
    masked.holes.append(Hole(start, end, role, text))
    # Punctuation lets emphasis open and close beside it, and may stand in a link's address.
    return start, end, ","


def _is_part_of_sentence(line: re.Match[str]) -> bool:
    """Whether a line of nothing but tags is only there because a sentence was wrapped."""
    text, source = line["line"], line.string
    if name := TAG_NAME.match(text):
        is_inline = element_kind(name[2], text) is None
    else:
        is_inline = text.startswith("{{") and text[2] not in "<%#"
    before = source[max(line.start() - 4, 0) : line.start()]
    return is_inline and bool(re.search(r"[\w,] *\n\Z", before))


def _inline(line: re.Match[str], start: int, masked: Masked) -> tuple[int, int, str | None]:
    first = _FIRST_INLINE.match(line.string, start) or line
    masked.holes.append(Hole(start, first.end(), first.lastgroup or "", first[0]))
    return start, first.end(), ","


def _tag(source: str, start: int, end: int, masked: Masked) -> tuple[int, int, str]:
    """An element that opens a line and holds a block's worth of text poses as a list item."""
    tag = source[start:end]
    name = TAG_NAME.match(tag)
    kind = element_kind(name[2], tag) if name and not name[1] and tag[-2] != "/" else None
    before = source[max(start - 40, 0) : start].rpartition("\n")[2]
    if name and kind and not before.strip() and (name[2].islower() or _stands_alone(source, end)):
        masked.containers[start] = kind, int(name[2][1]) if kind is Kind.HEADING else 0
        masked.holes.append(Hole(start + 2, end, "opener", tag))
        return start, end, "+ ,"
    masked.holes.append(Hole(start, end, "tag", tag))
    return start, end, ","


def _stands_alone(source: str, position: int) -> bool:
    """Whether a component's line ends with a closing tag, rather than going on as a sentence."""
    return bool(re.match(r"[^<\n]*</[\w.]+>[ \t]*(?:\n|\Z)", source[position : position + 2000]))
