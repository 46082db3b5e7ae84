"""Sections as a writer means them: with their subsections, and detected where none is marked."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise
from typing import TYPE_CHECKING

from leadr.document import Document, Kind, Section, Span
from leadr.errors import NoSummaryError
from leadr.words import words_of

if TYPE_CHECKING:
    from leadr.analysis import Analysis


def section_at(analysis: Analysis, offset: int) -> Section:
    """The section around an offset, with its subsections. Without headings, the detected one."""
    document = analysis.document
    if not document.paragraphs:
        return Section(None, 0, Span(0, len(document.source)), range(0))
    if has_headings(document):
        sections = with_subsections(document.sections)
    else:
        sections = split_at_topic_changes(analysis)
        offset = _past_summary(document, offset)
    after = bisect_right(sections, offset, key=lambda section: section.span.start)
    return sections[max(after - 1, 0)]


def section_titled(analysis: Analysis, title: str) -> Section:
    """The first section with this title, or else the only one whose title holds these words.

    Letter case and punctuation do not count.
    """
    titled = [each for each in with_subsections(analysis.document.sections) if each.title]
    titles = [section.title or "" for section in titled]
    keys, wanted = [_title_key(each) for each in titles], _title_key(title)
    if title in titles:
        return titled[titles.index(title)]
    if wanted in keys:
        return titled[keys.index(wanted)]
    partial = [index for index, key in enumerate(keys) if wanted in key]
    if len(partial) == 1:
        return titled[partial[0]]
    similar = [titles[index] for index in partial[:3]] or get_close_matches(title, titles)
    hint = " Did you mean " + " or ".join(f'"{each}"' for each in similar) + "?" if similar else ""
    raise NoSummaryError(f'No section is titled "{title}".{hint}')


def has_headings(document: Document) -> bool:
    return any(section.title is not None for section in document.sections)


def split_at_topic_changes(analysis: Analysis) -> list[Section]:
    """`Document.sections`, cut again where a topic changes. A detected section has no title."""
    document = analysis.document
    levels = {change.paragraph: change.level for change in analysis.topic_changes}
    parts: list[Section] = []
    for section in document.sections:
        cuts = [index for index in section.paragraphs[1:] if index in levels]
        blocks = pairwise([section.paragraphs.start, *cuts, section.paragraphs.stop])
        starts = (document.paragraphs[index].span.start for index in cuts)
        spans = pairwise([section.span.start, *starts, section.span.end])
        for (first, stop), span in zip(blocks, spans, strict=True):
            part = replace(section, span=Span(*span), paragraphs=range(first, stop))
            if first != section.paragraphs.start:
                part = replace(part, title=None, level=max(levels[first], 1))
            parts.append(part)
    return parts


def with_subsections(sections: Sequence[Section]) -> list[Section]:
    """Each section, stretched over the deeper ones that follow it.

    A detected section counts as deeper than any heading, and holds no other.
    """
    stretched = list(sections)
    enclosing: list[int] = []
    for index, section in enumerate(sections):
        if section.title is not None:
            enclosing = [outer for outer in enclosing if sections[outer].level < section.level]
        for outer in enclosing:
            title, level = sections[outer].title, sections[outer].level
            span = Span(sections[outer].span.start, section.span.end)
            blocks = range(sections[outer].paragraphs.start, section.paragraphs.stop)
            stretched[outer] = Section(title, level, span, blocks)
        if section.title is not None:
            enclosing.append(index)
    return stretched


def sections_under(sections: Sequence[Section], title: re.Pattern[str]) -> set[int]:
    """Where the sections with such a title start, and their subsections."""
    starts: set[int] = set()
    depth = None
    for section in sections:
        if section.title is not None and (depth is None or section.level <= depth):
            depth = section.level if title.fullmatch(section.title[:80]) else None
        if depth is not None:
            starts.add(section.span.start)
    return starts


def paragraphs_in(document: Document, span: Span | None) -> range:
    """The indices of the blocks that overlap a span, or of them all."""
    blocks = document.paragraphs
    if span is None:
        return range(len(blocks))
    return range(
        bisect_right(blocks, span.start, key=lambda block: block.span.end),
        bisect_left(blocks, span.end, key=lambda block: block.span.start),
    )


def prose_in(document: Document, span: Span | None = None) -> list[int]:
    """The indices of the sentences that overlap a span, or of them all, headings left out."""
    start, end = span or (0, len(document.source))
    blocks = (document.paragraphs[index] for index in paragraphs_in(document, span))
    return [
        index
        for block in blocks
        if block.kind is not Kind.HEADING
        for index, sentence in enumerate(block.sentences, block.first)
        if sentence.span.end > start - block.span.start
        and sentence.span.start < end - block.span.start
    ]


def _past_summary(document: Document, offset: int) -> int:
    """An inserted summary stands before the detected section that it belongs to."""
    if not any(span.start <= offset <= span.end for span in document.summaries):
        return offset
    later = paragraphs_in(document, Span(offset, len(document.source)))
    return document.paragraphs[later.start].span.start if later else offset


def _title_key(title: str) -> str:
    return f" {' '.join(words_of(title.casefold()))} "
