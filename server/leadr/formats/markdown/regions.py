"""Cuts Markdown into regions that can each be parsed alone.

A cut falls where a blank line is followed by an unindented one, unless that is inside code, a
comment or the like. Containers that span such cuts are tracked here.
"""

import re
from collections import defaultdict
from functools import cached_property, partial

from leadr.document import Kind, Span
from leadr.formats.markdown.events import label_key, read_region
from leadr.formats.markdown.html import TAG, TAG_NAME, div_kind, element_kind
from leadr.formats.markdown.masks import Dialect
from leadr.formats.reading import CLOSER, OPENER, Region, Scan, inner_kind
from leadr.formats.search import Finder
from leadr.limits import check_nesting

_FRONT_MATTER = re.compile(
    r"\s*+(?P<all>(?:(?P<fence>---|\+\+\+)[ \t]*\n(?![ \t]*\n(?![\w-]+ ?[:=]))(?:.*\n)*?"
    r"(?:(?P=fence)|\.\.\.)|\{[ \t]*\n[ \t]*\"(?:.*\n)*?\}))[ \t]*$",
    re.MULTILINE,
)
_LABEL = re.compile(r"\[([^\[\]\n]{1,200})\]:")
_LINE = re.compile(
    r"\n(?:(?P<cut>[ \t]*+(?=\n(?:[^\s:]|::)))|(?P<indent>[ \t]*+)(?=[-+*\d`~<${:])(?:"
    r"(?P<marker>(?:[-+*]|\d{1,9}[.)]) ++)?(?P<fence>`{3,}+(?!.*`)|~{3,}+)"
    r"|(?P<div>:{3,}+)"
    r"|(?P<comment><!--|\{/\*)"
    r"|(?P<math>\$\$(?!.*\$\$))"
    r"|\{(?:%-?|\{[<%]) *(?P<template>highlight|comment|mermaid|capture|katex|math)\b"
    r"|(?P<element></?[A-Za-z])))"
)
_TAG = re.compile(TAG)
_TAGS_ALONE = re.compile(rf"(?:(?:{TAG})[ \t]*+)++(?=\n|\Z)")
_ANY_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*+)(?=[\s>])(?![^<>]{0,300}/>)")


def scan_dialect(source: str, dialect: Dialect) -> Scan:
    labels = frozenset(map(label_key, _LABEL.findall(source))) if "]:" in source else frozenset()
    scan = Scan(partial(read_region, dialect, labels), definitions=labels)
    if front_matter := _FRONT_MATTER.match(source):
        scan.front_matter = Span(*front_matter.span("all"))
    _Scanner(source, scan).run(scan.front_matter.end if scan.front_matter else 0)
    return scan


class _Scanner:
    def __init__(self, source: str, scan: Scan) -> None:
        self.source = source
        self.scan = scan
        self.finder = Finder(source)
        self.start = 0
        # Where each open container ends, if that is known, and the kind of prose inside it.
        self.containers: list[tuple[int | None, Kind]] = []

    def run(self, position: int) -> None:
        self.start = position
        # Every pattern starts at a line end, which the first line lacks. The padding shifts
        # offsets by one, so a match's start is where its line starts in the source.
        padded = "\n" + self.source
        while line := _LINE.search(padded, position):
            position = line.end()
            if line.lastgroup == "cut":
                self._cut(line.start())
            elif line["fence"]:
                position = self._fence(line)
            elif self.containers or not line["indent"] or line["comment"]:
                position = max(position, self._construct(line, line.end("indent") - 1))
        self._cut(len(self.source))

    def _cut(self, end: int) -> None:
        start, self.start = self.start, max(self.start, end)
        if not self.containers:
            if text := self.source[start:end].rstrip():
                self.scan.regions.append(Region(start, start + len(text), Kind.BODY))
            return
        kind = self.containers[-1][1]
        if kind is Kind.OPAQUE:
            self.scan.add(self.source, start, end, kind)
        elif text := self.source[start:end].rstrip():
            self.scan.regions.append(Region(start, start + len(text), kind, len(self.containers)))
        while self.containers and (self.containers[-1][0] or end + 1) <= end:
            self.containers.pop()

    def _opaque(self, start: int, end: int, level: int = 0) -> int:
        self._cut(start)
        self.scan.add(self.source, start, end, Kind.OPAQUE, level)
        self.start = end
        return end

    def _line_end(self, position: int) -> int:
        end = self.source.find("\n", position)
        return end if end >= 0 else len(self.source)

    def _fence(self, line: re.Match[str]) -> int:
        fence, indent = line["fence"], len(line["indent"].expandtabs(4)) + len(line["marker"] or "")
        closer = rf"\n[ \t]{{0,{indent + 3}}}{fence[0]}{{{len(fence)},}}[ \t]*(?=\n|\Z)"
        if indent > 1:
            # In a list item, code ends with the item at the latest.
            closer = rf"(?=\n[^\s{fence[0]}])|{closer}"
        found = re.compile(closer).search(self.source, line.end() - 1)
        end = found.end() if found else len(self.source)
        return end if indent else self._opaque(line.start(), end)

    def _construct(self, line: re.Match[str], start: int) -> int:
        """Deals with what opens a line, and says where to go on."""
        if line["div"]:
            return self._div(start, self._line_end(start))
        if line["element"]:
            return self._element(start)
        if line["comment"]:
            return self._comment(line, start)
        if line["math"]:
            closer = self.finder.search(r"\$\$|\n[ \t]*\n[ \t]*\n|\n#+ ", start + 2)
            return closer.end() if closer and closer[0] == "$$" else start
        name = line["template"]
        closer = self.finder.search(rf"\{{(?:%-? *end|\{{[<%] */ *){name}\b[^}}\n]*\}}+", start)
        return self._opaque(start, closer.end()) if closer else start

    def _comment(self, line: re.Match[str], start: int) -> int:
        closer = self.finder.search("-->" if line["comment"] == "<!--" else r"\*/\}", start + 2)
        if not closer:
            return start
        end = closer.end()
        if not line["indent"] and not self.source[end : self._line_end(end)].strip():
            text = self.source[start + len(line["comment"]) : closer.start()]
            if self.source[self.start : start].isspace() or text.lstrip(" /").startswith("leadr"):
                self._cut(start)
                self.scan.comment(text, start, end)
                self.start = end
        return end

    def _div(self, start: int, end: int) -> int:
        attributes = self.source[start:end].strip(": \t")
        self._opaque(start, end, OPENER if attributes else CLOSER)
        if not attributes:
            if self.containers and self.containers[-1][0] is None:
                self.containers.pop()
        elif self.finder.search(r"\n[ \t]*:::+[ \t]*(?=\n|\Z)", end):
            self._open(None, div_kind(attributes))
        return end

    def _element(self, start: int) -> int:
        tag, name = _TAG.match(self.source, start), TAG_NAME.match(self.source, start)
        if not tag or not name:
            return start
        kind, end = element_kind(name[2], tag[0]), self._element_ends.get(start)
        if kind is Kind.OPAQUE and end:
            return self._opaque(start, end)
        alone = _TAGS_ALONE.match(self.source, start)
        if not alone or kind in (None, Kind.HEADING):
            return tag.end()
        is_opener = bool(end and end > alone.end())
        self._opaque(start, alone.end(), CLOSER if name[1] else OPENER if is_opener else 0)
        while self.containers and (self.containers[-1][0] or alone.end() + 1) <= alone.end():
            self.containers.pop()
        if kind and is_opener:
            self._open(end, kind)
        return alone.end()

    def _open(self, end: int | None, kind: Kind) -> None:
        outer = self.containers[-1][1] if self.containers else Kind.BODY
        self.containers.append((end, inner_kind(outer, kind)))
        check_nesting(len(self.containers))

    @cached_property
    def _element_ends(self) -> dict[int, int]:
        """Where each element that is closed at all ends, by where it starts."""
        ends: dict[int, int] = {}
        opened: defaultdict[str, list[int]] = defaultdict(list)
        for tag in _ANY_TAG.finditer(self.source):
            if not tag[1]:
                opened[tag[2]].append(tag.start())
            elif opened[tag[2]]:
                ends[opened[tag[2]].pop()] = tag.end() + 1
        return ends
