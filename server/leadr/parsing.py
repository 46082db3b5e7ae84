"""Source -> document, reading again only what an edit changed."""

from bisect import bisect_left, bisect_right
from importlib import import_module
from typing import NamedTuple

from leadr.assembly import Placed, assemble, splice
from leadr.document import Comment, Document, Kind, Span
from leadr.formats import format_named
from leadr.formats.reading import Block, Reading, Rescan, Scan
from leadr.limits import check_size

# A larger change goes through the whole scan, which keeps what it reads for the next time.
_LONGEST_STRETCH = 20_000

_Readings = dict[tuple[str, Kind, int], Reading]


class _Version(NamedTuple):
    document: Document
    plain: str
    restarts: list[int]
    rescan: Rescan


class Parser:
    """Parses successive versions of one document. The result depends on the arguments alone."""

    def __init__(self) -> None:
        self._readings: _Readings = {}
        self._valid_for: object = None
        self._last: _Version | None = None

    def parse(self, source: str, format: str = "markdown", root: str = "") -> Document:
        """`root` is the source of the files that lend this one their LaTeX macros."""
        reader = import_module(format_named(format).reader)
        check_size(source)
        plain = plain_spacing(source)
        last = self._last
        if last and last.document.format == format and (edited := self._edit(last, source, plain)):
            self._last = edited
            return edited.document
        self._last = None
        scan: Scan = reader.scan(plain, root)
        if self._valid_for != (format, scan.definitions):
            self._readings, self._valid_for = {}, (format, scan.definitions)
        blocks, comments, self._readings = self._read(plain, scan, 0)
        document = assemble(source, format, blocks, comments, scan.front_matter)
        if scan.rescan:
            self._last = _Version(document, plain, scan.restarts, scan.rescan)
        return document

    def _edit(self, last: _Version, source: str, plain: str) -> _Version | None:
        """The new version from a scan of the edited stretch alone, where that is enough."""
        old, restarts = last.plain, last.restarts
        shift = len(plain) - len(old)
        prefix = _shared_length(old, plain)
        suffix = _shared_length(old[prefix:], plain[prefix:], from_end=True)
        # A restart holds only while the text next to it stays, so the stretch has a margin.
        first = bisect_left(restarts, prefix) - 2
        last_index = bisect_right(restarts, len(old) - suffix + 1)
        if first < 0 and restarts[:1] != [0]:
            return None
        first = max(first, 0)
        start = restarts[first]
        end = restarts[last_index] if last_index < len(restarts) else len(old)
        if end + shift - start > _LONGEST_STRETCH:
            return None
        text = plain[start : end + shift]
        scan = last.rescan(old[start:end], text)
        if scan is None:
            return None
        blocks, comments, _ = self._read(text, scan, start)
        document = splice(last.document, source, Span(start, end), blocks, comments)
        if document is None:
            return None
        restarts = [
            *restarts[: first + 1],
            *(start + at for at in scan.restarts if at),
            *(at + shift for at in restarts[last_index:]),
        ]
        return _Version(document, plain, restarts, last.rescan)

    def _read(self, text: str, scan: Scan, origin: int) -> tuple[Placed, list[Comment], _Readings]:
        """The blocks and comments of a scanned text that starts at `origin` in the source."""
        blocks: Placed = []
        comments = [_placed(origin, comment) for comment in scan.comments]
        known = self._readings
        used: _Readings = {}
        for start, end, kind, level in scan.regions:
            if kind is Kind.OPAQUE:
                blocks.append((origin + start, Block(kind, 0, end - start, (), level)))
                continue
            key = (text[start:end], kind, level)
            reading = used[key] = known.get(key) or used.get(key) or scan.read(*key)
            for block in reading.blocks:
                blocks.append((origin + start, block))
            if reading.comments:
                comments += (_placed(origin + start, comment) for comment in reading.comments)
        return blocks, sorted(comments, key=lambda comment: comment.span), used


def plain_spacing(source: str) -> str:
    """The source with the same offsets, but only one kind of line end and no byte order mark."""
    if "\r" in source:
        source = source.replace("\r\n", " \n").replace("\r", "\n")
    if source.startswith("\ufeff"):
        source = "\n" + source[1:]
    return source.replace("\u00a0", " ").replace("\u202f", " ")


def _placed(origin: int, comment: Comment) -> Comment:
    return Comment(Span(origin + comment.span.start, origin + comment.span.end), comment.text)


def _shared_length(one: str, other: str, from_end: bool = False) -> int:
    """How far two texts agree. Halving leaves the comparing to C."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        part = slice(-middle, -low or None) if from_end else slice(low, middle)
        low, high = (middle, high) if one[part] == other[part] else (low, middle - 1)
    return low
