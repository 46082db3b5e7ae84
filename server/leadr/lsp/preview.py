"""The private file in which summaries, outlines and repeats are shown."""

import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import quote

from leadr.errors import LeadrError
from leadr.formats import format_named
from leadr.lsp.buffer import Buffer

FOLDER_PREFIX = "leadr-preview-"


class Preview:
    def __init__(self) -> None:
        self._folder: Path | None = None
        self._file: Path | None = None
        self._written = 0

    def write(self, markdown: str, rename: bool) -> Path:
        """`rename` is for an editor that would go on showing what it first read of a file."""
        self._written += 1
        name = f"leadr-{self._written}.md" if rename else "leadr.md"
        try:
            # A cleaner of temporary files may have removed the folder during a long session.
            if self._folder is None or not self._folder.is_dir():
                self._folder = Path(tempfile.mkdtemp(prefix=FOLDER_PREFIX))
            if self._file and self._file.name != name:
                self._file.unlink(missing_ok=True)
            self._file = self._folder / name
            descriptor = os.open(self._file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
            with os.fdopen(descriptor, "wb") as file:
                file.write(markdown.encode(errors="replace"))
        except OSError as error:
            raise LeadrError(f"The preview file cannot be written: {error.strerror}.") from error
        return self._file

    def remove(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)


class LineLinks:
    """Links back to a document's lines. Their targets go at the end, so the page reads well raw."""

    def __init__(self, uri: str, buffer: Buffer) -> None:
        self._target = quote(uri, safe="%/:@")
        self._buffer = buffer
        self._lines: set[int] = set()

    def to(self, offset: int) -> str:
        line = self._buffer.line(offset)
        self._lines.add(line)
        return f"[line {line}]"

    def targets(self) -> str:
        return "".join(f"[line {line}]: {self._target}#L{line}\n" for line in sorted(self._lines))


def is_preview(path: Path) -> bool:
    """Also true of an earlier server's preview, which an editor may reopen."""
    return path.parent.name.startswith(FOLDER_PREFIX)


def literal(text: str) -> str:
    """Markdown that shows the writer's text as it is, with no link, image or HTML in it."""
    printable = "".join(char if char.isprintable() else " " for char in text)
    return format_named("markdown").escape(printable)
