"""Reasons not to offer an edit."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from leadr.anaphora import refers_back
from leadr.document import Document, Kind, Span
from leadr.editing.source_lines import line_at
from leadr.findings import Edit
from leadr.parsing import Parser
from leadr.sections import paragraphs_in
from leadr.sentence_ends import introduces
from leadr.words import words_of

# Other text may refer to these, so they are not ours to delete.
_LABEL = re.compile(r"\\label\{|\{#\w|<a (?:id|name)=")


def is_leaned_on(document: Document, last: int) -> bool:
    """Whether what follows a sentence would be stranded without it."""
    if introduces(document.sentences[last].text):
        return True
    if last + 1 == len(document.sentences) or document.paragraph_of(last + 1).kind is Kind.HEADING:
        return False
    return refers_back(document.sentences[last + 1].text)


def checked(
    document: Document, edits: Iterable[Edit], removed: str = "", added: str = ""
) -> tuple[Edit, ...] | None:
    """The edits in order, if the text around them reads as before, but for the source given.

    No list of special cases knows every way in which eight formats can break, so the edited
    stretches are parsed again. They must keep their words, and their headings, items and code.
    """
    if _LABEL.search(removed):
        return None
    ordered = tuple(sorted(edits, key=lambda edit: edit.span))
    before, after = _tally(document, added), _tally(document, removed)
    for window, inside in _windows(document, ordered):
        before += _tally(document, document.source[window.start : window.end])
        after += _tally(document, _edited(document.source, window, inside))
    return ordered if before == after else None


def _windows(document: Document, edits: Sequence[Edit]) -> list[tuple[Span, list[Edit]]]:
    """Each edit with the blocks that it touches and one more each way. Overlaps are joined."""
    blocks = document.paragraphs
    windows: list[tuple[Span, list[Edit]]] = []
    for edit in edits:
        touched = paragraphs_in(document, edit.span)
        start, end = 0, len(document.source)
        if touched.start > 0:
            start = line_at(document, blocks[touched.start - 1].span.start).start
        if touched.stop < len(blocks):
            end = line_at(document, blocks[touched.stop].span.end).end
        inside = [edit]
        if windows and windows[-1][0].end >= start:
            earlier, others = windows.pop()
            start, inside = earlier.start, [*others, edit]
        windows.append((Span(min(start, edit.span.start), max(end, edit.span.end)), inside))
    return windows


def _edited(source: str, window: Span, edits: Sequence[Edit]) -> str:
    pieces, position = [], window.start
    for edit in edits:
        pieces += [source[position : edit.span.start], edit.text]
        position = edit.span.end
    return "".join(pieces) + source[position : window.end]


def _tally(document: Document, source: str) -> Counter[str]:
    tally: Counter[str] = Counter()
    for block in Parser().parse(source, document.format).paragraphs if source else ():
        if block.kind is not Kind.BODY:
            tally[f"<{block.kind}>"] += 1
        for sentence in block.sentences:
            tally.update(words_of(sentence.text))
    return tally
