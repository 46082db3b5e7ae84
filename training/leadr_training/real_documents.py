"""Files as their authors saved them, with the code and lists that the prose sets lack."""

from pathlib import Path

from leadr.document import Document
from leadr.errors import LeadrError
from leadr.formats import format_for_path
from leadr.language import is_english
from leadr.parsing import Parser
from leadr.workspace.files import read_text


def real_documents(folder: Path, held_out: bool) -> list[Document]:
    """Every other file, in the order of their paths: one half to calibrate on, one to report on."""
    paths = sorted(path.as_posix() for path in folder.rglob("*") if path.is_file())
    documents = [
        Parser().parse(read_text(path), format.name)
        for path in map(Path, paths[held_out::2])
        if (format := format_for_path(path))
    ]
    if not documents:
        raise LeadrError(f"{folder}: has too few documents that leadr reads")
    return [document for document in documents if is_english(document)]
