"""The comments and front matter with which a text switches rules off."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from leadr.document import Comment, Document, Kind, Span
from leadr.findings import CODES, Code, Finding
from leadr.lines import LINE_END

_DIRECTIVE = re.compile(
    r"[\s%/#!-]*leadr(?:\s*:\s*|[\s-]+)(ignore[\s_-]*file|ignore|off|on)(?![\w-])(.*)",
    re.IGNORECASE | re.DOTALL,
)
_OPT_OUT = re.compile(
    r"""(?:^|\r)["']?leadr["']?[ \t]*[:=][ \t]*["']?(?:false|off|no)["']?[ \t]*(?:#|\r|$)""",
    re.IGNORECASE | re.MULTILINE,
)
# What follows these is the writer's reason, and may mention a rule without meaning it.
_REASON = re.compile(r"--|\s[-–—(]|(?<=\w):")
_CODE = {code: re.compile(rf"\b{code.replace('-', '[ _-]?')}\b", re.IGNORECASE) for code in CODES}


def unsuppressed(document: Document, findings: Iterable[Finding]) -> list[Finding]:
    """The findings that the text's own comments and front matter leave switched on."""
    if _front_matter_opts_out(document):
        return []
    silenced = list(_silenced(document))
    return [
        finding
        for finding in findings
        if not any(
            code == finding.code and span.start <= finding.span.start < span.end
            for code, span in silenced
        )
    ]


def opts_out(document: Document) -> bool:
    """Whether the text asks for no findings at all."""
    return _front_matter_opts_out(document) or any(
        verb == "ignorefile" and codes == CODES for verb, codes, _ in _directives(document)
    )


def _front_matter_opts_out(document: Document) -> bool:
    span = document.front_matter
    return span is not None and bool(_OPT_OUT.search(document.source[span.start : span.end]))


def _silenced(document: Document) -> Iterator[tuple[Code, Span]]:
    end = len(document.source)
    off_since: dict[Code, int] = {}
    for verb, codes, comment in _directives(document):
        for code in codes:
            if verb == "ignorefile":
                yield code, Span(0, end)
            elif verb == "ignore":
                yield code, _target(document, comment)
            elif verb == "off":
                off_since.setdefault(code, comment.span.start)
            elif code in off_since:
                yield code, Span(off_since.pop(code), comment.span.start)
    yield from ((code, Span(start, end)) for code, start in off_since.items())


def _directives(document: Document) -> Iterator[tuple[str, tuple[Code, ...], Comment]]:
    for comment in document.comments:
        if match := _DIRECTIVE.match(comment.text):
            yield re.sub(r"[\s_-]", "", match[1].lower()), _codes_in(match[2]), comment


def _codes_in(arguments: str) -> tuple[Code, ...]:
    """The rules named, or all if none is. A misspelt rule silences nothing."""
    names = _REASON.split(arguments, maxsplit=1)[0].strip(" \t\r\n:")
    if named := tuple(code for code in CODES if _CODE[code].search(names)):
        return named
    is_list = bool(names) and all(len(name.split()) == 1 for name in names.split(","))
    return () if is_list and names.lower() != "all" else CODES


def _target(document: Document, comment: Comment) -> Span:
    """What `ignore` covers: the block that it is in or trails, else the next block or section."""
    blocks = document.paragraphs
    following = bisect_right(blocks, comment.span.start, key=lambda block: block.span.start)
    if following and _clings_to_previous(document, comment, following):
        following -= 1
    if following == len(blocks):
        return comment.span
    if blocks[following].kind is Kind.HEADING:
        return document.section_of(following).span
    return blocks[following].span


def _clings_to_previous(document: Document, comment: Comment, following: int) -> bool:
    blocks, source = document.paragraphs, document.source
    before = len(LINE_END.findall(source[blocks[following - 1].span.end : comment.span.start]))
    if before == 0 or following == len(blocks):
        return before <= 1
    after = len(LINE_END.findall(source[comment.span.end : blocks[following].span.start]))
    return before == 1 and after > 1 and blocks[following - 1].kind is not Kind.HEADING
