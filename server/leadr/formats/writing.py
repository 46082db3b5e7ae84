"""How each format writes a heading and literal prose."""

import re
from collections import Counter

from leadr.document import Document, Kind, Paragraph

LATEX_SECTIONS = ("chapter", "section", "subsection", "subsubsection")

_MARKDOWN_MARKUP = re.compile(
    r"[\\`*\[\]<{}$|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+=:!?-]|#$|(?<!\w)@"
)
_LATEX_SIGNS = {
    "`": r"\textasciigrave{}",
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
}
_ASCIIDOC_MARKUP = re.compile(r"[*_`#+^~{\[]|<(?=<)|:(?=:)|\((?=\()|^[=./>|:-]")
_ORG_ENTITIES = {"*": "ast", "/": "slash", "_": "under", "=": "equal", "+": "plus", "~": "tilde"}


def _headings(document: Document) -> list[tuple[Paragraph, str]]:
    return [
        (block, document.source[block.span.start : block.span.end])
        for block in document.paragraphs
        if block.kind is Kind.HEADING
    ]


def escape_markdown(prose: str) -> str:
    escaped = _MARKDOWN_MARKUP.sub(r"\\\g<0>", prose)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


def escape_rst(prose: str) -> str:
    return re.sub(r"[\\`*|]|_(?![^\W_])|:(?=:$)|^[-+:.>]|(?<=^\d)[.)](?= )", r"\\\g<0>", prose)


def escape_latex(prose: str) -> str:
    return prose.translate(str.maketrans(_LATEX_SIGNS))


def escape_asciidoc(prose: str) -> str:
    # A backslash escapes only what would otherwise be markup, so a character reference is safer.
    def escaped(sign: re.Match[str]) -> str:
        inside_word = sign.start() and prose[sign.start() - 1 : sign.end() + 1 : 2].isalnum()
        return sign[0] if inside_word and sign[0] in "_#" else f"&#{ord(sign[0])};"

    return _ASCIIDOC_MARKUP.sub(escaped, prose)


def escape_org(prose: str) -> str:
    opener = r"""(?<![^\s('"{-])([*/_=+~])(?=\S.*\1)|^([*+])(?= )"""
    # A zero-width space is Org's own way to break up markup.
    prose = prose.replace("[[", "[\u200b[")
    return re.sub(opener, lambda sign: f"\\{_ORG_ENTITIES[sign[0]]}{{}}", prose)


def escape_typst(prose: str) -> str:
    return re.sub(r"[\\`*_#$@<\[\]~]|/(?=[/*])|^[=+/-]|(?<=^\d)\.(?= )", r"\\\g<0>", prose)


def markdown_heading(title: str, level: int, document: Document) -> str:
    title = escape_markdown(title)
    peers = [text for block, text in _headings(document) if block.level == level]
    if peers and level <= 2 and not any(text.startswith(("#", "<")) for text in peers):
        return f"{title}\n{'=-'[level - 1] * max(len(title), 3)}"
    return f"{'#' * min(level, 6)} {title}"


def text_heading(title: str, level: int, document: Document) -> str:
    return _underlined(title, level, document, "=-~^")


def rst_heading(title: str, level: int, document: Document) -> str:
    return _underlined(escape_rst(title), level, document, "=-~^\"'+*#")


def _underlined(title: str, level: int, document: Document, signs: str) -> str:
    """Levels follow from the order in which a document brings in its styles of underline."""
    styles = {
        block.level: (text[-1], text[0] == text[-1])
        for block, text in _headings(document)
        if not text[-1].isalnum() and text.endswith(text[-1] * 2)
    }
    used = {sign for sign, _ in styles.values()}
    unused = next((sign for sign in signs if sign not in used), signs[-1])
    sign, has_overline = styles.get(level, (unused, False))
    rule = sign * max(len(title), 4)
    return "\n".join([rule, title, rule] if has_overline else [title, rule])


def latex_heading(title: str, level: int, document: Document) -> str:
    """Level 1 is a chapter in a file that has chapters, and a section in any other."""
    has_chapters = any(text.startswith("\\chapter") for _, text in _headings(document))
    depth = level - has_chapters
    command = LATEX_SECTIONS[depth] if depth < len(LATEX_SECTIONS) else "paragraph"
    stars = Counter(re.findall(rf"\\{command}(\*?)[\[{{]", document.source))
    return f"\\{command}{'*' if stars['*'] > stars[''] else ''}{{{escape_latex(title)}}}"


def asciidoc_heading(title: str, level: int, document: Document) -> str:
    # Only a book may have a second heading at the level of its title.
    return f"{'=' * min(max(level, 2), 6)} {escape_asciidoc(title)}"


def org_heading(title: str, level: int, document: Document) -> str:
    return f"{'*' * level} {escape_org(title)}"


def typst_heading(title: str, level: int, document: Document) -> str:
    return f"{'=' * level} {escape_typst(title)}"
