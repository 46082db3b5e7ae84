"""Findings that a writer has dismissed for good, in one small file that a team can commit."""

import json
import os
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from leadr.errors import LeadrError
from leadr.words import words_of
from leadr.workspace.saving import rewrite

FILE_NAME = ".leadr-dismissed.json"
VERSION = 1


class Dismissal(NamedTuple):
    # From the folder of the dismissals file, with forward slashes. Empty for an unsaved document.
    path: str
    code: str
    text: str

    @property
    def content(self) -> tuple[str, str]:
        return content_of(self.code, self.text)


def content_of(code: str, text: str) -> tuple[str, str]:
    """What identifies a finding: its words, whatever their wrapping, line ends or quotes."""
    return code, " ".join(words_of(unicodedata.normalize("NFC", text).casefold()))


_ByContent = dict[tuple[str, str], list[Dismissal]]


@dataclass(frozen=True)
class Dismissals:
    """The dismissals of the project at `root`. Each call sees the file as it is now.

    All raise `LeadrError` if the file is damaged or newer, and none then writes to it.
    """

    root: Path

    @property
    def file(self) -> Path:
        return self.root / FILE_NAME

    def entry(self, document: Path | None, code: str, text: str) -> Dismissal:
        if document is None:
            return Dismissal("", code, text)
        path = Path(os.path.relpath(document, self.root)).as_posix()
        return Dismissal(unicodedata.normalize("NFC", path), code, text)

    def read(self) -> list[Dismissal]:
        return sorted(entry for entries in self._by_content().values() for entry in entries)

    def hiding(self, findings: Iterable[Dismissal]) -> list[list[Dismissal]]:
        """For each finding, the entries that hide it. Those of a file that is gone hide it in any
        file, so that a dismissal survives a rename."""
        stored = self._by_content()
        return [
            [
                entry
                for entry in stored.get(finding.content, ())
                if entry.path == finding.path or not os.path.isfile(self.root / entry.path)  # noqa: PTH113
            ]
            for finding in findings
        ]

    def add(self, entries: Iterable[Dismissal]) -> None:
        self._change(lambda stored: [*stored, *entries])

    def remove(self, entries: Iterable[Dismissal]) -> None:
        """Undoes `add`. To bring back a finding, remove what `hiding` gives for it."""
        gone = {(entry.path, entry.content) for entry in entries}
        self._change(lambda stored: [old for old in stored if (old.path, old.content) not in gone])

    def _change(self, change: Callable[[list[Dismissal]], list[Dismissal]]) -> None:
        def changed_text() -> str | None:
            before = self.read()
            unique = {(entry.path, entry.content): entry for entry in reversed(change(before))}
            after = sorted(unique.values())
            return None if after == before else _render(after)

        rewrite(self.file, changed_text)

    def _by_content(self) -> _ByContent:
        try:
            return _parse(self.file.read_bytes(), self.file)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise LeadrError(f"{self.file} cannot be read: {error.strerror}.") from error


def _render(entries: list[Dismissal]) -> str:
    # Sorted and one to a line, so that git merges two writers' dismissals.
    lines = ",\n".join(f"  {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in entries)
    return f'{{"version": {VERSION}, "dismissed": [\n{lines}\n]}}\n'


@lru_cache(maxsize=16)
def _parse(data: bytes, file: Path) -> _ByContent:
    by_content: _ByContent = {}
    if not data.strip():
        return by_content
    try:
        stored = json.loads(data)
        if stored["version"] > VERSION:
            raise LeadrError(
                f"{file} is of version {stored['version']}, and this leadr reads version "
                f"{VERSION}. Upgrade leadr."
            )
        for fields in stored["dismissed"]:
            entry = Dismissal(**fields)
            if not all(isinstance(value, str) for value in entry):
                raise TypeError
            by_content.setdefault(entry.content, []).append(entry)
    except json.JSONDecodeError as error:
        cause = "has a merge conflict" if b"\n<<<<<<<" in data else "is not valid JSON"
        raise LeadrError(f"{file} {cause} at line {error.lineno}. Repair or delete it.") from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise LeadrError(f"{file} is not a list of dismissals. Repair or delete it.") from error
    return by_content
