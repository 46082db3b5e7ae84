"""LaTeX. This module finds the blocks, and `inline` reads them."""

import re
from functools import partial

from leadr.document import Kind, Span
from leadr.formats.latex import vocabulary
from leadr.formats.latex.inline import read_region
from leadr.formats.latex.macros import DEFINITION, GROUP, OPTION, Macros
from leadr.formats.reading import Scan, inner_kind
from leadr.formats.search import Finder
from leadr.limits import check_nesting

_TOKEN = re.compile(
    r"\n(?P<blank>[ \t]*+(?=\n))|%(?P<comment>.*)|\$(?P<dollars>\$)"
    r"|\\(?:(?P<edge>begin|end) *\{(?P<environment>[^{}\n]*)\}|(?P<command>[A-Za-z@]+)|(?P<sign>.))"
)
_DOCUMENT = re.compile(r"^[^%\n]*?\\begin *\{document\}", re.MULTILINE)
_COMMENT = re.compile(r"(?<!\\)%(.*)")
_ARGUMENTS = re.compile(rf"\*?(?:[ \t]*{OPTION}|{GROUP})*+")
_OPTION = re.compile(rf"(?:<[\d,+ -]*>)?(?:\s*{OPTION})?")
_TITLE = re.compile(
    rf"\*?\s*(?:{OPTION}\s*)?(?:{GROUP})++(?:[ \t]*+\n?[ \t]*+\\\w*label{GROUP}\}}?)*+|\*?\{{.*"
)
# Pandoc wraps each heading in an anchor.
_ANCHOR = re.compile(r"\{[^{}]*\}\{%(?=\s*\\(?:chapter|(?:sub)*section))")
_VERB = re.compile(r"\*?([^\w\s{\[]).{0,500}?\1")
_BLANK = r"\n[ \t]*\n"


def scan(source: str, root: str) -> Scan:
    macros = Macros(source, root)
    result = Scan(partial(read_region, macros), definitions=macros.definitions)
    start = 0
    if "{document}" in source and (document := _DOCUMENT.search(source)):
        start = document.end()
        result.front_matter = Span(0, start)
        for comment in _COMMENT.finditer(source, 0, start):
            result.comment(comment[1].lstrip("%"), *comment.span())
    _Scanner(source, result, macros, start).run()
    return result


class _Scanner:
    def __init__(self, source: str, result: Scan, macros: Macros, start: int) -> None:
        self.source = source
        self.scan = result
        self.macros = macros
        self.finder = Finder(source)
        self.start = start
        self.environments: list[tuple[str, Kind]] = [("", Kind.BODY)]
        self.has_chapters = False

    def run(self) -> None:
        position = self.start
        while token := _TOKEN.search(self.source, position):
            start, position = token.span()
            if token.lastgroup == "blank":
                self._cut(start, position)
            elif token["edge"] == "begin":
                position = self._begin(token["environment"], start, position)
            elif token["edge"]:
                position = self._end(token["environment"], start, position)
            elif token["command"]:
                position = self._command(token["command"], start, position)
            elif token["dollars"] or token["sign"] == "[":
                closer = self.finder.search(rf"\$\$|(?<!\\)\\\]|({_BLANK})", position)
                position = closer.end() if closer and not closer[1] else position
            elif (token["comment"] or "").lstrip(" /").startswith("leadr:summary"):
                self._cut(start, position)
                self.scan.comment(token["comment"], start, start + len(token[0].rstrip()))
        self._cut(len(self.source), len(self.source))
        if not self.has_chapters:
            self.scan.regions[:] = (
                region._replace(level=region.level - 1) if region.level > 1 else region
                for region in self.scan.regions
            )

    def _cut(self, end: int, resume: int) -> int:
        self.scan.add(self.source, self.start, end, self.environments[-1][1])
        self.start = resume
        return resume

    def _opaque(self, start: int, end: int) -> int:
        self._cut(start, end)
        self.scan.add(self.source, start, end, Kind.OPAQUE)
        return end

    def _after(self, pattern: re.Pattern[str], position: int) -> int:
        found = pattern.match(self.source, position)
        return found.end() if found else position

    def _begin(self, name: str, start: int, end: int) -> int:
        kind = vocabulary.environment_kind(name)
        if kind is None or kind is Kind.OPAQUE:
            closer = self.finder.search(vocabulary.environment_end(name), end)
            if closer is None:
                # While its end is still to be typed, it runs to the end of the paragraph.
                blank = self.finder.search(rf"{_BLANK}|\Z", end)
                return self._opaque(start, blank.start() if blank else end)
            return closer.end() if kind is None else self._opaque(start, closer.end())
        end = self._cut(start, self._after(_ARGUMENTS, end))
        self.scan.opener(self.source, start, end)
        self.environments.append((name, inner_kind(self.environments[-1][1], kind)))
        check_nesting(len(self.environments) - 1)
        return end

    def _end(self, name: str, start: int, end: int) -> int:
        if name == "document":
            return self._cut(start, len(self.source))
        self._cut(start, end)
        self.scan.closer(self.source, start, end)
        if any(name == opened for opened, _ in self.environments[1:]):
            while self.environments.pop()[0] != name:
                pass
        return end

    def _command(self, name: str, start: int, end: int) -> int:
        section = self.macros.section_commands.get(name)
        if section and (after := self._after(_TITLE, end)) > end:
            self._cut(start, after)
            self.has_chapters |= name == "chapter"
            self.scan.add(self.source, start, after, Kind.HEADING, section)
            return after
        if name == "item":
            return self._cut(start, self._after(_OPTION, end))
        if name == "hypertarget" and (after := self._after(_ANCHOR, end)) > end:
            return self._cut(start, after)
        if name == "par":
            return self._cut(start, end)
        if name in ("paragraph", "subparagraph"):
            self._cut(start, start)
        elif name in ("verb", "lstinline"):
            return self._after(_VERB, end)
        elif name == "iffalse" and (closer := self.finder.search(r"\\(?:fi|else)\b", end)):
            return closer.end()
        elif name in vocabulary.DEFINING and (definition := DEFINITION.match(self.source, start)):
            return definition.end()
        elif name in vocabulary.INCLUDING:
            return self._opaque(start, self._after(_ARGUMENTS, end))
        elif name in vocabulary.UNSPOKEN or name == "url":
            # Their arguments may hold blank lines, environments or a percent sign.
            return self._after(_ARGUMENTS, end)
        return end
