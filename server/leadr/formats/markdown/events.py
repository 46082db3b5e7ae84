"""Turns pyromark's events for one region into blocks."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import pyromark

from leadr.document import Comment, Kind, Span
from leadr.formats.inline import add_text
from leadr.formats.markdown.html import TAG_NAME, VOID
from leadr.formats.markdown.masks import Dialect, Hole, mask
from leadr.formats.prose import Prose
from leadr.formats.reading import Block, Reading, inner_kind, trimmed
from leadr.limits import check_nesting

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
    | pyromark.Options.ENABLE_WIKILINKS
)
_CONTAINERS = {
    "List": Kind.BODY,
    "DefinitionList": Kind.BODY,
    "Item": Kind.ITEM,
    "DefinitionListTitle": Kind.ITEM,
    "DefinitionListDefinition": Kind.ITEM,
    "BlockQuote": Kind.QUOTE,
    "FootnoteDefinition": Kind.ASIDE,
}
_WRAPPERS = ("List", "DefinitionList", "Paragraph")
_UNREAD = ("CodeBlock", "Table", "HtmlBlock", "Image")
_MODULE_CODE = re.compile(
    r"\s*(?:import [\w{*'\"]|export (?:const|default|function|let|var|async|\{))"
)
_LINE_PREFIX = re.compile(r"[ \t>]+")
_CAPTIONED = re.compile(r"!\[[^\]]*+\]\([^)]*+\)\s*+([*_])[^*_]++\1")
_NEW_LINE = re.compile(r" *+\n[ \t>]*+[A-Z]")
_IMPORT = re.compile(r"\s*import .* from ['\"]")
_SHORTCODE_WORD = re.compile(r"\{\{[<%] *(?:param|var|meta|kbd|ref|relref)\b")


def label_key(label: str) -> str:
    return " ".join(label.casefold().split())


def read_region(
    dialect: Dialect, labels: frozenset[str], source: str, kind: Kind, depth: int
) -> Reading:
    """`depth` counts the elements and fenced divs around the region."""
    if (_MODULE_CODE if dialect is Dialect.MDX else _IMPORT).match(source):
        return Reading([Block(Kind.OPAQUE, len(source) - len(source.lstrip()), len(source))])
    if depth or dialect is Dialect.MDX:
        source = _dedented(source)
    return _Reader(source, dialect, labels, kind).read()


def _dedented(source: str) -> str:
    """Moves the indentation that all lines share to the end of the line before: offsets stay."""
    shared = min(map(len, re.findall(r"^[ \t]*(?=\S)", source, re.MULTILINE)), default=0)
    if not shared:
        return source
    source = re.sub(rf"\A[ \t]{{{shared}}}", "\n" * shared, source)
    return re.sub(rf"\n([ \t]{{{shared}}})", r"\1\n", source)


class _Reader:
    def __init__(self, source: str, dialect: Dialect, labels: frozenset[str], kind: Kind) -> None:
        self.source = source
        self.labels = labels
        self.masked = mask(source, dialect)
        self.holes = self.masked.holes
        self.blocks: list[Block] = []
        self.comments: list[Comment] = []
        self.containers = [(kind, 0)]
        self.prose = Prose()
        # What the block being read covers so far, its markers aside.
        self.inner: Span | None = None
        self.open_tags: dict[str, Hole] = {}

    def read(self) -> Reading:
        unread = depth = 0
        for name, value, start, end in self._events():
            if name == "Start":
                depth += value not in _WRAPPERS
                check_nesting(depth)
                if not unread:
                    self._start(value, start, end)
                unread += value in _UNREAD
            elif name == "End":
                depth -= value not in _WRAPPERS
                if not unread:
                    self._end(value, start, end)
                unread -= value in _UNREAD
            elif not unread:
                self._leaf(name, value, start, end)
        return Reading(self.blocks, self.comments)

    def _events(self) -> Iterator[tuple[str, Any, int, int]]:
        events: Any = pyromark.events_with_range(
            self.masked.text, options=_OPTIONS, broken_link_callback=self._resolve
        )
        for event, place in events:
            name, value = (event, None) if type(event) is str else event.popitem()
            if type(value) is dict:
                value = next(iter(value))
            # After an unfinished "[!", a range may end past the text.
            yield name, value, place["start"], min(place["end"], len(self.source))

    def _resolve(self, link: Any) -> tuple[str, str] | None:
        """A label may be defined in another region, or even in another file."""
        start, end = link["span"]["start"], link["span"]["end"]
        is_index = self.source[start - 1 : start].isalnum()
        if start in self.masked.spans or (link["link_type"] != "Shortcut" and not is_index):
            return "", ""
        label = self.source[start:end].rpartition("[")[2].rstrip("]")
        return ("", "") if label_key(label) in self.labels else None

    def _start(self, tag: str, start: int, end: int) -> None:
        if tag in _CONTAINERS:
            self._finish()
            kind, level = _CONTAINERS[tag], 0
            if self.masked.containers and tag in ("Item", "BlockQuote"):
                marker = end - len(self.masked.text[start:end].lstrip())
                kind, level = self.masked.containers.get(marker, (kind, level))
            self.containers.append((inner_kind(self.containers[-1][0], kind), level))
        elif tag in ("Paragraph", "Heading"):
            self._finish()
        elif tag in _UNREAD and tag != "Image":
            self._opaque(start, end)
        else:
            self._cover(start, end)
            self.prose.pair(start, end, bold=tag == "Strong")

    def _end(self, tag: str, start: int, end: int) -> None:
        if tag == "Heading":
            text = self.source[start:end].strip()
            hashes = len(text) - len(text.lstrip("#"))
            if self.inner is None:
                line = bisect_left(self.holes, (start,))
                is_line = line < len(self.holes) and self.holes[line].start == start
                self._opaque(start, self.holes[line].end if is_line else end)
            else:
                level = hashes if self.inner.start > start and hashes else 2 - text.endswith("=")
                self._finish(trimmed(self.source, start, end), level)
        elif tag == "Strong":
            if self.inner == (start, end) and _NEW_LINE.match(self.source, end):
                self.prose.end_run_in()
        elif tag == "Paragraph" or tag in _CONTAINERS:
            self._finish()
            if tag in _CONTAINERS:
                self.containers.pop()

    def _leaf(self, name: str, value: str, start: int, end: int) -> None:
        if name == "Rule":
            self._opaque(start, end)
        elif name in ("SoftBreak", "HardBreak"):
            prefix = _LINE_PREFIX.match(self.source, end)
            self.prose.text(" ", start, prefix.end() if prefix else end)
        elif name == "Text":
            self._text(value, start, end)
        elif name != "TaskListMarker":
            self._cover(start, end)
            if name == "Code":
                code = self.source[start:end].strip("`")
                self.prose.literal(re.sub(r"\n[ \t>]*", " ", code), start, end)
            elif name in ("InlineMath", "DisplayMath"):
                self.prose.formula(self.source[start:end].strip("$"), start, end)

    def _text(self, value: str, start: int, end: int) -> None:
        escaped = start > 0 and self.masked.text[start - 1] == "\\"
        self._cover(start - escaped, end)
        if len(value) != end - start:
            self.prose.text(html.unescape(self.source[start:end]), start, end)
            return
        index = bisect_left(self.holes, (start,))
        while index < len(self.holes) and (hole := self.holes[index]).start < end:
            add_text(self.prose, self.source, start, hole.start)
            self._hole(hole)
            start, index = hole.end, index + 1
        add_text(self.prose, self.source, start, end)

    def _hole(self, hole: Hole) -> None:
        start, end, role, text = hole
        if role == "comment":
            self.prose.comment(text, start, end)
        elif role == "display":
            self.prose.equation(text, start, end)
        elif role == "formula":
            self.prose.formula(text, start, end)
        elif role in ("literal", "keys", "reference"):
            self.prose.literal(text, start, end)
        elif role == "citation":
            self.prose.citation(text.partition("@")[2], start, end, self.source[end : end + 3])
        elif role == "space":
            self.prose.text(" ", start, end)
        elif role in ("template", "expression"):
            self._template(hole)
        elif role == "opener":
            self._cover(start - 2, end)
            self._tag(hole._replace(start=start - 2))
        elif role == "tag":
            self._tag(hole)

    def _template(self, hole: Hole) -> None:
        """A variable stands for a word, and anything else for nothing."""
        start, end, _, text = hole
        if _SHORTCODE_WORD.match(text) or not text.startswith(("{%", "{{<", "{{%", "{{#")):
            names = re.findall(r"[^\W_]+", text.partition("|")[0])
            if names:
                self.prose.literal(names[-1], start, end)
            else:
                self.prose.text(" ", start, end)
        else:
            self.prose.pin(start, end)

    def _tag(self, hole: Hole) -> None:
        tag = TAG_NAME.match(hole.text)
        if not tag or tag[2] in VOID or hole.text.endswith("/>"):
            return
        opener = self.open_tags.pop(tag[2], None)
        if tag[1] and opener:
            self.prose.pair(opener.start, hole.end, bold=tag[2] in ("b", "strong"))
        elif tag[1]:
            self.prose.pin(hole.start, hole.end)
        else:
            self.open_tags[tag[2]] = hole

    def _cover(self, start: int, end: int) -> None:
        if self.inner:
            start, end = min(start, self.inner.start), max(end, self.inner.end)
        self.inner = Span(start, end)

    def _opaque(self, start: int, end: int) -> None:
        self._finish()
        self._add(Block(Kind.OPAQUE, *trimmed(self.source, start, end)))

    def _finish(self, heading: Span | None = None, level: int = 0) -> None:
        if self.inner is None:
            return
        kind, own_level = self.containers[-1]
        # A heading inside a quotation, a note or an item does not start a section.
        if heading and kind is Kind.BODY:
            kind, own_level = Kind.HEADING, level
        for hole in self.open_tags.values():
            self.prose.pin(hole.start, hole.end)
        inner = trimmed(self.source, *self.inner)
        if kind is Kind.OPAQUE or (not heading and _CAPTIONED.fullmatch(self.source, *inner)):
            self._add(Block(Kind.OPAQUE, *inner))
        else:
            self._add(self.prose.block(self.source, kind, heading or inner, own_level, inner))
        self.comments += self.prose.comments
        self.prose, self.inner, self.open_tags = Prose(), None, {}

    def _add(self, block: Block | None) -> None:
        if block and (self.blocks[-1].end if self.blocks else 0) <= block.start < block.end:
            self.blocks.append(block)
