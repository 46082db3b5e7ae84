"""Org."""

import html
import re
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from leadr.document import Kind, Span
from leadr.formats.inline import QUOTATION, URL, InlineReader
from leadr.formats.reading import Reading, Scan, inner_kind
from leadr.formats.search import Finder
from leadr.formats.source_lines import Line, source_lines
from leadr.limits import check_nesting

_HEADING = re.compile(r"(\*+)(?: +|$)(?:(?:TODO|DONE|NEXT|WAITING|CANCELL?ED) +)?(?:\[#\w\] +)?")
_TAGS = re.compile(r"(?<=\s):[\w@#%:]+:$")
_BULLET = re.compile(r"(?:[-+*]|\d{1,4}[.)])(?:[ \t]+|$)(?:\[@\d+\] +)?(?:\[[ X-]\] +)?")
_FOOTNOTE = re.compile(r"\[fn:[\w-]+\] *")
_BLOCK = re.compile(r"#\+(begin|end)_(\S+)", re.IGNORECASE)
_DRAWER = re.compile(r":[\w-]+:$")
_PLANNING = re.compile(r"(?:SCHEDULED|DEADLINE|CLOSED|CLOCK): ")
_UNREAD = re.compile(r"\||\+-[-+]+$|:(?: |$)|-{5,}$")
_ENVIRONMENT = re.compile(r"\\begin\{[\w*]+\}")
_MACRO = re.compile(r"#\+macro: +([\w-]+) +(.*)", re.IGNORECASE)
_CONTENT_KEYWORD = re.compile(r"#\+(?:include|caption|html|latex|toc|print_bibliography):", re.I)
_VERBATIM = ("src", "example", "export", "comment", "html", "latex")


def scan(source: str, root: str) -> Scan:
    macros = dict(_MACRO.findall(source))
    result = Scan(partial(_read, macros), definitions=macros)
    _Scanner(source, result).run()
    return result


class _Scanner:
    def __init__(self, source: str, result: Scan) -> None:
        self.source = source
        self.scan = result
        self.finder = Finder(source)
        self.lines = [*source_lines(source), Line(len(source), 0, "")]
        self.blocks = [Kind.BODY]
        # The indentation of each open item's bullet.
        self.items: list[int] = []
        # Lines that start before this offset have been dealt with.
        self.done = 0

    def run(self) -> None:
        blank = 0
        for index, line in enumerate(self.lines):
            blank = 0 if line.text else blank + 1
            if blank == 2:
                self.items.clear()
            if line.text and line.start >= self.done:
                while self.items and line.indent <= self.items[-1]:
                    self.items.pop()
                if not self._structure(index, line):
                    self._paragraph(index, line)

    def _structure(self, index: int, line: Line) -> bool:
        """Deals with a line that is not prose, and says whether it was one."""
        text = line.text
        if _is_heading(line):
            self._heading(line)
        elif block := _BLOCK.match(text):
            self._block(line, block[1].lower(), block[2].lower())
        elif text == "#" or text.startswith("# "):
            self.scan.comment(text[1:], line.start, line.end)
        elif text.startswith("#+"):
            if _CONTENT_KEYWORD.match(text):
                self.scan.opener(self.source, line.start, line.end)
            elif not self.scan.regions:
                self.scan.front_matter = Span(0, line.end)
        elif _PLANNING.match(text) or _DRAWER.match(text):
            self.done = (_DRAWER.match(text) and self._end(":END:", line)) or line.end
            if self.scan.regions:
                self.scan.closer(self.source, line.start, self.done)
            else:
                self.scan.front_matter = Span(0, self.done)
        elif _UNREAD.match(text):
            while _UNREAD.match(self.lines[index + 1].text):
                index += 1
            self._opaque(line.start, self.lines[index].end)
        elif _ENVIRONMENT.match(text):
            self._opaque(line.start, self._end(r"\\end\{.*", line) or line.end)
        else:
            return False
        return True

    def _heading(self, line: Line) -> None:
        level = len(line.text) - len(line.text.lstrip("*"))
        self.blocks, self.items = [Kind.BODY], []
        if line.text[level:].startswith(" COMMENT") or ":noexport:" in line.text:
            after = re.compile(rf"\n\*{{1,{level}}} |\Z").search(self.source, line.end)
            self._opaque(line.start, after.start() if after else line.end)
        else:
            check_nesting(level)
            self.scan.add(self.source, line.start, line.end, Kind.HEADING, level)

    def _block(self, line: Line, edge: str, name: str) -> None:
        if edge == "end":
            self.blocks = self.blocks[:-1] or [Kind.BODY]
            self.scan.closer(self.source, line.start, line.end)
        elif name in _VERBATIM:
            next_heading = self.finder.search(r"\n\*+ |\Z", line.end)
            end = self._end(rf"#\+end_{name}", line) or (next_heading and next_heading.start())
            if name == "comment":
                self.done = end or line.end
                text = self.source[line.end : self.done].rpartition("\n")[0]
                self.scan.comment(text, line.start, self.done)
            else:
                self._opaque(line.start, end or line.end)
        else:
            self.blocks.append(Kind.QUOTE if name in ("quote", "verse") else Kind.ASIDE)
            check_nesting(len(self.blocks) - 1)
            self.scan.opener(self.source, line.start, line.end)

    def _paragraph(self, index: int, line: Line) -> None:
        kind, start = Kind.ITEM if self.items else Kind.BODY, line.start
        if bullet := _BULLET.match(line.text):
            self.items.append(line.indent)
            check_nesting(len(self.items))
            kind, start = Kind.ITEM, start + bullet.end()
        elif footnote := _FOOTNOTE.match(line.text):
            kind, start = Kind.ASIDE, start + footnote.end()
        while self._continues(self.lines[index + 1]):
            index += 1
        self.done = self.lines[index].end
        self.scan.add(self.source, start, self.done, inner_kind(self.blocks[-1], kind))

    def _continues(self, line: Line) -> bool:
        text = line.text
        if not text or (self.items and line.indent <= self.items[-1]):
            return False
        if text[0].isalpha():
            return True
        starters = (_BULLET, _DRAWER, _UNREAD, _FOOTNOTE, _ENVIRONMENT)
        is_keyword = text == "#" or text.startswith(("# ", "#+"))
        return not (is_keyword or _is_heading(line) or any(one.match(text) for one in starters))

    def _end(self, pattern: str, line: Line) -> int | None:
        """Where the line that closes a block ends. No block reaches past a heading."""
        closer = self.finder.search(rf"(?i)\n(?:[ \t]*{pattern}|(\*+) )", line.end)
        return closer.end() if closer and not closer[1] else None

    def _opaque(self, start: int, end: int) -> None:
        self.scan.add(self.source, start, end, Kind.OPAQUE)
        self.done = end


def _is_heading(line: Line) -> bool:
    return not line.indent and line.text[0] == "*" and bool(_HEADING.match(line.text))


def _read(macros: Mapping[str, str], source: str, kind: Kind, level: int) -> Reading:
    start, end = 0, len(source)
    if kind is Kind.HEADING and (marker := _HEADING.match(source)):
        tags = _TAGS.search(source, max(marker.end(), end - 200))
        start, end = marker.end(), tags.start() if tags else end
    reader = _Inline(source, macros)
    reader.read(start, end)
    return reader.prose.reading(source, kind, level, Span(start, end))


_ENTITIES = {"slash": "/", "under": "_", "equal": "=", "tilde": "~", "dots": "…", "ldots": "…"}
_IMAGE = re.compile(r"\S*\.(?:png|jpe?g|gif|svg|webp|pdf)", re.IGNORECASE)
_MATH_CLOSERS = {"\\(": r"\\\)", "\\[": r"\\\]", "$$": r"\$\$", "$": r"(?<=[^\s.,])\$(?![\w$])"}


class _Inline(InlineReader):
    signs: ClassVar = {"---": "—", "--": "–", " ::": ":"}
    pattern = re.compile(
        r"(?P<link>\[\[(?P<target>[^\[\]]++)\](?:\[(?P<title>(?:[^\[\]]|\[[^\[\]]*+\])++)\])?\])"
        r"|(?P<markup>\[fn:(?:[^\[\]]++|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])*+\]|\[\d*(?:%|/\d*)\]"
        r"|<<<?[^<>\n]++>>>?|\u200b|@@\w+:[^@]*+@@|\\\\(?= *$))"
        r"|(?P<citation>\[cite[/:][^\[\]]*+\])"
        r"|(?P<macro>\{\{\{(?P<name>[\w-]+)(?:\((?P<arguments>[^{}]*?)\))?\}\}\})"
        r"|(?P<code>\bsrc_\w+(?:\[[^\[\]\n]*\])?\{(?P<body>[^{}\n]*)\})"
        r"|(?P<math>\\[(\[]|\$\$|(?<![\w$])\$(?=[^\s.,;]))"
        r"|(?P<entity>\\[A-Za-z]+(?:\{\})?)"
        r"|(?P<sign>(?<=[\w ])---(?!-)|(?<=\w)--(?=\w)|(?<= )--(?= )| ::(?=\s))"
        r"""|(?P<emphasis>(?<![^\s('"{\-“‘—\[*/_])(?:\*\*|[*/_+=~])(?=\S))"""
        rf"|(?P<quotation>{QUOTATION})|(?P<url>{URL})",
        re.MULTILINE,
    )

    def __init__(self, source: str, macros: Mapping[str, str]) -> None:
        super().__init__(source)
        self.macros = macros

    def _on_link(self, found: re.Match[str], end: int) -> int:
        if _IMAGE.fullmatch(found["title"] or found["target"]):
            return found.end()
        if found["title"]:
            return self.enclose(found.start(), found.span("title"), found.end())
        target = re.sub(r"^(?:[*#]|[\w-]+:(?!//))", "", found["target"])
        self.prose.literal(target, *found.span())
        return found.end()

    def _on_citation(self, found: re.Match[str], end: int) -> int:
        following = self.source[found.end() : found.end() + 3]
        self.prose.citation(found[0].partition("@")[2], *found.span(), following)
        return found.end()

    def _on_macro(self, found: re.Match[str], end: int) -> int:
        name, arguments = found["name"], (found["arguments"] or "")[:200]
        body = self.macros.get(name, "$1" if arguments else name)[:200]
        self.substitute(_Inline(body.replace("$1", arguments, 1), {}), *found.span())
        return found.end()

    def _on_code(self, found: re.Match[str], end: int) -> int:
        self.prose.literal(found["body"], *found.span())
        return found.end()

    def _on_math(self, found: re.Match[str], end: int) -> int | None:
        closer = self.closer(_MATH_CLOSERS[found[0]], found.end(), end)
        if not closer:
            return None
        add = self.prose.equation if found[0] in ("\\[", "$$") else self.prose.formula
        add(self.source[found.end() : closer.start()], found.start(), closer.end())
        return closer.end()

    def _on_entity(self, found: re.Match[str], end: int) -> int | None:
        name = found[0].strip("\\{}")
        character = _ENTITIES.get(name) or html.unescape(f"&{name};")
        if len(character) > 1:
            return None
        self.prose.text(character, *found.span())
        return found.end()

    def _on_emphasis(self, found: re.Match[str], end: int) -> int | None:
        sign = found[0]
        pattern = rf"""(?<=\S){re.escape(sign)}(?![^\s\-.,;:!?'")\]}}\[\\”’—*/_])"""
        closer = self.closer(pattern, found.end() + 1, end)
        # Org lets emphasis run over one line end at most, which keeps paths from starting any.
        if not closer or closer.start() > found.end() + 2000:
            return None
        inner = found.end(), closer.start()
        if self.source.count("\n", *inner) > 2:
            return None
        if sign in "=~":
            self.prose.literal(self.source[slice(*inner)], found.start(), closer.end())
            return closer.end()
        return self.enclose(found.start(), inner, closer.end(), bold=sign[0] == "*")
