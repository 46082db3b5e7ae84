"""The reverse outline: every section and paragraph reduced to its key sentence."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from leadr.document import Document, Kind, Paragraph, Section, Span
from leadr.sections import split_at_topic_changes, with_subsections
from leadr.summary.key import blocks_of, merits
from leadr.summary.readable import Standing, standing

if TYPE_CHECKING:
    from leadr.analysis import Analysis

# Writers tend to put the point of a paragraph first, and that of a section even more so.
_TOPIC_SENTENCE = 0.2
# An outline must name a sentence, so one that does not read on its own only ranks lower.
_HANDICAP = {
    Standing.ALONE: 0.0,
    Standing.AFTER_PREVIOUS: 1.0,
    Standing.UNPUNCTUATED: 1.0,
    Standing.UNFIT: 1.5,
}


@dataclass(frozen=True, slots=True)
class OutlineParagraph:
    """A paragraph of prose, or a whole list."""

    span: Span
    words: int
    # An index into `Document.sentences`.
    key_sentence: int


@dataclass(frozen=True, slots=True)
class OutlineSection:
    # None for a detected section, and for the text before the first heading.
    title: str | None
    level: int
    detected: bool
    # Its heading, or else its first block.
    opening: Span
    # With its subsections, so that sections nest by their spans.
    span: Span
    # Up to the next section of any level, and with its subsections.
    words: int
    total_words: int
    # The indices in `Document.sentences` of its own prose, and the key one among them.
    sentences: range
    key_sentence: int | None
    paragraphs: tuple[OutlineParagraph, ...]


def outline(analysis: Analysis) -> list[OutlineSection]:
    """The sections in order, marked and detected. In text that is not English, openers are key."""
    document = analysis.document
    sections = split_at_topic_changes(analysis)
    detected = {change.paragraph for change in analysis.topic_changes}
    words_before = [0, *accumulate(map(_words, document.paragraphs))]
    entries = []
    for section, whole in zip(sections, with_subsections(sections), strict=True):
        own, blocks = section.paragraphs, _prose_blocks(document, section)
        if section.title is None and not blocks:
            continue
        rows = (
            range(_rows(document, blocks[0]).start, _rows(document, blocks[-1]).stop)
            if blocks
            else range(0)
        )
        rank = dict(zip(rows, _ranks(analysis, rows), strict=True))
        paragraphs = tuple(
            OutlineParagraph(
                Span(document.paragraphs[run[0]].span.start, document.paragraphs[run[-1]].span.end),
                words_before[run.stop] - words_before[run.start],
                max(_rows(document, run), key=rank.__getitem__),
            )
            for run in blocks
        )
        entries.append(
            OutlineSection(
                title=section.title,
                level=section.level,
                detected=section.title is None and own.start in detected,
                opening=document.paragraphs[own.start].span,
                span=whole.span,
                words=words_before[own.stop] - words_before[own.start],
                total_words=words_before[whole.paragraphs.stop] - words_before[own.start],
                sentences=rows,
                key_sentence=max(rows, key=rank.__getitem__, default=None),
                paragraphs=paragraphs,
            )
        )
    return entries


def _ranks(analysis: Analysis, rows: range) -> list[float]:
    document, predictions = analysis.document, analysis.predictions
    if predictions is None or not rows:
        return [0.0] * len(rows)
    key = predictions.key[rows.start : rows.stop]
    merit = merits(document, list(rows), key, predictions.meanings(rows))
    merit[0] += _TOPIC_SENTENCE
    return [
        value
        + _TOPIC_SENTENCE * (row == block.first)
        - _HANDICAP[standing(document.sentences[row].text)]
        for row, block, value in zip(rows, blocks_of(document, rows), merit.tolist(), strict=True)
    ]


def _prose_blocks(document: Document, section: Section) -> list[range]:
    """Runs of block indices: one for each paragraph with prose, and one for each list."""
    runs: list[range] = []
    for index in section.paragraphs:
        block = document.paragraphs[index]
        if block.kind is Kind.HEADING or not block.sentences:
            continue
        follows_item = (
            runs and runs[-1].stop == index and document.paragraphs[index - 1].kind is Kind.ITEM
        )
        start = runs.pop().start if block.kind is Kind.ITEM and follows_item else index
        runs.append(range(start, index + 1))
    return runs


def _rows(document: Document, blocks: range) -> range:
    return range(document.paragraphs[blocks[0]].first, document.paragraphs[blocks[-1]].indices.stop)


def _words(block: Paragraph) -> int:
    return 0 if block.kind is Kind.HEADING else sum(sentence.words for sentence in block.sentences)
