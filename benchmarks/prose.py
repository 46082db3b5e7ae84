"""Markdown of a given length, made of real prose in which no sentence comes twice."""

import ast
import re
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from pydoc_data.topics import topics

from leadr.document import Document, Kind, Paragraph
from leadr.errors import LeadrError
from leadr.formats import format_for_path, format_named
from leadr.language import is_english
from leadr.parsing import Parser
from leadr.workspace.discovery import discover
from leadr.workspace.files import read_text

_DEFINITIONS = ast.Module, ast.ClassDef, ast.FunctionDef


def prose(sizes: list[int], folder: Path | None) -> dict[int, str]:
    """For each size, a text of that many words of prose. Each is the start of the next."""
    texts: dict[int, str] = {}
    blocks: list[str] = []
    words = 0
    for block, count in _blocks(_in_folder(folder) if folder else _pythons_own()):
        blocks.append(block)
        words += count
        for size in sizes:
            if words >= size and size not in texts:
                texts[size] = "\n\n".join(blocks) + "\n"
        if len(texts) == len(sizes):
            return texts
    raise SystemExit(f"{folder or 'Python'} has {words:,} words of prose, not {max(sizes):,}.")


def _blocks(documents: Iterator[Document]) -> Iterator[tuple[str, int]]:
    seen: set[str] = set()
    for document in filter(is_english, documents):
        heading = None
        for block in document.paragraphs:
            sentences = {sentence.text for sentence in block.sentences}
            if block.kind is Kind.HEADING:
                heading = _markdown(document, block)
            elif block.kind in (Kind.BODY, Kind.ITEM) and seen.isdisjoint(sentences):
                seen |= sentences
                if heading:
                    yield heading, 0
                heading = None
                yield _markdown(document, block), sum(one.words for one in block.sentences)


def _markdown(document: Document, block: Paragraph) -> str:
    if document.format == "markdown" and block.kind is Kind.BODY:
        return document.source[block.span.start : block.span.end]
    text = format_named("markdown").escape(" ".join(one.text for one in block.sentences))
    return {Kind.HEADING: f"{'#' * min(block.level, 6)} ", Kind.ITEM: "- "}.get(
        block.kind, ""
    ) + text


def _in_folder(folder: Path) -> Iterator[Document]:
    for path in discover(folder).files:
        format = format_for_path(path)
        assert format
        try:
            yield Parser().parse(read_text(path), format.name)
        except LeadrError as error:
            print(f"Skipped: {error}")


def _pythons_own() -> Iterator[Document]:
    """The language reference, and then the longer paragraphs of the library's docstrings."""
    for topic in topics.values():
        yield Parser().parse(topic, "rst")
    library = Path(sysconfig.get_path("stdlib"))
    for path in [*sorted(library.glob("*.py")), *sorted(library.glob("*/*.py"))]:
        if re.search(r"test|site-packages|lib2to3", path.parent.name):
            continue
        nodes = ast.walk(ast.parse(path.read_bytes()))
        docstrings = (ast.get_docstring(node) for node in nodes if isinstance(node, _DEFINITIONS))
        paragraphs = (part for text in docstrings if text for part in text.split("\n\n"))
        long = "\n\n".join(one for one in paragraphs if len(one.split()) >= 20 and ">>>" not in one)
        yield Parser().parse(f"{path.stem}\n{'=' * 40}\n\n{long}", "rst")
