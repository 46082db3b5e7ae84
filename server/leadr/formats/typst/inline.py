"""The prose of one Typst paragraph or heading."""

import re
from collections.abc import Mapping, Set
from typing import ClassVar

from leadr.document import Kind, Span
from leadr.formats.inline import URL, InlineReader
from leadr.formats.prose import label_word
from leadr.formats.reading import Reading
from leadr.formats.typst.code import STATEMENTS, Code

INLINE_FUNCTIONS = frozenset(
    """
    strong emph link text underline highlight smallcaps strike sub super box footnote cite ref
    label upper lower qty num
    """.split()  # noqa: SIM905
)
UNREAD_FUNCTIONS = frozenset(
    """
    figure table tablex grid image bibliography outline pagebreak colbreak line v h include canvas
    cetz diagram place counter if for while context todo
    """.split()  # noqa: SIM905
)

_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_POINTS_AT = re.compile(r"(?:fig|figure|tab|tbl|table|sec|eq|ch|chap|app|thm|lst)[:_-]")


def read_region(
    constants: Mapping[str, str], labels: Set[str], source: str, kind: Kind, level: int
) -> Reading:
    start = len(source) - len(source.lstrip("= \t")) if kind is Kind.HEADING else 0
    reader = _Inline(source, constants, labels)
    reader.read(start, len(source))
    return reader.prose.reading(source, kind, level, Span(start, len(source)))


class _Inline(InlineReader):
    signs: ClassVar = {"---": "—", "--": "–", "~": " ", "-?": ""}
    pattern = re.compile(
        rf"(?P<url>{URL})"
        r"|(?P<escape>\\(?:u\{[\da-fA-F]{1,5}\}|[\s\S]?))"
        r"|(?P<comment>//.*)"
        r"|(?P<verbatim>`+|\$|/\*)"
        r"|(?P<code>#(?=[\w(\[{\"]))"
        r"|(?P<markup><[\w:.-]+>)"
        r"|(?P<reference>(?<!\w)@[\w-]+(?:[:.][\w-]+)*(?:\[[^\[\]]*\])?)"
        r"|(?P<emphasis>(?<![^\W_])[*_]|[*_](?![^\W_]))"
        r"|(?P<sign>---?|~|-\?)"
    )

    def __init__(self, source: str, constants: Mapping[str, str], labels: Set[str]) -> None:
        super().__init__(source)
        self.constants = constants
        self.labels = labels
        self.code = Code(source, self.finder)
        self.emphasis: dict[str, int] = {}

    def _on_escape(self, found: re.Match[str], end: int) -> int:
        sign = found[0][1:]
        self.prose.text(chr(int(sign[2:-1], 16)) if len(sign) > 1 else sign, *found.span())
        return found.end()

    def _on_comment(self, found: re.Match[str], end: int) -> int:
        self.prose.comment(found[0][2:], found.start(), found.start() + len(found[0].rstrip()))
        return found.end()

    def _on_verbatim(self, found: re.Match[str], end: int) -> int:
        opener, after = found[0], self.code.verbatim_end(found[0], found.end())
        if after is None or after > end:
            return found.end()
        text, span = self.source[found.end() : after - len(opener)], (found.start(), after)
        if opener == "/*":
            self.prose.comment(text, *span)
        elif opener != "$":
            self.prose.literal(re.sub(r"^\w+\s", "", text) if len(opener) > 2 else text, *span)
        else:
            # Names in Typst's math are LaTeX's commands without the backslash.
            math = re.sub(r"(?<![A-Za-z\\\"])(?=[A-Za-z]{2})", r"\\", text)
            is_displayed = text[:1].isspace() and text[-1:].isspace()
            (self.prose.equation if is_displayed else self.prose.formula)(math, *span)
        return after

    def _on_emphasis(self, found: re.Match[str], end: int) -> int:
        """A star or an underscore switches its style on or off."""
        start = self.emphasis.pop(found[0], None)
        if start is None:
            self.emphasis[found[0]] = found.start()
        else:
            self.prose.pair(start, found.end(), bold=found[0] == "*")
        return found.end()

    def _on_reference(self, found: re.Match[str], end: int) -> int:
        """A label that is not in this file is a citation, unless its name says otherwise."""
        label = found[0][1:].partition("[")[0]
        if label in self.labels or _POINTS_AT.match(label):
            self.prose.literal(label_word(label), *found.span())
        else:
            self.prose.citation(label, *found.span(), self.source[found.end() : found.end() + 3])
        return found.end()

    def _on_code(self, found: re.Match[str], end: int) -> int:
        name, contents, after = self.code.expression(found.start())
        span = found.start(), min(after, end)
        if after > end or name in STATEMENTS or name.partition(".")[0] in UNREAD_FUNCTIONS:
            self.prose.pin(*span)
        elif name in ("footnote", "label", "index"):
            self.prose.pair(*span)
        elif name == "cite":
            self.prose.citation(self.source[found.end() + 4 : after], *span)
        elif contents:
            self.enclose(span[0], contents[-1], after, bold=name == "strong")
        elif name in self.constants:
            self.substitute(_Inline(self.constants[name], {}, self.labels), *span)
        elif strings := _STRING.findall(self.source, *span):
            self.prose.literal(" ".join(strings), *span)
        elif name in ("linebreak", "parbreak"):
            self.prose.text(" ", *span)
        elif self.source[after - 1] != "[" and not name.startswith("emoji."):
            self.prose.literal(name.removeprefix("sym.") or "x", *span)
        return span[1]
