"""Plain text: hard-wrapped, indented, or one paragraph a line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from leadr.document import Kind, Span
from leadr.formats.inline import QUOTATION, URL, InlineReader
from leadr.formats.reading import Reading, Scan
from leadr.formats.source_lines import Line, source_lines

# No one wraps text this wide, so a longer line that ends a sentence also ends its paragraph.
_WIDEST_WRAP = 110
_LONGEST_TITLE = 10

_BLOCK = re.compile(r"^[^\S\n]*+\S.*+(?:\n[^\S\n]*+\S.*+)*+", re.MULTILINE)
_COMMENT = re.compile(r"\[(/?leadr:[^\]\n]*)\]")
_RULE = re.compile(r"([-=~^*_#+])(?: ?\1){2,}")
_BULLET = re.compile(
    r"(?:[-*+•◦‣o]|\(?(?:\d{1,3}|[a-z])[.)]|(?:\d{1,2}\.){2,}|[QA]:|\[\d+\])[ \t]+(?=\S)"
)
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.?[ \t]+(?=[A-Z.])|(#{1,6}) +")
_FINISHED = re.compile(r"""[.?!:…]["'”’)\]]*$""")
_INNER_STOP = re.compile(r"[a-z][.?!] +[A-Z]")
_SIGN = re.compile(r"[|{}=_\\+<>]|--[-+]")
_CODE_OR_COLUMNS = re.compile(
    r"[^\s.:?!] {3,}+\S|\S\t++\S|[{}]$|^#[a-z]+ |^/\*|^\S+(?: \S+)?;$|^[^=(]*+[=(].*;$"
)


def scan(source: str, root: str) -> Scan:
    result = Scan(_read)
    blocks = [block.span() for block in _BLOCK.finditer(source)]
    styles: list[str] = []
    item_indent: int | None = None
    for index, (start, end) in enumerate(blocks):
        lines = source_lines(source[start:end], start)
        for kind, level, own in _parts(lines, styles, index + 1 < len(blocks), len(blocks) == 1):
            span = Span(own[0].start, own[-1].end)
            # Text that hangs under an item's first line belongs to the item.
            if kind is Kind.BODY and item_indent is not None and own[0].indent > item_indent:
                kind = Kind.ITEM if own[-1].indent > item_indent else kind
            elif kind in (Kind.ITEM, Kind.BODY, Kind.HEADING):
                item_indent = own[0].indent if kind is Kind.ITEM else None
            if kind:
                result.add(source, *span, kind, level)
            else:
                result.comment(own[0].text[1:-1], *span)
    return result


def _parts(
    lines: list[Line], styles: list[str], is_followed: bool, is_everything: bool
) -> Iterator[tuple[Kind | None, int, list[Line]]]:
    """The headings, comments (without a kind) and paragraphs in a run of lines."""
    first = index = 0
    while index < len(lines):
        text, count, level = lines[index].text, 1, 0
        kind: Kind | None = None
        if text[0].isalnum() and (index + 1 == len(lines) or lines[index + 1].text[0].isalnum()):
            index += 1
            continue
        if underlined := _underlined(lines[index : index + 3]):
            count, style = underlined
            if style not in styles:
                styles.append(style)
            kind, level = Kind.HEADING, styles.index(style) + 1
        elif _RULE.fullmatch(text):
            kind = Kind.OPAQUE
        elif not _COMMENT.fullmatch(text):
            index += 1
            continue
        yield from _paragraphs(lines[first:index], True, is_everything)
        yield kind, level, lines[index : index + count]
        first = index = index + count
    yield from _paragraphs(lines[first:], is_followed, is_everything)


def _underlined(lines: list[Line]) -> tuple[int, str] | None:
    texts = [text for _, _, text in lines]
    overline = texts.pop(0) if _RULE.fullmatch(texts[0]) else ""
    if len(texts) < 2 or not _RULE.fullmatch(texts[1]) or overline not in ("", texts[1]):
        return None
    is_title = len(texts[0]) < 90 and not texts[0].endswith(".") and not _SIGN.search(texts[0])
    return (2 + bool(overline), overline[:1] + texts[1][0]) if is_title else None


def _paragraphs(
    lines: list[Line], is_followed: bool, is_everything: bool
) -> Iterator[tuple[Kind, int, list[Line]]]:
    if not lines:
        return
    may_be_drawn = len(lines) > 1 or lines[0].indent or not _FINISHED.search(lines[0].text[-8:])
    if may_be_drawn and 2 * sum(_is_drawn(text) for _, _, text in lines) > len(lines):
        yield Kind.OPAQUE, 0, lines
        return
    cuts = [0, *_paragraph_starts(lines, is_everything), len(lines)]
    for first, after in pairwise(cuts):
        own = lines[first:after]
        text = own[0].text
        if len(own) == 1 and (is_followed or after < len(lines)):
            stands_alone = len(lines) == 1
            if level := _title_level(text, stands_alone):
                yield Kind.HEADING, level, own
                continue
        if text[0] == ">":
            yield Kind.QUOTE, 0, own
        else:
            yield Kind.ITEM if _BULLET.match(text) else Kind.BODY, 0, own


def _is_drawn(line: str) -> bool:
    """Whether a line looks like code, a table or a diagram."""
    bullet = _BULLET.match(line)
    text = line[bullet.end() if bullet else 0 :].lstrip("> ")[:200]
    is_dense = 8 * len(_SIGN.findall(text)) > text.count(" ") + 1 and "://" not in text
    # A line that is justified with spaces has wide gaps too, but many words.
    return is_dense or (len(text.split()) < 9 and bool(_CODE_OR_COLUMNS.search(text)))


def _paragraph_starts(lines: list[Line], is_everything: bool) -> Iterator[int]:
    if len(lines) == 1:
        return
    widest = max(len(text) for _, _, text in lines)
    is_unwrapped = _is_unwrapped([line.text for line in lines], is_everything)
    in_list = bool(_BULLET.match(lines[0].text))
    for index, ((_, outer, before), (_, indent, text)) in enumerate(pairwise(lines), 1):
        is_finished = bool(_FINISHED.search(before[-8:]))
        if _BULLET.match(text) and (is_finished or in_list or len(before) < widest / 2):
            in_list = True
            yield index
        elif is_unwrapped or (is_finished and indent > outer and not in_list):
            yield index


def _is_unwrapped(texts: list[str], is_everything: bool) -> bool:
    """Whether each line is a paragraph, as opposed to one sentence or a wrapped part of one."""
    several = sum(bool(_INNER_STOP.search(text)) for text in texts)
    prose = [text for text in texts if not _title_level(text, stands_alone=False)]
    if not several or (3 * several < len(prose) and not is_everything):
        return False
    if max(map(len, texts)) > _WIDEST_WRAP:
        return 10 * sum(text[0].islower() for text in texts) <= len(texts)
    return (is_everything or len(texts) > 2) and all(_FINISHED.search(text[-8:]) for text in prose)


def _title_level(text: str, stands_alone: bool) -> int:
    """The level of a short line that reads as a title, or 0."""
    if len(text) > 80 or text[-1] in ".,;:!\"”'’" or text.count(" ") >= _LONGEST_TITLE:
        return 0
    if numbered := _NUMBERED.match(text):
        if numbered[2]:
            return len(numbered[2])
        return numbered[1].count(".") + 1 if stands_alone else 0
    is_title = text[0].isupper() and not re.search(r"[.?!:] |[=|@<]|://", text)
    return int(is_title and not _BULLET.match(text) and (text[-1] != "?" or text.istitle()))


def _read(source: str, kind: Kind, level: int) -> Reading:
    start, end = 0, len(source)
    if kind is Kind.HEADING:
        lines = [line for line in source_lines(source) if not _RULE.fullmatch(line.text)]
        if lines:
            start, end = lines[0].start, lines[0].end
        start += len(source[start:end]) - len(source[start:end].lstrip("# "))
    elif kind is Kind.ITEM and (bullet := _BULLET.match(source)):
        start = bullet.end()
    reader = _Inline(source)
    reader.read(start, end)
    return reader.prose.reading(source, kind, level, Span(start, end))


class _Inline(InlineReader):
    pattern = re.compile(
        r"(?P<prefix>^[ \t]*+>[> ]*+)"
        rf"|(?P<quotation>{QUOTATION})"
        rf"|(?P<address><{URL}>)|(?P<url>{URL})",
        re.MULTILINE,
    )

    def _on_address(self, found: re.Match[str], end: int) -> int:
        self.prose.literal(found[0][1:-1], *found.span())
        return found.end()
