"""Cuts Markdown into regions that can each be parsed alone.

A cut falls where a blank line is followed by an unindented one, unless that is inside code, a
comment or the like. Containers that span such cuts are tracked here.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial

from leadr.document import Kind, Span
from leadr.formats.markdown.events import label_key, read_region
from leadr.formats.markdown.html import TAG, TAG_NAME, div_kind, element_kind
from leadr.formats.markdown.masks import Dialect
from leadr.formats.reading import CLOSER, OPENER, Reading, Region, Scan, inner_kind
from leadr.formats.search import Finder
from leadr.limits import check_nesting

_FRONT_MATTER = re.compile(
    r"\s*+(?P<all>(?:(?P<fence>---|\+\+\+)[ \t]*\n(?![ \t]*\n(?![\w-]+ ?[:=]))(?:.*\n)*?"
    r"(?:(?P=fence)|\.\.\.)|\{[ \t]*\n[ \t]*\"(?:.*\n)*?\}))[ \t]*$",
    re.MULTILINE,
)
_FRONT_MATTER_OPENER = re.compile(r"\s*+(?:---|\+\+\+|\{[ \t]*\n)")
_LABEL = re.compile(r"\[([^\[\]\n]{1,200})\]:")
_NOTES = "note|notice|tip|hint|info|important|warning|caution|danger|alert|callout|admonition|aside"
_NOTE_DIRECTIVE = re.compile(rf"\{{(?:{_NOTES}|seealso)\}}.*")
_LINE = re.compile(
    r"\n(?:(?P<cut>[ \t]*+(?=\n(?:[^\s:]|::)))|(?P<indent>[ \t]*+)(?=[-+*\d`~<${:])(?:"
    r"(?P<marker>(?:[-+*]|\d{1,9}[.)]) ++)?(?P<fence>`{3,}+(?!.*`)|~{3,}+)"
    r"|(?P<div>:{3,}+)"
    r"|(?P<comment><!--|\{/\*)"
    r"|(?P<math>\$\$(?!.*\$\$))"
    r"|\{(?:%-?|\{[<%]) *(?P<template>highlight|comment|mermaid|capture|katex|math)\b"
    rf"|\{{(?:%-?|\{{[<%]) *(?P<note>(?:/ *|end)?(?:{_NOTES}|details|tabs?))"
    r"\b[^}\n]*\}+(?= *\n| *\Z)"
    r"|(?P<element></?[A-Za-z])))"
)
_TAG = re.compile(TAG)
_COMPONENT = re.compile(r"<[A-Z][\w.]*\s")
_LONGEST_TAG = 5000
_TAGS_ALONE = re.compile(rf"(?:(?:{TAG})[ \t]*+)++(?=\n|\Z)")
_ANY_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*+)(?=[\s>])(?!(?:[^<>\n]|\n(?![ \t]*\n)){0,300}/>)")


def scan_dialect(source: str, dialect: Dialect) -> Scan:
    labels = _labels(source)
    read = partial(read_region, dialect, labels)
    scan = Scan(read, definitions=labels, rescan=partial(_rescan, read))
    scanner = _Scanner(source, scan)
    if front_matter := _FRONT_MATTER.match(source):
        scan.front_matter = Span(*front_matter.span("all"))
    elif _FRONT_MATTER_OPENER.match(source):
        scanner.look(None)
    else:
        scan.restarts.append(0)
    scanner.run(scan.front_matter.end if scan.front_matter else 0)
    return scan


def _rescan(read: Callable[[str, Kind, int], Reading], old: str, new: str) -> Scan | None:
    if _FRONT_MATTER_OPENER.match(new):
        return None
    scanner = _Scanner(new, Scan(read))
    scanner.run(0)
    is_closed = scanner.horizon <= len(new) and not scanner.containers
    return scanner.scan if is_closed and _labels(old) == _labels(new) else None


def _labels(source: str) -> frozenset[str]:
    return frozenset(map(label_key, _LABEL.findall(source))) if "]:" in source else frozenset()


class _Scanner:
    def __init__(self, source: str, scan: Scan) -> None:
        self.source = source
        self.scan = scan
        self.finder = Finder(source)
        self.start = 0
        # The furthest offset that anything decided so far depends on.
        self.horizon = 0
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
                if not self.containers and self.horizon < line.start():
                    self.scan.restarts.append(line.start())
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
        self._leave(end)

    def _opaque(self, start: int, end: int, level: int = 0) -> int:
        self._cut(start)
        self.scan.add(self.source, start, end, Kind.OPAQUE, level)
        self.start = end
        return end

    def _line_end(self, position: int) -> int:
        end = self.source.find("\n", position)
        return end if end >= 0 else len(self.source)

    def _fence(self, line: re.Match[str]) -> int:
        if self.containers and self.containers[-1][0] == line.end() - 1:
            end = self._opaque(line.start(), line.end() - 1, CLOSER)
            self._leave(end)
            return end
        fence, indent = line["fence"], len(line["indent"].expandtabs(4)) + len(line["marker"] or "")
        closer = rf"\n[ \t]{{0,{indent + 3}}}{fence[0]}{{{len(fence)},}}[ \t]*(?=\n|\Z)"
        if indent > 1:
            # In a list item, code ends with the item at the latest.
            closer = rf"(?=\n[^\s{fence[0]}])|{closer}"
        found = re.compile(closer).search(self.source, line.end() - 1)
        end = self.look(found.end() if found else None) or len(self.source)
        if found and not indent and (note := _NOTE_DIRECTIVE.match(self.source, line.end() - 1)):
            # MyST writes a note as a fence.
            self._opaque(line.start(), note.end(), OPENER)
            self._open(found.start() + len(found[0].rstrip()), Kind.ASIDE)
            return note.end()
        return end if indent else self._opaque(line.start(), end)

    def _construct(self, line: re.Match[str], start: int) -> int:
        """Deals with what opens a line, and says where to go on."""
        if line["div"]:
            return self._div(start, self._line_end(start))
        if line["note"]:
            return self._shortcode(line["note"], start, line.end() - 1)
        if line["element"]:
            return self._element(start)
        if line["comment"]:
            return self._comment(line, start)
        if line["math"]:
            closer = self._ahead(r"\$\$|\n[ \t]*\n[ \t]*\n|\n#+ ", start + 2)
            return closer.end() if closer and closer[0] == "$$" else start
        closer = self._template_end(line["template"], start)
        return self._opaque(start, closer.end()) if closer else start

    def _template_end(self, name: str, start: int) -> re.Match[str] | None:
        return self._ahead(rf"\{{(?:%-? *end|\{{[<%] */ *){name}\b[^}}\n]*\}}+", start)

    def _shortcode(self, name: str, start: int, end: int) -> int:
        """A line that opens or closes a note in Hugo or Liquid."""
        if name.startswith(("/", "end")):
            self._opaque(start, end, CLOSER if self.containers else 0)
            self._leave(end)
        elif closer := self._template_end(name, end):
            self._opaque(start, end, OPENER)
            self._open(closer.end(), Kind.ASIDE)
        return end

    def _comment(self, line: re.Match[str], start: int) -> int:
        closer = self._ahead("-->" if line["comment"] == "<!--" else r"\*/\}", start + 2)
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
        if attributes and self._ahead(r"\n[ \t]*:::+[ \t]*(?=\n|\Z)", end):
            self._opaque(start, end, OPENER)
            self._open(None, div_kind(attributes))
        else:
            self._opaque(start, end, CLOSER if self.containers else 0)
            if not attributes and self.containers and self.containers[-1][0] is None:
                self.containers.pop()
        return end

    def _element(self, start: int) -> int:
        blank = self.finder.search(r"\n[ \t]*\n|\Z", start)
        limit = blank.start() if blank else start
        tag, name = _TAG.match(self.source, start, limit), TAG_NAME.match(self.source, start)
        if not tag and _COMPONENT.match(self.source, start):
            # Its attributes hold blank lines, or it is half typed.
            self.look(None)
            tag = _TAG.match(self.source, start, start + _LONGEST_TAG)
            limit = self._line_end(tag.end()) if tag else limit
        if not tag or not name:
            return start
        kind, alone = element_kind(name[2], tag[0]), _TAGS_ALONE.match(self.source, start, limit)
        if kind in (None, Kind.HEADING) or not (alone or kind is Kind.OPAQUE):
            return tag.end()
        is_opener = not name[1] and not tag[0].endswith("/>")
        end = self.look(self._element_ends.get(start)) if is_opener else None
        if kind is Kind.OPAQUE and end:
            return self._opaque(start, min(end, len(self.source)))
        if not alone:
            return tag.end()
        opens = bool(end and end > alone.end())
        closes = bool(name[1] and self.containers)
        self._opaque(start, alone.end(), OPENER if opens else CLOSER if closes else 0)
        self._leave(alone.end())
        if kind and opens:
            self._open(end, kind)
        return alone.end()

    def _leave(self, position: int) -> None:
        while self.containers and (self.containers[-1][0] or position + 1) <= position:
            self.containers.pop()

    def _ahead(self, pattern: str, start: int) -> re.Match[str] | None:
        found = self.finder.search(pattern, start)
        self.look(found.end() if found else None)
        return found

    def look(self, end: int | None) -> int | None:
        """Notes how far a search for closing markup went. One that failed saw everything."""
        self.horizon = max(self.horizon, end or len(self.source) + 1)
        return end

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
