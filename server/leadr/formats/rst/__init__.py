"""reStructuredText, with the directives and roles of Sphinx."""

import re
from functools import partial

from leadr.document import Kind, Span
from leadr.formats.reading import Scan, inner_kind
from leadr.formats.rst.inline import read_region
from leadr.formats.source_lines import Line, source_lines
from leadr.limits import check_nesting

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+")
_BULLET = re.compile(r"(?:[-*+•‣]|\(?(?:\d{1,4}|#|[a-zA-Z]|[ivx]{2,4})[.)])(?: +|$)")
_FIELD = re.compile(r":[^:`\s][^:`]*:(?: +|$)|--?\w[\w=<>, -]{0,60}? {2,}")
_TABLE = re.compile(r"\+[-=+]{3,}|=+(?: +=+)+$")
_DIRECTIVE = re.compile(r"\.\. +([\w:+.-]+?) ?::(?: +|$)")
_FOOTNOTE = re.compile(r"\.\. +\[(?:\d+|#[\w-]*|\*)\](?: +|$)")
_SUBSTITUTION = re.compile(r"\.\. +\|([^|\n]+)\| +replace:: +(.+)")

# Their prose may start on the directive's own line.
_NOTES = frozenset(
    "note tip hint warning caution danger error attention important seealso todo".split()  # noqa: SIM905
)
_CONTAINERS = {
    name: kind
    for kind, names in (
        (Kind.BODY, "only container rst-class compound ifconfig"),
        (Kind.QUOTE, "epigraph pull-quote highlights"),
        (Kind.ITEM, "glossary hlist"),
        (
            Kind.ASIDE,
            "admonition topic sidebar versionadded versionchanged versionremoved deprecated tab "
            "tabs tab-set tab-item group-tab dropdown card grid grid-item grid-item-card margin "
            "function class method attribute data exception module option envvar describe object "
            "macro member type property decorator confval theorem lemma proof definition example "
            "remark corollary proposition exercise solution collapse impl-detail",
        ),
    )
    for name in names.split()
}
_INVISIBLE = (
    "index",
    "highlight",
    "meta",
    "currentmodule",
    "default-role",
    "role",
    "sectionauthor",
)


def scan(source: str, root: str) -> Scan:
    substitutions = dict(_SUBSTITUTION.findall(source))
    result = Scan(partial(read_region, substitutions), definitions=substitutions)
    _Scanner(source, result).run()
    return result


class _Scanner:
    def __init__(self, source: str, result: Scan) -> None:
        self.source = source
        self.scan = result
        # The padding lets every step look two lines ahead.
        self.lines = source_lines(source) + [Line(len(source), 0, "")] * 2
        # The indentation of each open container's content, and the kind of prose in it.
        self.containers = [(0, Kind.BODY)]
        self.styles: list[str] = []

    def run(self) -> None:
        index = 0
        while index < len(self.lines):
            line = self.lines[index]
            if not line.text:
                index += 1
                continue
            while line.indent < self.containers[-1][0]:
                self.containers.pop()
            indent, kind = self.containers[-1]
            if line.indent > indent:
                self._open(line.indent, Kind.QUOTE if kind is Kind.BODY else kind)
            index = self._block(index, line)

    def _block(self, index: int, line: Line) -> int:
        """Reads what starts at a line, and says which line comes next."""
        text = line.text
        if after := self._heading(index, line):
            return after
        if text == ".." or text.startswith((".. ", "__ ")):
            return self._explicit(index, line)
        if (
            text.startswith(">>> ")
            or _TABLE.match(text)
            or (text[3:] and _ADORNMENT.fullmatch(text))
        ):
            return self._add(index, self._table_end(index), Kind.OPAQUE)
        if text.startswith("| "):
            return self._add(index, self._run_end(index), Kind.QUOTE)
        if field := _FIELD.match(text):
            if not self.scan.regions and text[0] == ":":
                after = self._run_end(index)
                self.scan.front_matter = Span(0, self.lines[after - 1].end)
                return after
            return self._enter(index, field.end(), Kind.ITEM)
        following = self.lines[index + 1]
        is_wrapped = following.text and following.indent == line.indent
        # An initial or a number may open a paragraph, but then its next line is not indented.
        if (bullet := _BULLET.match(text)) and not (
            is_wrapped and text[0].isalnum() and not _BULLET.match(following.text)
        ):
            self.lines[index] = line.after(bullet.end())
            self._open(line.indent + bullet.end(), Kind.ITEM)
            return index
        if following.text and following.indent > line.indent and not text.endswith("::"):
            self._add(index, index + 1, Kind.ITEM)
            self._open(following.indent, Kind.ITEM)
            return index + 1
        return self._paragraph(index, line)

    def _paragraph(self, index: int, line: Line) -> int:
        after = index + 1
        while self.lines[after].text and self.lines[after].indent == line.indent:
            after += 1
        if line.text != "::":
            self._add(index, after, Kind.BODY)
        if self.lines[after - 1].text.endswith("::"):
            end = self._body_end(after - 1, line.indent)
            return self._add(after, end, Kind.OPAQUE) if end > after else after
        return after

    def _heading(self, index: int, line: Line) -> int:
        over = line.text if _ADORNMENT.fullmatch(line.text) else ""
        title, under = self.lines[index + bool(over) : index + bool(over) + 2]
        if not title.text or under.indent != line.indent or not _ADORNMENT.fullmatch(under.text):
            return 0
        if len(under.text) < min(len(title.text), 3) or over[:1] not in ("", under.text[0]):
            return 0
        style = over[:1] + under.text[0]
        if style not in self.styles:
            self.styles.append(style)
        level = self.styles.index(style) + 1
        self.scan.add(self.source, line.start, under.end, Kind.HEADING, level)
        return index + bool(over) + 2

    def _explicit(self, index: int, line: Line) -> int:
        if footnote := _FOOTNOTE.match(line.text):
            return self._enter(index, footnote.end(), Kind.ASIDE)
        directive = _DIRECTIVE.match(line.text)
        name = directive[1].lower().rpartition(":")[2] if directive else ""
        if directive and (name in _NOTES or name in _CONTAINERS):
            marker = directive.end() if name in _NOTES else len(line.text)
            return self._directive(index, marker, _CONTAINERS.get(name, Kind.ASIDE))
        is_empty = line.text == ".." and not self.lines[index + 1].text
        after = index + 1 if is_empty else self._body_end(index, line.indent)
        end = self.lines[after - 1].end
        if (directive and name not in _INVISIBLE) or line.text.startswith(".. ["):
            self._add(index, after, Kind.OPAQUE)
        elif not directive and not line.text.startswith((".. _", ".. |", "__")):
            self.scan.comment(self.source[line.start + 2 : end], line.start, end)
        return after

    def _directive(self, index: int, marker: int, kind: Kind) -> int:
        line, after = self.lines[index], index + 1
        if marker < len(line.text):
            self.scan.opener(self.source, line.start, line.start + marker)
            return self._enter(index, marker, kind)
        while self.lines[after].indent > line.indent and self.lines[after].text.startswith(":"):
            if not _FIELD.match(self.lines[after].text):
                break
            option, after = self.lines[after], after + 1
            while self.lines[after].text and self.lines[after].indent > option.indent:
                after += 1
        self.scan.opener(self.source, line.start, self.lines[after - 1].end)
        if indent := self._content_indent(after - 1, line.indent):
            self._open(indent, kind)
        return after

    def _enter(self, index: int, marker: int, kind: Kind) -> int:
        """Opens a container whose first line goes on after a marker of any width."""
        line = self.lines[index]
        indent = self._content_indent(index, line.indent) or line.indent + marker
        self.lines[index] = line.after(marker)._replace(indent=indent)
        self._open(indent, kind)
        return index

    def _open(self, indent: int, kind: Kind) -> None:
        self.containers.append((indent, inner_kind(self.containers[-1][1], kind)))
        check_nesting(len(self.containers) - 1)

    def _add(self, first: int, after: int, kind: Kind) -> int:
        kind = inner_kind(self.containers[-1][1], kind)
        self.scan.add(self.source, self.lines[first].start, self.lines[after - 1].end, kind)
        return after

    def _content_indent(self, index: int, outer: int) -> int:
        """The indentation of the next line with text, if it is deeper than `outer`."""
        for later in range(index + 1, len(self.lines)):
            if self.lines[later].text:
                return self.lines[later].indent if self.lines[later].indent > outer else 0
        return 0

    def _body_end(self, index: int, outer: int) -> int:
        """The line after the last one that is indented under a line."""
        after = index + 1
        for later in range(index + 1, len(self.lines)):
            if self.lines[later].text:
                if self.lines[later].indent <= outer:
                    break
                after = later + 1
        return after

    def _run_end(self, index: int) -> int:
        while self.lines[index].text:
            index += 1
        return index

    def _table_end(self, index: int) -> int:
        """A simple table may hold blank lines, and ends at a border that has one after it."""
        border, after = self.lines[index].text, self._run_end(index)
        if border[0] == "=" and " " in border and self.lines[after - 1].text != border:
            for later in range(after, min(after + 200, len(self.lines) - 1)):
                if self.lines[later].text == border and not self.lines[later + 1].text:
                    return later + 1
        return after
