"""Typst. This module finds the blocks, and `inline` reads them."""

import re
from functools import partial

from leadr.document import Kind, Span
from leadr.formats.reading import Scan, inner_kind
from leadr.formats.search import Finder
from leadr.formats.typst.code import NAME, Code
from leadr.formats.typst.inline import INLINE_FUNCTIONS, UNREAD_FUNCTIONS, read_region
from leadr.limits import check_nesting

_CONSTANT = re.compile(rf'#let +({NAME}) *= *(?:\[([^\[\]\n]{{0,200}})\]|"([^"\n]{{0,200}})")')
_LABEL = re.compile(r"<([\w:.-]+)>")
_LINE_START = re.compile(
    r"(?P<indent>[ \t]*+)(?:(?P<blank>(?=\n|\Z))|(?P<heading>=+)[ \t]"
    r"|(?P<item>[-+/]|\d{1,4}\.)[ \t]+|(?P<raw>```+)|(?P<code>#)|(?P<marker>// */?leadr:summary))?"
)
_IN_LINE = re.compile(r"\\.|(?P<verbatim>`+|\$|/\*)|(?<!:)//.*|(?P<code>#)|(?P<end>\n)")
_REST_IS_BLANK = re.compile(r"[ \t]*(?:<[\w:.-]+>[ \t]*)?(?=\n|//|\]|\Z)")
_SETUP = ("let", "set", "show", "import")
_WRAPPERS = ("", "columns", "par", "page", "text")


def scan(source: str, root: str) -> Scan:
    constants = {name: content or text for name, content, text in _CONSTANT.findall(source)}
    labels = frozenset(_LABEL.findall(source))
    result = Scan(partial(read_region, constants, labels), definitions=(constants, labels))
    _Scanner(source, result).run(0, len(source), Kind.BODY, 0)
    return result


class _Scanner:
    def __init__(self, source: str, result: Scan) -> None:
        self.source = source
        self.scan = result
        self.code = Code(source, Finder(source))
        # The start and kind of the paragraph being gathered.
        self.open: tuple[int, Kind] | None = None

    def run(self, position: int, end: int, outer: Kind, depth: int) -> None:
        """Scans markup: the whole source, or the content of a call."""
        items: list[int] = []
        while position < end and (line := _LINE_START.match(self.source, position, end)):
            start, role = line.end("indent"), line.lastgroup
            indent = len(line["indent"])
            while role != "blank" and items and indent <= items[-1]:
                items.pop()
                self._cut(position)
            kind = Kind.ITEM if items else outer
            if role in ("blank", "heading", "item", "raw", "marker"):
                self._cut(position)
            if role == "item":
                items.append(indent)
                kind, start = Kind.ITEM, line.end()
            check_nesting(depth + len(items))
            if role == "code" and (after := self._call(start, end, kind, depth)):
                position = after
                continue
            if role == "raw":
                position = min(self.code.verbatim_end(line["raw"], line.end()) or end, end)
                self.scan.add(self.source, start, position, Kind.OPAQUE)
                continue
            line_end = self._line_end(start, end)
            if role == "heading" and kind is Kind.BODY:
                self.scan.add(self.source, start, line_end, Kind.HEADING, len(line["heading"]))
            elif role in ("heading", "marker"):
                self.scan.add(self.source, max(start, line.end("heading")), line_end, kind)
            elif role != "blank":
                self.open = self.open or (start, kind)
            position = line_end + 1
        self._cut(end)

    def _cut(self, end: int) -> None:
        if self.open:
            self.scan.add(self.source, self.open[0], end, self.open[1])
            self.open = None

    def _line_end(self, position: int, end: int) -> int:
        """The first line end that is not inside code, math or a comment."""
        while token := _IN_LINE.search(self.source, position, end):
            position = token.end()
            if token["end"]:
                return token.start()
            if token["verbatim"]:
                position = self.code.verbatim_end(token[0], position) or position
            elif token["code"]:
                position = self.code.expression(token.start())[2]
        return end

    def _call(self, start: int, end: int, kind: Kind, depth: int) -> int | None:
        """Deals with code that has its lines to itself and is a block, and says where it ends."""
        name, contents, after = self.code.expression(start)
        rest = _REST_IS_BLANK.match(self.source, after)
        if not rest or after > end:
            return None
        is_unread = name.partition(".")[0] in UNREAD_FUNCTIONS
        is_long = bool(contents) and "\n\n" in self.source[start:after].replace(" ", "")
        is_inline = name in INLINE_FUNCTIONS or (self.source[after - 1] not in ")]" and name)
        if name not in _SETUP and not is_unread and not is_long and is_inline:
            return None
        self._cut(start)
        if name in _SETUP:
            if not self.scan.regions:
                self.scan.front_matter = Span(0, after)
        elif name == "heading" and contents and kind is Kind.BODY:
            level = re.search(r"(?:level|depth): *([1-9])", self.source[start : contents[0][0]])
            self.scan.add(self.source, start, after, Kind.HEADING, int(level[1]) if level else 1)
        elif is_unread or not contents:
            self.scan.add(self.source, start, rest.end(), Kind.OPAQUE)
        else:
            inner = (
                Kind.QUOTE if "quote" in name else Kind.BODY if name in _WRAPPERS else Kind.ASIDE
            )
            first, last = contents[-1]
            self.scan.opener(self.source, start, first)
            self.run(first, last, inner_kind(kind, inner), depth + 1)
            self.scan.closer(self.source, last, rest.end())
        return rest.end()
