"""The lines around an offset, and how a document ends its lines."""

from leadr.document import Document, Span
from leadr.lines import LINE_END


def text_start(document: Document) -> int:
    """Where the text starts: after a byte order mark, which no edit may move."""
    return int(document.source.startswith("\ufeff"))


def line_at(document: Document, offset: int) -> Span:
    """The line around an offset, without its line end or a byte order mark."""
    source = document.source
    start = max(document.lines.starts[document.lines.line(offset) - 1], text_start(document))
    end = LINE_END.search(source, start)
    return Span(start, end.start() if end else len(source))


def lines_between(document: Document, start: int, end: int) -> list[Span]:
    """The lines that lie wholly between two offsets."""
    lines = document.lines
    starts = lines.starts[lines.line(start) - 1 : lines.line(end)]
    spans = (line_at(document, offset) for offset in starts)
    return [span for span in spans if start <= span.start and span.end <= end]


def newline_at(document: Document, offset: int) -> str:
    """The line end in use at an offset. A file may mix them."""
    source = document.source
    end = LINE_END.search(source, offset) or LINE_END.search(source)
    return end[0] if end else "\n"


def text_of(document: Document, span: Span) -> str:
    return document.source[span.start : span.end]


def count_line_ends(text: str) -> int:
    return len(LINE_END.findall(text))
