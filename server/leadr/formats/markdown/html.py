"""What an HTML element, a JSX component or a fenced div makes of the prose inside it."""

import re

from leadr.document import Kind

# Attributes may hold quoted strings and JSX expressions, and run over lines, but not blank ones.
TAG = (
    r"</?[A-Za-z][\w.-]*+(?=[\s/>])"
    r"""(?:[^<>"'{\n]++|\n(?![ \t]*\n)|"[^"]{0,2000}+"|'[^'\n]{0,2000}+'"""
    r"|\{(?:[^{}]{1,2000}+|\{(?:[^{}]{1,2000}+|\{[^{}]{0,2000}+\})*+\})*+\}){0,200}+>|</?>"
)
TAG_NAME = re.compile(r"<(/?)([\w.-]*)")

VOID = frozenset({"br", "img", "wbr", "hr", "input", "source"})
_KINDS = {
    name: kind
    for kind, names in (
        (Kind.BODY, "p div section article main body html center"),
        (Kind.ITEM, "ul ol li dl dt dd"),
        (Kind.QUOTE, "blockquote"),
        (Kind.ASIDE, "aside details footer header nav"),
        (Kind.HEADING, "h1 h2 h3 h4 h5 h6"),
        (
            Kind.OPAQUE,
            "table tr td th caption pre script style textarea figure figcaption picture svg math "
            "video audio iframe form head summary",
        ),
    )
    for name in names.split()
}
_SET_APART = re.compile(r"note|warn|alert|admonition|callout|tip|info|caution|aside|box|align")
_FIGURE = re.compile(r"#(?:fig|tbl|lst|refs)\b|caption|\bfigure\b")


def element_kind(name: str, tag: str) -> Kind | None:
    """None for an element that belongs inside a sentence. Components are set apart like notes."""
    if name[:1].isupper() and not (name.isupper() and name.lower() in _KINDS):
        return Kind.ASIDE
    kind = _KINDS.get(name.lower())
    if kind is Kind.BODY and _FIGURE.search(tag):
        return Kind.OPAQUE
    return Kind.ASIDE if kind is Kind.BODY and _SET_APART.search(tag) else kind


def div_kind(attributes: str) -> Kind:
    return Kind.OPAQUE if _FIGURE.search(attributes) else Kind.ASIDE
