"""The editor's text, and LSP positions to offsets and back.

pygls has its own, but it breaks lines where LSP does not (form feed, U+2028 and others), clamps a
column wrongly, and splits the whole text for each conversion.
"""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol import types

from leadr.document import Span
from leadr.findings import Edit
from leadr.lines import LINE_END

# The characters that take more than one unit of each position encoding. A byte that is not valid
# UTF-8 reaches us as U+DC80 to U+DCFF, and is still one byte to the editor.
WIDE = {
    "utf-8": re.compile(r"[^\x00-\x7f\udc80-\udcff]"),
    "utf-16": re.compile(r"[^\x00-\uffff]"),
}

PlainRange = dict[str, dict[str, int]]


class Buffer:
    """One version of a text. It never changes, so a worker can hold it while the writer types."""

    def __init__(self, text: str, encoding: str, line_starts: list[int] | None = None) -> None:
        self.text = text
        self._encoding = encoding
        self._starts = line_starts or [0, *(end.end() for end in LINE_END.finditer(text))]
        self._wide = None if text.isascii() else WIDE.get(encoding)
        self._wide_by_line: dict[int, tuple[list[int], list[int]]] = {}

    def changed(self, change: types.TextDocumentContentChangeEvent) -> "Buffer":
        """Scans only the inserted text for line ends."""
        if isinstance(change, types.TextDocumentContentChangeWholeDocument):
            return Buffer(change.text, self._encoding)
        start, end = self.span(change.range)
        text = self.text[:start] + change.text + self.text[end:]
        shift = len(text) - len(self.text)
        # The change may join a CR to an LF at either edge, so the scan goes a little past both.
        before = self._starts[: max(1, bisect_left(self._starts, start))]
        ends = LINE_END.finditer(text, max(0, start - 1), end + shift + 1)
        inside = [line_end.end() for line_end in ends if line_end.end() <= end + shift]
        after = [offset + shift for offset in self._starts[bisect_right(self._starts, end) :]]
        return Buffer(text, self._encoding, before + inside + after)

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._starts):
            return len(self.text)
        start, end = self._line(position.line)
        columns, extra = self._wide_characters(position.line)
        passed = bisect_left(
            range(len(columns)), position.character, key=lambda n: columns[n] + extra[n]
        )
        column = position.character - extra[passed]
        # A position inside a character means its start.
        if passed and column <= columns[passed - 1]:
            column = columns[passed - 1]
        return min(start + column, end)

    def span(self, range: types.Range) -> Span:
        return Span(*sorted((self.offset(range.start), self.offset(range.end))))

    def line(self, offset: int) -> int:
        """Counted from 1, for the writer."""
        return bisect_right(self._starts, offset)

    def range(self, span: Span) -> types.Range:
        start, end = self._position(span.start), self._position(span.end)
        return types.Range(types.Position(*start), types.Position(*end))

    def plain_range(self, span: Span) -> PlainRange:
        start, end = self._position(span.start), self._position(span.end)
        return {
            "start": {"line": start[0], "character": start[1]},
            "end": {"line": end[0], "character": end[1]},
        }

    def text_edits(self, edits: tuple[Edit, ...]) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(edit.span), edit.text) for edit in edits]

    def _position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        column = offset - self._starts[line]
        if self._wide is None:
            return line, column
        columns, extra = self._wide_characters(line)
        return line, column + extra[bisect_left(columns, column)]

    def _line(self, line: int) -> Span:
        """Without its line end."""
        start = self._starts[line]
        if line + 1 == len(self._starts):
            return Span(start, len(self.text))
        end = self._starts[line + 1]
        return Span(start, end - (2 if self.text.endswith("\r\n", start, end) else 1))

    def _wide_characters(self, line: int) -> tuple[list[int], list[int]]:
        """Their columns, and the extra units taken by the first 0, 1, 2, ... of them."""
        if line not in self._wide_by_line:
            start, end = self._line(line)
            found = list(self._wide.finditer(self.text, start, end)) if self._wide else []
            self._wide_by_line[line] = (
                [match.start() - start for match in found],
                list(accumulate((self._units(match[0]) - 1 for match in found), initial=0)),
            )
        return self._wide_by_line[line]

    def _units(self, wide: str) -> int:
        return len(wide.encode(errors="surrogatepass")) if self._encoding == "utf-8" else 2
