"""Moving and removing whole paragraphs and sections."""

from leadr.document import Document, Kind, Span
from leadr.editing.extents import cut, extent_of, insertion, is_inside_list
from leadr.editing.safety import checked, is_leaned_on
from leadr.editing.source_lines import text_of
from leadr.findings import Edit, Place
from leadr.sentence_ends import introduces


def remove_paragraph(document: Document, paragraph_index: int) -> tuple[Edit, ...] | None:
    if not _can_leave(document, paragraph_index):
        return None
    span = document.paragraphs[paragraph_index].span
    extent = extent_of(document, range(paragraph_index, paragraph_index + 1))
    # An anchor or a comment on its lines is not ours to delete.
    if extent is None or text_of(document, extent).strip() != text_of(document, span).strip():
        return None
    if any(span.start <= comment.span.start < span.end for comment in document.comments):
        return None
    return checked(document, [cut(document, extent)], removed=text_of(document, span))


def move_paragraph(
    document: Document, paragraph_index: int, place: Place
) -> tuple[Edit, ...] | None:
    """Moves a paragraph beside that of `place`, and past any list or code that belongs there."""
    if not _can_leave(document, paragraph_index):
        return None
    blocks = document.paragraphs
    before = document.paragraph_index(place.sentence) + place.after
    while 0 < before < len(blocks) and _belongs_to_previous(document, before):
        before += 1 if place.after else -1
    return move_blocks(document, range(paragraph_index, paragraph_index + 1), before)


def move_blocks(document: Document, paragraphs: range, before: int) -> tuple[Edit, ...] | None:
    """Moves a run of blocks in front of another, or to the end if `before` is their number.

    This is the writer's own decision, so only the markup can forbid it. Lists move whole.
    """
    count = len(document.paragraphs)
    if not (0 <= paragraphs.start < paragraphs.stop <= count and 0 <= before <= count):
        return None
    if paragraphs.start <= before <= paragraphs.stop:
        return None
    if any(is_inside_list(document, gap) for gap in (paragraphs.start, paragraphs.stop, before)):
        return None
    extent = extent_of(document, paragraphs)
    arrival = extent and insertion(document, before, text_of(document, extent))
    if extent is None or arrival is None:
        return None
    departure = cut(document, extent)
    return (
        None if _overlap(departure.span, arrival.span) else checked(document, [departure, arrival])
    )


def _can_leave(document: Document, index: int) -> bool:
    block = document.paragraphs[index]
    return (
        block.kind is Kind.BODY
        and bool(block.sentences)
        and not is_leaned_on(document, block.indices[-1])
    )


def _belongs_to_previous(document: Document, index: int) -> bool:
    previous, block = document.paragraphs[index - 1], document.paragraphs[index]
    introduced = (
        previous.kind is not Kind.HEADING
        and block.kind is not Kind.HEADING
        and bool(previous.sentences)
        and introduces(previous.sentences[-1].text)
    )
    return introduced or is_inside_list(document, index)


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
