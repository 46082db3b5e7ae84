"""Markdown: GitHub's, with what documentation and blog generators add to it."""

from leadr.formats.markdown.masks import Dialect
from leadr.formats.markdown.regions import scan_dialect
from leadr.formats.reading import Scan


def scan(source: str, root: str) -> Scan:
    return scan_dialect(source, Dialect.MARKDOWN)
