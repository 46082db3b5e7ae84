"""Inline reading that several formats share."""

import re
from collections.abc import Mapping
from typing import ClassVar

from leadr.formats.prose import Prose
from leadr.formats.search import Finder
from leadr.limits import check_nesting

URL = r"""(?:https?|ftp)://[^\s<>\[\]]*[^\s<>\[\].,;:!?'")”’]"""
QUOTATION = r"``[^`']{1,200}+''|(?<!\S)`[^`'\n]{1,60}+'(?!\w)"
_URL = re.compile(URL)


def add_text(prose: Prose, source: str, start: int, end: int) -> None:
    """Adds a stretch without markup, in which a bare address is one word."""
    for address in _URL.finditer(source, start, end):
        prose.text(source[start : address.start()], start)
        prose.literal(address[0], *address.span())
        start = address.end()
    prose.text(source[start:end], start)


class InlineReader:
    """Reads one block. Each named alternative of `pattern` has a method `_on_<name>`.

    The method gets the match and the end of the stretch being read. It returns where to go on, or
    None if the match turns out to be plain text.
    """

    pattern: ClassVar[re.Pattern[str]]
    # Sequences of signs that stand for one character.
    signs: ClassVar[Mapping[str, str]] = {}

    def __init__(self, source: str) -> None:
        self.source = source
        self.prose = Prose()
        self.finder = Finder(source)
        self._depth = 0
        # Without a bound, a short name for a long text could make a small file fill the memory.
        self._allowance = 600 + 4 * len(source)

    def read(self, start: int, end: int) -> None:
        check_nesting(self._depth)
        self._depth += 1
        while start < end and (found := self.pattern.search(self.source, start, end)):
            self.prose.text(self.source[start : found.start()], start)
            after = getattr(self, f"_on_{found.lastgroup}")(found, end)
            if after is None:
                self.prose.text(found[0], found.start())
            start = max(after or 0, found.end())
        self.prose.text(self.source[start:end], start)
        self._depth -= 1

    def enclose(self, start: int, inner: tuple[int, int], end: int, bold: bool = False) -> int:
        """Reads the prose inside markup that runs from `start` to `end`."""
        self.read(*inner)
        self.prose.pair(start, end, bold)
        return end

    def flatten(self, reader: "InlineReader") -> str:
        """All that another reader reads, as plain text."""
        reader._depth = self._depth
        reader.read(0, len(reader.source))
        return reader.prose.plain

    def substitute(self, reader: "InlineReader", start: int, end: int) -> None:
        """Reads a name as the text it was defined to be, which is the source of `reader`."""
        if self.may_supply(reader.source):
            self.prose.literal(self.flatten(reader), start, end)

    def may_supply(self, words: str) -> bool:
        self._allowance -= len(words)
        return self._allowance >= 0

    def closer(self, pattern: str, start: int, end: int) -> re.Match[str] | None:
        found = self.finder.search(pattern, start)
        return found if found and found.end() <= end else None

    def _on_url(self, found: re.Match[str], end: int) -> int | None:
        self.prose.literal(found[0], *found.span())
        return found.end()

    def _on_sign(self, found: re.Match[str], end: int) -> int | None:
        self.prose.text(self.signs[found[0]], *found.span())
        return found.end()

    def _on_quotation(self, found: re.Match[str], end: int) -> int | None:
        """Quotes as typed where there were no curly ones: `so' and ``so''."""
        width, sign = (2, '"') if found[0][1] == "`" else (1, "'")
        self.prose.text(sign, found.start(), found.start() + width)
        self.prose.text(found[0][width:-width], found.start() + width)
        self.prose.text(sign, found.end() - width, found.end())
        return found.end()

    def _on_prefix(self, found: re.Match[str], end: int) -> int | None:
        """What opens each line of a quotation, and is no part of a sentence that starts there."""
        self.prose.text(" ", *found.span())
        return found.end()

    def _on_markup(self, found: re.Match[str], end: int) -> int | None:
        """Markup that stands for nothing."""
        return found.end()
