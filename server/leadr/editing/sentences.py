"""Moving and removing single sentences."""

import re
from collections.abc import Sequence
from itertools import takewhile

from leadr.document import Document, Kind, Span
from leadr.editing.blocks import remove_paragraph
from leadr.editing.extents import cut, extent_of, insertion
from leadr.editing.safety import checked, is_leaned_on
from leadr.editing.source_lines import line_at, text_of
from leadr.editing.wrapping import HARD_BREAK, SOFT_BREAK, layout_of, unwrapped
from leadr.findings import Edit, Place
from leadr.sentence_ends import is_finished

_TOKEN = re.compile(r"\s+|\S+")


def remove_sentence(document: Document, index: int) -> tuple[Edit, ...] | None:
    home = document.paragraph_index(index)
    if len(document.paragraphs[home].sentences) == 1:
        return remove_paragraph(document, home)
    if not _can_leave(document, index) or (edit := _departure(document, index)) is None:
        return None
    return checked(document, [edit], removed=unwrapped(_source(document, index)))


def move_sentence(document: Document, index: int, place: Place) -> tuple[Edit, ...] | None:
    """Moves a sentence into a gap. After a heading means the start of what follows it."""
    if not _can_leave(document, index) or not is_finished(document.sentences[index].text):
        return None
    home, target = document.paragraph_index(index), document.paragraph_index(place.sentence)
    gap = place.sentence + place.after
    if document.paragraphs[target].kind is Kind.HEADING:
        if not place.after:
            return None
        target += 1
        if not _is_plain_body(document, target):
            return _move_to_own_paragraph(document, index, target)
    if not _can_receive(document, target, gap) or (home == target and gap in (index, index + 1)):
        return None
    rows = document.paragraphs[target].indices
    order = [row for row in rows if row != index]
    order.insert(sum(row < gap for row in order), index)
    arrival = _reordered(document, target, order)
    if home == target:
        return checked(document, [arrival]) if arrival else None
    departure = _departure(document, index)
    return checked(document, [departure, arrival]) if departure and arrival else None


def _move_to_own_paragraph(document: Document, index: int, before: int) -> tuple[Edit, ...] | None:
    home = document.paragraph_index(index)
    if home == before:
        return None
    text = layout_of(document, home).unindented().join([_source(document, index)])
    departure, arrival = _departure(document, index), insertion(document, before, text)
    return checked(document, [departure, arrival]) if departure and arrival else None


def _can_leave(document: Document, index: int) -> bool:
    block = document.paragraph_of(index)
    carries_run_in = block.run_in and index == block.first
    return (
        block.kind is not Kind.HEADING
        and not carries_run_in
        and _is_plain(document, index)
        and not is_leaned_on(document, index)
    )


def _can_receive(document: Document, paragraph: int, gap: int) -> bool:
    block = document.paragraphs[paragraph]
    if gap == block.first:
        return not block.run_in
    before = document.sentences[gap - 1]
    inside_markup = (
        not before.detachable and gap in block.indices and not document.sentences[gap].detachable
    )
    return is_finished(before.text) and not inside_markup


def _is_plain_body(document: Document, paragraph: int) -> bool:
    if paragraph == len(document.paragraphs):
        return False
    block = document.paragraphs[paragraph]
    return block.kind is Kind.BODY and not block.run_in and bool(block.sentences)


def _departure(document: Document, index: int) -> Edit | None:
    home = document.paragraph_index(index)
    block = document.paragraphs[home]
    if len(block.sentences) > 1:
        return _reordered(document, home, [row for row in block.indices if row != index])
    extent = extent_of(document, range(home, home + 1))
    alone = extent and text_of(document, extent).strip() == _source(document, index)
    return cut(document, extent) if extent and alone and block.kind is Kind.BODY else None


def _reordered(document: Document, paragraph: int, order: Sequence[int]) -> Edit | None:
    """Makes a paragraph hold these sentences, touching no line before the first change."""
    rows, layout = document.paragraphs[paragraph].indices, layout_of(document, paragraph)
    head = _shared_start(rows, order)
    tail = _shared_start(rows[head:][::-1], order[head:][::-1])
    if layout.width is not None:
        # The lines after the change are filled again, as far as that is safe.
        following = rows[len(rows) - tail :]
        tail -= len(list(takewhile(lambda row: _can_refill(document, row, rows), following)))
    old, new = rows[head : len(rows) - tail], order[head : len(order) - tail]
    gaps = [_gap_before(document, row) for row in range(old.start, old.stop + 1) if row in rows[1:]]
    if not all(map(_is_space, gaps)) or not all(_is_plain(document, row) for row in new):
        return None
    start = document.span_of(rows[head - 1]).end if head else document.span_of(rows[0]).start
    end = document.span_of(old.stop).start if tail else document.span_of(rows[-1]).end
    sources = [_source(document, row) if row in rows else _arriving(document, row) for row in new]
    column = start - line_at(document, start).start
    text = layout.join([""] * bool(head) + sources + [""] * bool(tail), column)
    if head and tail and not new and any(SOFT_BREAK.search(gap) for gap in gaps):
        text = layout.line_break
    return _trimmed(document, Span(start, end), text)


def _arriving(document: Document, row: int) -> str:
    """Line breaks at a margin mean nothing elsewhere. Those that the writer chose are kept."""
    source = _source(document, row)
    chosen = layout_of(document, document.paragraph_index(row)).sentence_a_line
    return source if chosen else unwrapped(source)


def _shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    pairs = zip(one, other, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _can_refill(document: Document, row: int, rows: range) -> bool:
    spaced = row == rows[-1] or _is_space(_gap_before(document, row + 1))
    return spaced and _is_plain(document, row)


def _is_plain(document: Document, row: int) -> bool:
    return document.sentences[row].detachable and not HARD_BREAK.search(_source(document, row))


def _is_space(gap: str) -> bool:
    return not unwrapped(gap).strip() and not HARD_BREAK.search(gap)


def _gap_before(document: Document, row: int) -> str:
    return document.source[document.span_of(row - 1).end : document.span_of(row).start]


def _source(document: Document, row: int) -> str:
    return text_of(document, document.span_of(row))


def _trimmed(document: Document, span: Span, text: str) -> Edit:
    """The edit less the words at either end that it leaves as they are."""
    old, new = _TOKEN.findall(text_of(document, span)), _TOKEN.findall(text)
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    start = span.start + len("".join(old[:head]))
    end = span.end - len("".join(old[len(old) - tail :]))
    return Edit(Span(start, end), "".join(new[head : len(new) - tail]))
