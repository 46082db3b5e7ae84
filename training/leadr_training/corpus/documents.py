"""A folder of documents in any format that leadr reads, as a prose set."""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from leadr.document import Document, Kind
from leadr.errors import LeadrError
from leadr.formats import format_for_path
from leadr.language import is_english
from leadr.parsing import Parser
from leadr.words import stable_hash
from leadr.workspace.files import read_text
from leadr_training.corpus.records import Reader, Record, hashed_split

DOCUMENTS = "documents"
_log = logging.getLogger(__name__)


def document_sets(folder: Path, files: list[Path]) -> dict[str, Reader]:
    formats = {
        path.relative_to(folder).as_posix(): format.name
        for path in files
        if (format := format_for_path(path))
    }
    return {DOCUMENTS: partial(_records, folder, formats)} if formats else {}


def _records(folder: Path, formats: dict[str, str], split: str) -> Iterator[Record]:
    for name in _names_in(split, list(formats)):
        path = folder / name
        try:
            document = Parser().parse(read_text(path), formats[name])
        except LeadrError as error:
            _log.warning("Skipping %s: %s", name, error)
            continue
        title, sections = _outline(document)
        if any(section["paragraphs"] for section in sections) and is_english(document):
            fields = {"id": name, "title": title, "sections": sections}
            yield Record(f"{path}:1", fields | {"path": str(path), "format": formats[name]})


def _names_in(split: str, names: list[str]) -> list[str]:
    splits = {name: hashed_split(name) for name in names}
    # By chance a small folder can leave a split empty. The fullest one then gives up a file.
    for needy in ("train", "test", "dev"):
        taken = list(splits.values())
        fullest = max(taken, key=taken.count) if needy not in taken else needy
        if fullest != needy and (taken.count(fullest) > 1 or needy == "train"):
            splits[min((n for n in names if splits[n] == fullest), key=stable_hash)] = needy
    return [name for name in names if splits[name] == split]


def _outline(document: Document) -> tuple[str | None, list[dict[str, Any]]]:
    """The title, and the sections with their running text, as the prose sets hold them."""
    headed = [section for section in document.sections if section.title is not None]
    has_title = bool(headed) and all(other.level > headed[0].level for other in headed[1:])
    title = headed[0] if has_title else None
    top = min((section.level for section in headed if section is not title), default=1)
    sections = []
    for section in document.sections:
        is_opening = section is title or section.title is None
        blocks = (document.paragraphs[index] for index in section.paragraphs)
        sections.append(
            {
                "heading": None if is_opening else section.title,
                "level": 0 if is_opening else section.level - top + 1,
                "paragraphs": [
                    " ".join(sentence.text for sentence in block.sentences)
                    for block in blocks
                    if block.kind is Kind.BODY and block.sentences
                ],
            }
        )
    return title.title if title else None, sections
