"""Blocks -> document: as a whole, or by replacing one stretch of an earlier version."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from leadr.document import Comment, Document, Kind, Paragraph, Section, Sentence, Span
from leadr.formats.reading import CLOSER, OPENER, Block

# Each block with the offset that it counts from.
Placed = list[tuple[int, Block]]

SUMMARY_MARKER = "leadr:summary"
_BIBLIOGRAPHIES = ("references", "bibliography", "works cited", "literature cited", "sources")
_REFERENCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?:|^\[\w+\]")


def assemble(
    source: str, format: str, blocks: Placed, comments: list[Comment], front_matter: Span | None
) -> Document:
    summaries = tuple(_summaries(comments))
    if summaries:
        blocks = list(_outside(summaries, blocks))
    paragraphs, sentences = _numbered(_with_container_markup(blocks))
    sections = tuple(sections_of(paragraphs))
    return Document(
        source, format, paragraphs, sentences, sections, tuple(comments), front_matter, summaries
    )


def splice(
    old: Document, source: str, stretch: Span, blocks: Placed, comments: list[Comment]
) -> Document | None:
    """`old` with new blocks for `stretch`, or None if that could change the blocks around it."""
    start, end = stretch
    shift = len(source) - len(old.source)
    first, after = (bisect_left(old.paragraphs, at, key=_start) for at in stretch)
    before = old.paragraphs[:first]
    count = before[-1].indices.stop if before else 0
    own, sentences = _numbered(_with_container_markup(blocks), count)
    titles = [block.sentences[0].text for block in own + old.paragraphs[first:after] if block.level]
    if before:
        titles.append(old.section_of(first - 1).title or "")
    if (
        any(map(_is_bibliography, titles))
        or any(summary.start < end and start < summary.end for summary in old.summaries)
        or SUMMARY_MARKER in old.source[start:end]
        or SUMMARY_MARKER in source[start : end + shift]
    ):
        return None

    def moved(span: Span) -> Span:
        return Span(span.start + shift, span.end + shift) if span.start >= end else span

    later = old.paragraphs[after:]
    resume = later[0].first if later else len(old.sentences)
    added = count + len(sentences) - resume
    shifted = [
        Paragraph(
            one.kind, moved(one.span), one.sentences, one.first + added, one.level, one.run_in
        )
        for one in later
    ]
    paragraphs = (*before, *own, *shifted)
    return Document(
        source,
        old.format,
        paragraphs,
        old.sentences[:count] + sentences + old.sentences[resume:],
        tuple(sections_of(paragraphs)),
        (
            *(one for one in old.comments if one.span.start < start),
            *comments,
            *(Comment(moved(one.span), one.text) for one in old.comments if one.span.start >= end),
        ),
        old.front_matter,
        tuple(map(moved, old.summaries)),
    )


def _start(paragraph: Paragraph) -> int:
    return paragraph.span.start


def _is_bibliography(title: str) -> bool:
    return title.lower().lstrip("0123456789. ") in _BIBLIOGRAPHIES


def _summaries(comments: list[Comment]) -> Iterator[Span]:
    start = None
    for comment in comments:
        if comment.text.partition(" ")[0] == SUMMARY_MARKER:
            start = comment.span.start
        elif comment.text == f"/{SUMMARY_MARKER}" and start is not None:
            yield Span(start, comment.span.end)
            start = None


def _outside(summaries: tuple[Span, ...], blocks: Placed) -> Iterator[tuple[int, Block]]:
    index = 0
    for origin, block in blocks:
        while index < len(summaries) and summaries[index].end <= origin + block.start:
            index += 1
        if index == len(summaries) or origin + block.start < summaries[index].start:
            yield origin, block


def _with_container_markup(blocks: Placed) -> Placed:
    """Joins openers and closers to their blocks. Running prose keeps its exact span."""
    if all(block.level >= 0 for _, block in blocks):
        return blocks
    joined: Placed = []
    for origin, block in blocks:
        if joined:
            start, before = joined[-1]
            if block.level == CLOSER and before.kind is not Kind.BODY:
                end, level = origin + block.end - start, max(before.level, 0)
                joined[-1] = start, before._replace(end=end, level=level)
                continue
            if before.level == OPENER and block.kind not in (Kind.BODY, Kind.HEADING):
                joined.pop()
                block = _extended(block, origin + block.start - start - before.start)
        joined.append((origin, block))
    return [(start, one if one.level >= 0 else one._replace(level=0)) for start, one in joined]


def _extended(block: Block, lead: int) -> Block:
    sentences = tuple(
        replace(sentence, span=Span(sentence.span.start + lead, sentence.span.end + lead))
        for sentence in block.sentences
    )
    return block._replace(start=block.start - lead, sentences=sentences)


def _numbered(blocks: Placed, first: int = 0) -> tuple[tuple[Paragraph, ...], tuple[Sentence, ...]]:
    paragraphs: list[Paragraph] = []
    sentences: list[Sentence] = []
    in_bibliography = False
    for origin, (kind, start, end, own, level, run_in) in blocks:
        if level:
            in_bibliography = _is_bibliography(own[0].text)
        elif in_bibliography and any(_REFERENCE.search(sentence.text) for sentence in own):
            kind, own, run_in = Kind.OPAQUE, (), False
        span = Span(origin + start, origin + end)
        paragraphs.append(Paragraph(kind, span, own, first + len(sentences), level, run_in))
        sentences += own
    return tuple(paragraphs), tuple(sentences)


def sections_of(paragraphs: tuple[Paragraph, ...]) -> Iterator[Section]:
    firsts = [index for index, block in enumerate(paragraphs) if block.level or not index]
    for first, after in zip(firsts, [*firsts[1:], len(paragraphs)], strict=False):
        head = paragraphs[first]
        title = head.sentences[0].text if head.level else None
        span = Span(head.span.start, paragraphs[after - 1].span.end)
        yield Section(title, head.level, span, range(first, after))
