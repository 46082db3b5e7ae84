"""The whole lines that blocks take up, and the gaps between them.

A block's span leaves out markup on neighbouring lines that belongs to it: an anchor, a comment,
the `\\begin` and `\\end` around a list.
"""

import re
from collections.abc import Iterator

from leadr.document import Document, Kind, Span
from leadr.editing.source_lines import (
    count_line_ends,
    line_at,
    lines_between,
    newline_at,
    text_of,
    text_start,
)
from leadr.findings import Edit

# Lines that belong to the block below: always, if it is a heading or touches, or if it touches.
_IGNORE = re.compile(r"\W*leadr:\s*ignore\b(?!.file)", re.IGNORECASE)
_ANCHOR = re.compile(r"\s*(?:\.\. _[^:]+:|\([\w:.-]+\)=|<a (?:id|name)=.*|\[[\[#].*\])\s*")
_PREFIX = re.compile(
    r"\s*(?:#\+(?:name|caption|attr_\w+):.*|\\noindent|\.\w.*|\[(?!/?leadr:).*\])\s*", re.IGNORECASE
)
# Lines that belong to the block above.
_SUFFIX = re.compile(r"\s*(?:\{:.*\}|\\label\{.*\}|<\w+[:-][\w:.-]+>)\s*")
# Markup that comes in pairs, of which a move must take both or neither.
_BRACKET = re.compile(
    r"(?P<closer>\\end\{|#\+end_|</[a-z][\w.]*>|^\s*:::+\s*$|leadr: ?on\b|/leadr:summary)"
    r"|\\begin\{|#\+begin_|<(?!img|br|hr)[a-z][\w.]*(?:\s[^<>]*)?(?<!/)>|^\s*:::+ *[^:\s]"
    r"|leadr: ?(?:off|summary)",
    re.IGNORECASE,
)
# What ends a LaTeX document's text, and so belongs to no section.
_BACK_MATTER = re.compile(
    r"\s*(?:\\(?:end\{document|appendix|bibliography|printbib)|#bibliography)"
)


def extent_of(document: Document, blocks: range) -> Span | None:
    """The lines of a run of blocks, or None if they cannot be cut out whole."""
    first, last = document.paragraphs[blocks[0]], document.paragraphs[blocks[-1]]
    above, below = _lines_before(document, blocks.start), _lines_before(document, blocks.stop)
    if _shares_line(document, blocks.start) or _shares_line(document, blocks.stop):
        return None
    start = _lead_in(document, blocks.start)
    end = line_at(document, last.span.end).end
    for line in below:
        if not _SUFFIX.fullmatch(text_of(document, line)):
            break
        end = line.end
    unopened, unclosed = _imbalance(document, Span(start, end), blocks)
    for line in reversed([line for line in above if line.end < start]):
        if unopened > 0:
            start, unopened = line.start, unopened - _depth(text_of(document, line))
    for line in (line for line in below if line.start > end):
        if unclosed > 0:
            end, unclosed = line.end, unclosed + _depth(text_of(document, line))
    if unopened or unclosed:
        return None
    if first.kind is Kind.HEADING:
        end = _section_end(document, blocks.stop, end)
    return Span(start, end)


def cut(document: Document, extent: Span) -> Edit:
    """Deletes lines, and leaves the wider of the gaps around them."""
    before, after = _blank_before(document, extent.start), _blank_after(document, extent.end)
    at_start = before.start == text_start(document)
    wider_after = _line_ends(document, after) > _line_ends(document, before)
    if after.end == len(document.source) or (wider_after and not at_start):
        return Edit(Span(before.start, extent.end), "")
    return Edit(Span(extent.start, after.end), "")


def insertion(document: Document, before: int, text: str) -> Edit | None:
    """Puts lines in front of a block, or after the last, as a block of their own."""
    if before == len(document.paragraphs):
        end = _end_of_text(document)
        return Edit(Span(end, end), _separator(document, before - 1) + text)
    if _shares_line(document, before):
        return None
    start, separator = _lead_in(document, before), _separator(document, before)
    if document.paragraphs[before].kind not in (Kind.BODY, Kind.HEADING):
        start = _before_openers(document, before, start)
    gap = _blank_before(document, start)
    missing = count_line_ends(separator) - _line_ends(document, gap)
    padding = newline_at(document, start) * missing if gap.start > text_start(document) else ""
    return Edit(Span(start, start), padding + text + separator)


def is_inside_list(document: Document, before: int) -> bool:
    """Whether the gap in front of a block lies between two list items."""
    around = document.paragraphs[max(before - 1, 0) : before + 1]
    return [block.kind for block in around] == [Kind.ITEM, Kind.ITEM]


def _lead_in(document: Document, index: int) -> int:
    """Where a block starts, with the lines above it that name or style it."""
    block = document.paragraphs[index]
    start, touching = line_at(document, block.span.start).start, True
    for line in reversed(_lines_before(document, index)):
        text = text_of(document, line)
        if not text.strip():
            touching = False
        elif (
            _IGNORE.match(text)
            or (_ANCHOR.fullmatch(text) and (touching or block.kind is Kind.HEADING))
            or (_PREFIX.fullmatch(text) and touching)
        ):
            start, touching = line.start, True
        else:
            break
    return start


def _before_openers(document: Document, index: int, start: int) -> int:
    for line in reversed([line for line in _lines_before(document, index) if line.end < start]):
        text = text_of(document, line)
        if "{document}" in text or (text.strip() and _depth(text) <= 0):
            break
        if text.strip():
            start = line.start
    return start


def _section_end(document: Document, following: int, end: int) -> int:
    """A section also owns the includes, comments and link targets after its last block."""
    at_end = following == len(document.paragraphs)
    if not at_end and document.paragraphs[following].kind is not Kind.HEADING:
        return end
    limit = len(document.source) if at_end else _lead_in(document, following)
    depth = 0
    for line in lines_between(document, end, limit):
        text = text_of(document, line)
        depth += _depth(text)
        if depth < 0 or _BACK_MATTER.match(text):
            break
        if depth == 0 and text.strip():
            end = line.end
    return end


def _end_of_text(document: Document) -> int:
    end = line_at(document, document.paragraphs[-1].span.end).end
    for line in _lines_before(document, len(document.paragraphs)):
        text = text_of(document, line)
        if _BACK_MATTER.match(text) or (not text.strip() and line.start > end):
            break
        end = line.end
    return end


def _lines_before(document: Document, index: int) -> list[Span]:
    """The lines between a block and the one before it."""
    blocks = document.paragraphs
    floor = document.front_matter.end if document.front_matter else 0
    start = line_at(document, blocks[index - 1].span.end).end + 1 if index else floor
    if index == len(blocks):
        return lines_between(document, start, len(document.source))
    return lines_between(document, start, line_at(document, blocks[index].span.start).start - 1)


def _shares_line(document: Document, index: int) -> bool:
    """Whether a block starts on the line on which the one before it ends."""
    blocks, line = document.paragraphs, document.lines.line
    inside = 0 < index < len(blocks)
    return inside and line(blocks[index - 1].span.end) == line(blocks[index].span.start)


def _imbalance(document: Document, extent: Span, blocks: range) -> tuple[int, int]:
    """How many constructs the markup between blocks closes unopened, and leaves unclosed."""
    unopened = depth = 0
    for markup in _markup_between(document, extent, blocks):
        for bracket in _BRACKET.finditer(markup):
            depth += -1 if bracket["closer"] else 1
            if depth < 0:
                unopened, depth = unopened + 1, 0
    return unopened, depth


def _markup_between(document: Document, extent: Span, blocks: range) -> Iterator[str]:
    position = extent.start
    for index in blocks:
        span = document.paragraphs[index].span
        yield from document.source[position : span.start].splitlines()
        position = span.end
    yield from document.source[position : extent.end].splitlines()


def _depth(line: str) -> int:
    return sum(-1 if bracket["closer"] else 1 for bracket in _BRACKET.finditer(line))


def _separator(document: Document, index: int) -> str:
    """A blank line, except in plain text whose paragraphs follow each other without one."""
    blocks = document.paragraphs
    newline = newline_at(document, blocks[index].span.start)
    around = range(max(index - 2, 1), min(index + 3, len(blocks)))
    packed = (
        document.format == "text"
        and around
        and not any(_lines_before(document, each) for each in around)
    )
    return newline if packed else newline * 2


def _blank_before(document: Document, start: int) -> Span:
    """From the end of the last line with text up to a line's start."""
    position, floor = start, text_start(document)
    while position > floor and document.source[position - 1] in " \t\r\n":
        position -= 1
    return Span(line_at(document, position).end if position > floor else floor, start)


def _blank_after(document: Document, end: int) -> Span:
    """From a line's end up to the start of the next line with text."""
    text = re.compile(r"[^ \t\r\n]").search(document.source, end)
    return Span(end, line_at(document, text.start()).start if text else len(document.source))


def _line_ends(document: Document, span: Span) -> int:
    return count_line_ends(text_of(document, span))
