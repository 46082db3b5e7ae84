"""Inserting a summary between its markers, and refreshing it there."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from leadr.anaphora import refers_back
from leadr.document import Document, Kind, Span
from leadr.editing.extents import insertion, is_inside_list
from leadr.editing.safety import checked
from leadr.editing.source_lines import newline_at, text_of
from leadr.editing.wrapping import HARD_BREAK, layout_of, unwrapped
from leadr.errors import LeadrError
from leadr.findings import Edit
from leadr.formats import format_named
from leadr.parsing import Parser
from leadr.sections import paragraphs_in, section_at

if TYPE_CHECKING:
    from leadr.analysis import Analysis

# The bare marker is version 1. A later one will be written "leadr:summary v2".
MARKER = "leadr:summary"
VERSION = 1
_PARAGRAPH_SENTENCES = 5
_VERSION = re.compile(rf"{MARKER}(?: v(\d{{1,9}}))?")
# Footnotes, labels and anchors must not occur twice.
_DEFINES_NAME = re.compile(
    r"\[\^|\^\[|\\(?:footnote|label|index)|footnote[:\[]|\[fn:|\[[#*\d][\w-]*\]_|\s_`|\{#|\bid="
)


def insert_summary(
    analysis: Analysis, sentences: Sequence[int], span: Span | None = None
) -> tuple[Edit, ...]:
    """Puts the summary of `span`, or of the document, at its top, or replaces the one it has.

    There are no edits if that one is up to date.
    """
    document = analysis.document
    block = _marked(document, sentences)
    edit: Edit | None
    if existing := _existing(analysis, span):
        _refuse_newer(text_of(document, existing))
        if text_of(document, existing) == block:
            return ()
        edit = Edit(existing, block)
    else:
        edit = insertion(document, _anchor(document, span), block)
    if edits := edit and checked(document, [edit]):
        return edits
    raise LeadrError("A summary cannot be inserted here without breaking the markup around it.")


def has_summary(analysis: Analysis, span: Span | None = None) -> bool:
    """Whether `insert_summary` would replace a summary."""
    return bool(analysis.document.summaries) and _existing(analysis, span) is not None


def _anchor(document: Document, span: Span | None) -> int:
    """The block that the summary goes in front of."""
    blocks, covered = document.paragraphs, paragraphs_in(document, span)
    # A logo, a row of badges or a preamble stays on top.
    first = next((index for index in covered if blocks[index].sentences), None)
    if first is None:
        return covered.start
    if blocks[first].kind is Kind.HEADING:
        # A document's first heading is its title only if no other is as high.
        others = (section for section in document.sections if section.paragraphs.start > first)
        is_title = all(section.level > blocks[first].level for section in others)
        return first + (span is not None or is_title)
    while is_inside_list(document, first):
        first -= 1
    return first


def _existing(analysis: Analysis, span: Span | None) -> Span | None:
    """The summary at the top or, for a whole section, wherever in it the writer has put it."""
    document = analysis.document
    blocks, anchor = document.paragraphs, _anchor(document, span)
    gaps = [anchor]
    if span is None or span == section_at(analysis, span.start).span:
        stop = paragraphs_in(document, span).stop
        heading = (index for index in range(anchor, stop) if blocks[index].kind is Kind.HEADING)
        # One that stands at a change of topic belongs to the detected section there.
        detected = {change.paragraph for change in analysis.topic_changes}
        own = range(anchor + 1 if span else 0, next(heading, stop) + 1)
        gaps += [gap for gap in own if gap not in detected]
    standing_before = {
        paragraphs_in(document, Span(summary.end, summary.end)).start: summary
        for summary in reversed(document.summaries)
    }
    return next((standing_before[gap] for gap in gaps if gap in standing_before), None)


def _refuse_newer(existing: str) -> None:
    marker = _VERSION.search(existing)
    if marker and int(marker[1] or 1) > VERSION:
        raise LeadrError(
            f"This summary's marker is version {marker[1]}, and this leadr writes version "
            f"{VERSION}: upgrade leadr to refresh it."
        )


def _marked(document: Document, sentences: Sequence[int]) -> str:
    syntax = format_named(document.format)
    layout = layout_of(document, document.paragraph_index(sentences[0])).unindented()
    texts = (
        layout.join([_quoted(document, row) for row in rows])
        for rows in _in_paragraphs(document, sentences)
    )
    blank = newline_at(document, document.span_of(sentences[0]).start) * 2
    return blank.join([syntax.comment(MARKER), *texts, syntax.comment(f"/{MARKER}")])


def _in_paragraphs(document: Document, sentences: Sequence[int]) -> list[list[int]]:
    """Of about equal length. A sentence that refers back stays with the one before it."""
    length = math.ceil(len(sentences) / math.ceil(len(sentences) / _PARAGRAPH_SENTENCES))
    paragraphs: list[list[int]] = [[]]
    for row in sentences:
        if len(paragraphs[-1]) >= length and not refers_back(document.sentences[row].text):
            paragraphs.append([])
        paragraphs[-1].append(row)
    return paragraphs


def _quoted(document: Document, row: int) -> str:
    """A sentence with its markup, if that means the same in a paragraph of its own."""
    sentence, source = document.sentences[row], text_of(document, document.span_of(row))
    if sentence.detachable and not _DEFINES_NAME.search(source) and not HARD_BREAK.search(source):
        blocks = Parser().parse(unwrapped(source), document.format).paragraphs
        if [block.kind for block in blocks] == [Kind.BODY]:
            return unwrapped(source)
    return format_named(document.format).escape(sentence.text)
