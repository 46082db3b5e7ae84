"""What a file said at a git revision."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from leadr.errors import LeadrError
from leadr.workspace.files import decode
from leadr.workspace.sources import Source


def changed_since(name: str, sources: Iterable[Source]) -> Iterator[Source]:
    """The sources that differ from the revision of that name, each with its text there."""
    revisions: dict[Path, _Revision] = {}
    for source in sources:
        path = source.config.path
        if path is None:
            raise LeadrError("--diff needs --stdin-filename to know what to compare with.")
        top = _repository_of(path)
        if top not in revisions:
            revisions[top] = _Revision(top, name)
        if source.text is not None or not revisions[top].is_unchanged(path):
            yield replace(source, earlier=revisions[top].text_of(path))


class _Revision:
    """A revision of one repository, beside its working tree."""

    def __init__(self, top: Path, name: str) -> None:
        self._top = top
        if _git(top, "rev-parse", "--git-dir") is None:
            raise LeadrError(f"git cannot read the repository {top}. `git status` there says why.")
        commit = _git(top, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        if commit is None:
            raise LeadrError(
                f'git knows no revision "{name}" in {top}. In a shallow clone, fetch it first.'
            )
        # What a branch has gained since this one left it is not this one's change.
        shared = _git(top, "merge-base", commit.decode().strip(), "HEAD")
        self._commit = (shared or commit).decode().strip()
        self._files = set(self._names("ls-tree", "-r", "--name-only"))
        self._changed: dict[str, str] = {}
        fields = iter(self._names("diff-index", "--find-renames", "--name-status"))
        for status in fields:
            old = next(fields)
            self._changed[next(fields) if status.startswith("R") else old] = old

    def is_unchanged(self, path: Path) -> bool:
        name = self._name(path)
        return name in self._files and name not in self._changed

    def text_of(self, path: Path) -> str:
        """Empty if the file is new. A renamed file gives its text under the old name."""
        name = self._changed.get(self._name(path), self._name(path))
        data = _git(self._top, "cat-file", "blob", f"{self._commit}:{name}")
        try:
            return decode(data or b"", name)
        except LeadrError:
            return ""

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(os.path.realpath(path), self._top)).as_posix()

    def _names(self, *command: str) -> list[str]:
        listing = _git(self._top, *command, "-z", self._commit, "--")
        if listing is None:
            raise LeadrError(f"git {command[0]} failed in {self._top}.")
        return [os.fsdecode(name) for name in listing.split(b"\0")[:-1]]


def _repository_of(path: Path) -> Path:
    for folder in Path(os.path.realpath(path)).parents:
        if os.path.lexists(folder / ".git"):
            return folder
    raise LeadrError(f"{path} is not in a git repository, so it has no revision to compare with.")


def _git(folder: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except OSError as error:
        raise LeadrError(f"git cannot be run: {error.strerror}.") from error
    return None if done.returncode else done.stdout
