"""The prose of one reStructuredText paragraph or heading."""

import re
from collections.abc import Mapping

from leadr.document import Kind, Span
from leadr.formats.inline import URL, InlineReader
from leadr.formats.prose import label_word
from leadr.formats.reading import Reading
from leadr.formats.source_lines import source_lines

_OPENS = r"""(?<![^\s'"(\[{<\-/:‘“«–—])"""
_CLOSES = r"""(?![^\s'")\]}>\-/:.,;!?\\’”»–—])"""
_PROSE_ROLES = ("emphasis", "strong", "term", "dfn", "abbr", "title", "title-reference", "t")


def read_region(substitutions: Mapping[str, str], source: str, kind: Kind, level: int) -> Reading:
    start, end = 0, len(source)
    if kind is Kind.HEADING:
        title = source_lines(source)[-2]
        start, end = title.start, title.end
    reader = _Inline(source, substitutions)
    reader.read(start, end)
    return reader.prose.reading(source, kind, level, Span(start, end))


class _Inline(InlineReader):
    pattern = re.compile(
        r"(?P<escape>\\.)"
        r"|(?P<colons> ?::\Z)"
        r"|(?P<prefix>^[ \t]*\| +)|(?P<markup>(?<=[^\W_])__?(?![\w`])|\[(?:\d+|#[\w-]*|\*)\]_)"
        r"|(?P<footnote> \[[\w#*.-]{1,60}\]_)"
        rf"|{_OPENS}(?:(?P<literal>``)|(?P<emphasis>\*\*?+)|(?P<interpreted>(?::[\w:+.-]{{1,60}}:|_)?`))"
        r"(?=\S)"
        rf"|{_OPENS}(?P<substitution>\|[^|\s][^|\n]{{0,80}}\|_{{0,2}}){_CLOSES}"
        rf"|(?P<url>{URL})",
        re.MULTILINE | re.DOTALL,
    )

    def __init__(self, source: str, substitutions: Mapping[str, str]) -> None:
        super().__init__(source)
        self.substitutions = substitutions

    def _on_escape(self, found: re.Match[str], end: int) -> int:
        self.prose.text(found[0][1].strip(), *found.span())
        return found.end()

    def _on_colons(self, found: re.Match[str], end: int) -> int:
        self.prose.text(":" if found[0] == "::" else "", *found.span())
        self.prose.pin(*found.span())
        return found.end()

    def _on_footnote(self, found: re.Match[str], end: int) -> int:
        if found[0][2].isalpha():
            self.prose.text(" ", found.start())
            self.prose.citation(found[0], found.start() + 1, found.end())
        return found.end()

    def _on_literal(self, found: re.Match[str], end: int) -> int | None:
        if closer := self.closer(r"(?<=\S)``(?!`)", found.end(), end):
            code = self.source[found.end() : closer.start()]
            self.prose.literal(code, found.start(), closer.end())
        return closer.end() if closer else None

    def _on_emphasis(self, found: re.Match[str], end: int) -> int | None:
        closer = self.closer(rf"(?<=[^\s\\]){re.escape(found[0])}{_CLOSES}", found.end() + 1, end)
        if not closer:
            return None
        inner = found.end(), closer.start()
        return self.enclose(found.start(), inner, closer.end(), bold=found[0] == "**")

    def _on_interpreted(self, found: re.Match[str], end: int) -> int | None:
        closer = self.closer(r"(?<=[^\s\\])`(?:__?|:[\w:+.-]{1,60}:)?", found.end(), end)
        if not closer:
            return None
        role = (found[0] + closer[0]).strip("`:_")
        text, span = self.source[found.end() : closer.start()], (found.start(), closer.end())
        title = text.rpartition("<")[0].rstrip() if text.endswith(">") else text
        if role == "math":
            self.prose.formula(text, *span)
        elif "cite" in role:
            self.prose.citation(text, *span, self.source[span[1] : span[1] + 3])
        elif title and (title != text or closer[0].endswith("_") or role in _PROSE_ROLES):
            inner = found.end(), found.end() + len(title)
            self.enclose(span[0], inner, span[1], bold=role == "strong")
        elif role in ("ref", "doc", "numref", "eq"):
            self.prose.literal(label_word(text), *span)
        else:
            prefix = f"{role.upper()} " if role.lower() in ("pep", "rfc") else ""
            self.prose.literal(prefix + text.strip("<>").lstrip("~!"), *span)
        return closer.end()

    def _on_substitution(self, found: re.Match[str], end: int) -> int:
        name = found[0].strip("|_")
        self.substitute(_Inline(self.substitutions.get(name, name)[:200], {}), *found.span())
        return found.end()
