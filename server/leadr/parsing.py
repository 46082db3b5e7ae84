"""Source -> document, reading again only the regions that an edit changed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module

from leadr.document import Comment, Document, Kind, Paragraph, Section, Sentence, Span
from leadr.formats import format_named
from leadr.formats.reading import CLOSER, OPENER, Block, Reading, Scan
from leadr.limits import check_size

_BIBLIOGRAPHIES = ("references", "bibliography", "works cited", "literature cited", "sources")
_REFERENCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?:|^\[\w+\]")


class Parser:
    """Parses successive versions of one document. The result depends on the arguments alone."""

    def __init__(self) -> None:
        self._readings: dict[tuple[str, Kind, int], Reading] = {}
        self._valid_for: object = None

    def parse(self, source: str, format: str = "markdown", root: str = "") -> Document:
        """`root` is the source of the files that lend this one their LaTeX macros."""
        reader = import_module(format_named(format).reader)
        check_size(source)
        plain = plain_spacing(source)
        scan: Scan = reader.scan(plain, root)
        if self._valid_for != (format, scan.definitions):
            self._readings, self._valid_for = {}, (format, scan.definitions)
        blocks, comments = self._read(plain, scan)
        summaries = tuple(_summaries(comments))
        if summaries:
            blocks = list(_outside(summaries, blocks))
        paragraphs, sentences = _numbered(_with_container_markup(blocks))
        return Document(
            source,
            format,
            paragraphs,
            sentences,
            tuple(_sections(paragraphs)),
            tuple(comments),
            scan.front_matter,
            summaries,
        )

    def _read(self, source: str, scan: Scan) -> tuple[list[tuple[int, Block]], list[Comment]]:
        """Each block with the offset that it counts from, and the comments."""
        blocks: list[tuple[int, Block]] = []
        comments = list(scan.comments)
        known, used = self._readings, {}
        for start, end, kind, level in scan.regions:
            if kind is Kind.OPAQUE:
                blocks.append((start, Block(kind, 0, end - start, (), level)))
                continue
            key = (source[start:end], kind, level)
            reading = used[key] = known.get(key) or used.get(key) or scan.read(*key)
            for block in reading.blocks:
                blocks.append((start, block))  # noqa: PERF401
            for span, text in ((comment.span, comment.text) for comment in reading.comments):
                comments.append(Comment(Span(start + span.start, start + span.end), text))
        self._readings = used
        return blocks, sorted(comments, key=lambda comment: comment.span)


def plain_spacing(source: str) -> str:
    """The source with the same offsets, but only one kind of line end and no byte order mark."""
    if "\r" in source:
        source = source.replace("\r\n", " \n").replace("\r", "\n")
    if source.startswith("\ufeff"):
        source = "\n" + source[1:]
    return source.replace("\u00a0", " ").replace("\u202f", " ")


def _summaries(comments: list[Comment]) -> Iterator[Span]:
    start = None
    for comment in comments:
        if comment.text.partition(" ")[0] == "leadr:summary":
            start = comment.span.start
        elif comment.text == "/leadr:summary" and start is not None:
            yield Span(start, comment.span.end)
            start = None


def _outside(
    summaries: tuple[Span, ...], blocks: list[tuple[int, Block]]
) -> Iterator[tuple[int, Block]]:
    index = 0
    for origin, block in blocks:
        while index < len(summaries) and summaries[index].end <= origin + block.start:
            index += 1
        if index == len(summaries) or origin + block.start < summaries[index].start:
            yield origin, block


def _with_container_markup(blocks: list[tuple[int, Block]]) -> list[tuple[int, Block]]:
    """Joins openers and closers to their blocks. Running prose keeps its exact span."""
    if all(block.level >= 0 for _, block in blocks):
        return blocks
    joined: list[tuple[int, Block]] = []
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


def _numbered(
    blocks: list[tuple[int, Block]],
) -> tuple[tuple[Paragraph, ...], tuple[Sentence, ...]]:
    paragraphs: list[Paragraph] = []
    sentences: list[Sentence] = []
    in_bibliography = False
    for origin, (kind, start, end, own, level, run_in) in blocks:
        if level:
            in_bibliography = own[0].text.lower().lstrip("0123456789. ") in _BIBLIOGRAPHIES
        elif in_bibliography and any(_REFERENCE.search(sentence.text) for sentence in own):
            kind, own, run_in = Kind.OPAQUE, (), False
        span = Span(origin + start, origin + end)
        paragraphs.append(Paragraph(kind, span, own, len(sentences), level, run_in))
        sentences += own
    return tuple(paragraphs), tuple(sentences)


def _sections(paragraphs: tuple[Paragraph, ...]) -> Iterator[Section]:
    firsts = [index for index, block in enumerate(paragraphs) if block.level or not index]
    for first, after in zip(firsts, [*firsts[1:], len(paragraphs)], strict=False):
        head = paragraphs[first]
        title = head.sentences[0].text if head.level else None
        span = Span(head.span.start, paragraphs[after - 1].span.end)
        yield Section(title, head.level, span, range(first, after))
