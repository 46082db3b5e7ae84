"""How a paragraph is laid out in lines, and how to lay new text out in the same way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_high

from leadr.document import Document, Kind, Paragraph, Span
from leadr.editing.source_lines import line_at, newline_at, text_of
from leadr.lines import LINE_END

# So many blocks each way settle what one paragraph leaves open.
_NEIGHBOURS = 12
# Lines longer than this are not wrapped, and a narrower column is not wrapping either.
_WIDTHS = range(30, 133)

SOFT_BREAK = re.compile(r"[ \t]*(?:\r\n|\r|\n)[ \t>]*")
HARD_BREAK = re.compile(r"(?:  |\\| \+|<br ?/?>)(?:\r\n|\r|\n)")
# Code, math, tags and link targets, in any format: a line end inside may change their meaning.
_UNBREAKABLE = re.compile(
    r"(`+).{1,200}?\1|\$[^$]{1,50}\$|\{[{%].{1,200}?[}%]\}|<[^<>\s][^<>]{0,200}>|\[\[.{1,200}?\]\]"
    r"|\]\([^()]{1,200}\)|\\verb(.).{1,200}?\2"
)
# At the start of a line these would be a list item, a heading, a quotation, a fence or a comment.
_OPENS_BLOCK = re.compile(
    r"[-+*=/]+(?:\s|$)|[>#|:%.<!]|~~~|```|\$\$|\[[\[^]|\(?(?:\d+|\w)[.)](?:\s|$)"
)


@dataclass(frozen=True, slots=True)
class Layout:
    # The line end, and the indentation or quotation marks that start the next line.
    line_break: str
    # The column at which lines are wrapped, if they are.
    width: int | None
    sentence_a_line: bool
    # Between sentences on one line: some writers type two spaces.
    space: str

    def join(self, sentences: Sequence[str], column: int = 0) -> str:
        """The sources of sentences, laid out from a column on. An empty one yields a gap."""
        if self.sentence_a_line:
            lines = (SOFT_BREAK.sub(self.line_break, sentence) for sentence in sentences)
            return self.line_break.join(lines)
        text = self.space.join(unwrapped(sentence) for sentence in sentences)
        return text if self.width is None else self._fill(text, column, self.width)

    def unindented(self) -> "Layout":
        return replace(self, line_break=self.line_break.rstrip(" \t>"))

    def _fill(self, text: str, column: int, width: int) -> str:
        indent = len(self.line_break.lstrip("\r\n"))
        filled = []
        for space, word in _breakable(text):
            if space and column + len(space) + len(word) > width:
                filled += [self.line_break, word]
                column = indent + len(word)
            else:
                filled += [space, word]
                column += len(space) + len(word)
        return "".join(filled)


def unwrapped(source: str) -> str:
    return SOFT_BREAK.sub(" ", source)


def layout_of(document: Document, index: int) -> Layout:
    """The layout of a paragraph or, where it is too short to show one, of those around it."""
    block = document.paragraphs[index]
    around = document.paragraphs[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
    own = _Habits.of(document, [block])
    usual = _Habits.of(document, [each for each in around if each.kind is Kind.BODY] or around)
    line_break = newline_at(document, block.span.start) + _indentation(document, block)
    spaces = own.gaps if " " in own.gaps or "  " in own.gaps else usual.gaps
    space = "  " if spaces.count("  ") > spaces.count(" ") else " "
    if own.shows_sentence_a_line(usual):
        return Layout(line_break, None, True, space)
    return Layout(line_break, own.width(usual), False, space)


@dataclass(frozen=True, slots=True)
class _Habits:
    # What stands between sentences, with any line break as "\n".
    gaps: list[str]
    # The lengths of the lines that end in mid-sentence, and of the paragraphs of a single line.
    wrapped: list[int]
    single: list[int]

    @staticmethod
    def of(document: Document, blocks: Sequence[Paragraph]) -> "_Habits":
        habits = _Habits([], [], [])
        for block in blocks:
            if block.kind is Kind.HEADING or not block.sentences:
                continue
            source = text_of(document, block.span)
            for one, other in pairwise(block.sentences):
                gap = source[one.span.end : other.span.start]
                habits.gaps.append("\n" if LINE_END.search(gap) else gap)
            for sentence in block.sentences:
                for end in LINE_END.finditer(source, *sentence.span):
                    habits.wrapped.append(_length(document, block.span.start + end.start()))
            if not LINE_END.search(source):
                habits.single.append(_length(document, block.span.start))
        return habits

    def shows_sentence_a_line(self, usual: "_Habits") -> bool:
        breaks = self.gaps.count("\n")
        if 2 * breaks < len(self.gaps) or (self.wrapped and breaks < len(self.gaps)):
            return False
        # A wrapped paragraph may happen to break after each of its few sentences.
        return breaks > 2 or usual.gaps.count("\n") > 0.6 * len(usual.gaps)

    def width(self, usual: "_Habits") -> int | None:
        is_telling = len(self.wrapped) > 3
        lengths = self.wrapped if is_telling else usual.wrapped
        if not lengths or (typical := median_high(lengths)) not in _WIDTHS:
            return None
        # A line with a long address sticks out, and says nothing of the margin.
        width = max(length for length in lengths if length <= typical * 1.15)
        if is_telling:
            # Its lines may all fall a little short of the margin that its neighbours show.
            return max((each for each in usual.wrapped if width < each <= width + 4), default=width)
        if self.wrapped:
            return width
        overlong = sum(length > width * 1.15 for length in usual.single)
        unwrapped_here = self.gaps and any(length > width * 1.15 for length in self.single)
        return None if unwrapped_here or overlong > len(usual.wrapped) else width


def _length(document: Document, offset: int) -> int:
    line = line_at(document, offset)
    return line.end - line.start


def _indentation(document: Document, block: Paragraph) -> str:
    """What starts a paragraph's second line, or would."""
    if block.kind is Kind.HEADING or not block.sentences:
        return ""
    if soft := SOFT_BREAK.search(document.source, *block.span):
        return LINE_END.split(soft[0])[-1]
    if document.format == "text" and block.kind is Kind.BODY:
        return ""  # Only the first line of a book's paragraph is indented.
    start = block.span.start + block.sentences[0].span.start
    return re.sub(r"[^>\t]", " ", text_of(document, Span(line_at(document, start).start, start)))


def _breakable(text: str) -> Iterator[tuple[str, str]]:
    """The text in pieces, each with the spaces before it, which may become a line break."""
    masked = _UNBREAKABLE.sub(lambda match: match[0].replace(" ", "x"), text)
    space, start = "", 0
    for gap in re.finditer(" +", masked):
        if not _OPENS_BLOCK.match(text, gap.end()) and not text.endswith(
            ("\\", "::", " +"), 0, gap.start()
        ):
            yield space, text[start : gap.start()]
            space, start = gap[0], gap.end()
    yield space, text[start:]
