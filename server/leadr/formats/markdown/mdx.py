"""MDX: Markdown with imports, JSX and expressions, and without indented code."""

from leadr.formats.markdown.masks import Dialect
from leadr.formats.markdown.regions import scan_dialect
from leadr.formats.reading import Scan


def scan(source: str, root: str) -> Scan:
    return scan_dialect(source, Dialect.MDX)
