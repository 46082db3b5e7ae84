"""AsciiDoc, as Asciidoctor reads it."""

import re
from functools import partial

from leadr.document import Kind
from leadr.formats.asciidoc.inline import HEADING, read_region
from leadr.formats.reading import Scan, inner_kind
from leadr.formats.source_lines import Line, source_lines
from leadr.limits import check_nesting

_UNDERLINE = re.compile(r"([=\-~^+])\1+")
_DELIMITER = re.compile(r"([-.=*_+/])\1{3,}|--|[|,:!]={3,}|```[\w ,+-]*")
_ENTRY = re.compile(r":(!?\w[\w-]*!?):(?:[ \t]+(.*))?")
_CONDITIONAL = re.compile(r"(?:ifn?def|ifeval|endif)::[^\s\[]*+\[.*\]")
_ATTRIBUTES = re.compile(r"\[(?:\[[^\]]*\]|[^\[\]]*)\]")
_UNREAD = re.compile(r"\w+::[^\s\[]*+\[.*\]|\.\.?[^\s.].*|'{3,}|<{3,}|---|\*\*\*|\* \* \*|- - -")
_BULLET = re.compile(
    r"(?:\*{1,5}|-|\.{1,5}|•|\d{1,4}\.|[a-z]\.|<(?:\d+|\.)>)[ \t]+(?:\[[ x*]\] +)?"
)
_TERM = re.compile(r"[^`]{1,200}?(?<![:;\s])(:{2,4}|;;)(?:[ \t]+|$)")
_NOTE = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):[ \t]+")
_STYLES = {
    name: kind
    for kind, names in (
        (Kind.QUOTE, "quote verse"),
        (Kind.ASIDE, "note tip important warning caution sidebar example abstract partintro"),
        (Kind.OPAQUE, "source listing literal stem latexmath asciimath pass comment"),
    )
    for name in names.split()
}
_DELIMITED = {"=": Kind.ASIDE, "*": Kind.ASIDE, "_": Kind.QUOTE}


def scan(source: str, root: str) -> Scan:
    attributes: dict[str, str] = {}
    result = Scan(partial(read_region, attributes), definitions=attributes)
    _Scanner(source, result, attributes).run()
    return result


class _Scanner:
    def __init__(self, source: str, result: Scan, attributes: dict[str, str]) -> None:
        self.source = source
        self.scan = result
        self.attributes = attributes
        self.lines = [*source_lines(source), Line(len(source), 0, "")]
        self.containers: list[tuple[str, Kind]] = [("", Kind.BODY)]
        # What the lines above have said of the next block.
        self.style: Kind | None = None
        self.attribute_line: Line | None = None

    def run(self) -> None:
        index = 0
        while index < len(self.lines):
            line = self.lines[index]
            if not line.text or _CONDITIONAL.fullmatch(line.text):
                index += 1
            elif line.text.startswith("//") and not line.text.startswith("///"):
                self.scan.comment(line.text[2:], line.start, line.end)
                index += 1
            elif entry := _ENTRY.fullmatch(line.text):
                self.attributes.setdefault(entry[1], (entry[2] or "")[:200])
                while self.lines[index].text.endswith(" \\"):
                    index += 1
                index += 1
            elif line.text == "+":
                self.style, index = Kind.ITEM, index + 1
            elif _ATTRIBUTES.fullmatch(line.text):
                name = re.split(r"[,#.%\]]", line.text[1:], maxsplit=1)[0].lower()
                self.style = _STYLES.get(name, self.style)
                self.attribute_line, index = self.attribute_line or line, index + 1
            else:
                index = self._block(index, line)

    def _block(self, index: int, line: Line) -> int:
        text, style, attribute_line = line.text, self.style, self.attribute_line
        if _UNREAD.fullmatch(text):
            self.scan.add(self.source, line.start, line.end, Kind.OPAQUE)
            self.attribute_line = None
            self.style = style if text[0] == "." else None
            return index + 1
        self.style = self.attribute_line = None
        if after := self._heading(index, line):
            return after
        if _DELIMITER.fullmatch(text):
            return self._delimited(index, (attribute_line or line).start, style)
        marker = _BULLET.match(text) or _NOTE.match(text)
        is_item = bool(_BULLET.match(text) or _TERM.match(text))
        kind = Kind.ITEM if is_item else Kind.ASIDE if marker else style or Kind.BODY
        if text.startswith("> "):
            kind = Kind.QUOTE
        elif (line.indent and not is_item) or text.startswith("[[[", marker.end() if marker else 0):
            kind = Kind.OPAQUE
        after = index + 1
        while self._continues(self.lines[after].text, in_list=Kind.ITEM in (kind, style)):
            after += 1
        if attribute_line and kind is not Kind.BODY:
            self.scan.opener(self.source, attribute_line.start, attribute_line.end)
        start = line.start + (marker.end() if marker else 0)
        if kind is Kind.BODY and attribute_line is self.lines[index - 1]:
            start = self.lines[index - 1].start
        if is_item and not marker and (term := _TERM.match(text)):
            self._add(start, start + term.start(1), kind)
            start += term.end()
        self._add(start, self.lines[after - 1].end, kind)
        return after

    def _continues(self, text: str, in_list: bool) -> bool:
        if not text or text == "+" or _DELIMITER.fullmatch(text) or _ATTRIBUTES.fullmatch(text):
            return False
        if text.startswith(("// leadr", "// /leadr", "include::", "image::", "* ")):
            return False
        return not (in_list and (_BULLET.match(text) or _TERM.match(text)))

    def _heading(self, index: int, line: Line) -> int:
        after, under = index + 1, self.lines[index + 1].text
        if marker := HEADING.match(line.text):
            level = len(marker[1])
        elif (
            _UNDERLINE.fullmatch(under)
            and abs(len(under) - len(line.text)) < 2
            and line.text[0].isalnum()
            and line.text[-1] not in ".:"
        ):
            level, after = "=-~^+".index(under[0]) + 1, index + 2
        else:
            return 0
        is_title = level == 1 and not self.scan.regions
        self.scan.add(self.source, line.start, self.lines[after - 1].end, Kind.HEADING, level)
        return self._header(after) if is_title else after

    def _header(self, index: int) -> int:
        """The lines under the title name authors and set attributes, and belong to it."""
        first = index
        while (line := self.lines[index]).text:
            if entry := _ENTRY.fullmatch(line.text):
                self.attributes.setdefault(entry[1], (entry[2] or "")[:200])
            elif line.text.startswith("//"):
                if "leadr" in line.text:
                    break
            elif index == first and re.search(r"[a-z]{3}[.?!]$", line.text):
                break
            index += 1
        if index > first:
            self.scan.closer(self.source, self.lines[first].start, self.lines[index - 1].end)
        return index

    def _delimited(self, index: int, start: int, style: Kind | None) -> int:
        line = self.lines[index]
        if line.text == self.containers[-1][0]:
            self.containers.pop()
            self.scan.closer(self.source, line.start, line.end)
            return index + 1
        kind = (style or Kind.BODY) if line.text == "--" else _DELIMITED.get(line.text[0])
        if kind and kind is not Kind.OPAQUE:
            self.containers.append((line.text, inner_kind(self.containers[-1][1], kind)))
            check_nesting(len(self.containers) - 1)
            self.scan.opener(self.source, start, line.end)
            return index + 1
        delimiter = "```" if line.text[0] == "`" else line.text
        last = index + 1
        while last < len(self.lines) - 1 and self.lines[last].text != delimiter:
            last += 1
        end = self.lines[last].end
        if delimiter[0] == "/":
            self.scan.comment(self.source[line.end : self.lines[last].start], line.start, end)
        else:
            self.scan.add(self.source, start, end, Kind.OPAQUE)
        return last + 1

    def _add(self, start: int, end: int, kind: Kind) -> None:
        self.scan.add(self.source, start, end, inner_kind(self.containers[-1][1], kind))
