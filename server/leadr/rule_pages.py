"""Each rule's page, which ships in the package so that a link to it needs no network."""

from pathlib import Path

from leadr.findings import Code


def page_path(code: Code) -> Path:
    return Path(__file__).parent / "rules" / "pages" / f"{code}.md"


def headline(code: Code) -> str:
    """One sentence on what the rule finds."""
    return _paragraph(code, 1)


def why(code: Code) -> str:
    """In plain words, what leadr went by."""
    return _paragraph(code, 2)


def _paragraph(code: Code, number: int) -> str:
    return " ".join(page_path(code).read_text(encoding="utf-8").split("\n\n")[number].split())
