"""Inserting a heading where a new topic starts."""

from collections.abc import Callable

from leadr.document import Document, Kind, Span
from leadr.editing.extents import insertion
from leadr.editing.safety import checked
from leadr.editing.source_lines import newline_at
from leadr.editing.titles import draft_title
from leadr.findings import Edit
from leadr.formats import format_named


def insert_heading(
    document: Document, paragraph_index: int, level: int, rarity: Callable[[str], int]
) -> tuple[Edit, ...] | None:
    """Puts a heading before a paragraph. `rarity` gives a stem's rarity, from 1 to 12."""
    block = document.paragraphs[paragraph_index]
    if block.kind is Kind.HEADING:
        return None
    title = draft_title(document, paragraph_index, rarity)
    heading = format_named(document.format).heading(title, level, document)
    newline = newline_at(document, block.span.start)
    heading = heading.replace("\n", newline)
    edit = insertion(document, paragraph_index, heading)
    for start, end in document.summaries:
        # The summary of a detected section belongs under its new heading.
        if end <= block.span.start and not document.source[end : block.span.start].strip():
            edit = Edit(Span(start, start), heading + newline * 2)
    return checked(document, [edit], added=heading) if edit else None
