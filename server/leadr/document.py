"""A document as frozen plain data. Every position is a code-point offset into the source."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from leadr.lines import Lines


class Span(NamedTuple):
    start: int
    end: int


class Kind(StrEnum):
    """What a block is. Only `BODY` is expected to flow; the rest is context."""

    HEADING = "heading"
    BODY = "body"
    ITEM = "item"
    QUOTE = "quote"
    # A note, callout, footnote, theorem or proof.
    ASIDE = "aside"
    # Code, a table, displayed math, a figure or caption, a rule, a reference entry: no sentences.
    OPAQUE = "opaque"


@dataclass(frozen=True, slots=True)
class Sentence:
    # The prose as a reader sees it: markup removed, white space folded, accents composed.
    text: str
    # Relative to the start of its paragraph, so that an edit elsewhere leaves it valid. It
    # includes markup that opens or closes at the sentence's edges.
    span: Span
    words: int
    # False where emphasis or a link runs on into a neighbour, or a comment or displayed equation
    # lies inside, so that cutting the span out would break the markup.
    detachable: bool = True


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Any block. A heading has exactly one sentence, its title."""

    kind: Kind
    # A heading's span includes its markers and underline. No span includes the last line end.
    span: Span
    sentences: tuple[Sentence, ...]
    # The index in `Document.sentences` of its first sentence, or of the next one if it has none.
    first: int
    # A heading's depth as the format counts it, from 1; otherwise 0.
    level: int = 0
    # It opens with a bold run-in, which counts as a heading.
    run_in: bool = False

    @property
    def indices(self) -> range:
        """Where its sentences stand in `Document.sentences`."""
        return range(self.first, self.first + len(self.sentences))


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and what follows it up to the next heading of any level."""

    # None, with level 0, for the text before the first heading.
    title: str | None
    level: int
    span: Span
    # Indices into `Document.paragraphs`, the heading included.
    paragraphs: range


@dataclass(frozen=True, slots=True)
class Comment:
    span: Span
    # Without its delimiters, and stripped.
    text: str


@dataclass(frozen=True)
class Document:
    source: str
    # A name that `leadr.formats.format_named` knows.
    format: str
    paragraphs: tuple[Paragraph, ...]
    # Every paragraph's sentences in order, titles of headings too. Predictions have a row for each.
    sentences: tuple[Sentence, ...]
    sections: tuple[Section, ...]
    comments: tuple[Comment, ...] = ()
    front_matter: Span | None = None
    # Inserted summaries, markers included. Nothing inside them is among the paragraphs.
    summaries: tuple[Span, ...] = ()

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.source)

    @cached_property
    def words(self) -> int:
        """The words of the sentences read, headings left out."""
        prose = (block for block in self.paragraphs if block.kind is not Kind.HEADING)
        return sum(sentence.words for block in prose for sentence in block.sentences)

    @cached_property
    def _firsts(self) -> list[int]:
        return [block.first for block in self.paragraphs]

    def paragraph_index(self, sentence: int) -> int:
        return bisect_right(self._firsts, sentence) - 1

    def paragraph_of(self, sentence: int) -> Paragraph:
        return self.paragraphs[self.paragraph_index(sentence)]

    def section_of(self, paragraph: int) -> Section:
        after = bisect_right(self.sections, paragraph, key=lambda each: each.paragraphs.start)
        return self.sections[after - 1]

    def indices_of(self, section: Section) -> range:
        """Where a section's sentences stand in `sentences`, its title among them."""
        if not section.paragraphs:
            return range(0)
        first, last = (self.paragraphs[section.paragraphs[end]] for end in (0, -1))
        return range(first.first, last.indices.stop)

    def span_of(self, sentence: int) -> Span:
        """A sentence's span in the source."""
        origin, span = self.paragraph_of(sentence).span.start, self.sentences[sentence].span
        return Span(origin + span.start, origin + span.end)
