"""The documents in a folder, as git and the project's settings see it."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from leadr.formats import format_for_path
from leadr.workspace.config import absolute, resolve
from leadr.workspace.patterns import verdict

# Hidden folders are passed over too. These hold other people's documents.
_FOREIGN_FOLDERS = frozenset({"node_modules", "site-packages", "__pycache__"})
# Files that carry a document's extension and hold none.
_NOT_PROSE = ("cmakelists.txt", "requirements*.txt", "constraints*.txt", "robots.txt")

# The patterns of each ignore file that applies and the folder they count from, outermost first.
_Ignores = list[tuple[tuple[str, ...], Path]]


@dataclass
class Discovery:
    # In a fixed order, each spelled from the folder as it was given.
    files: list[Path] = field(default_factory=list)
    # Links that lead nowhere or in a circle.
    warnings: list[str] = field(default_factory=list)
    # Folders that cannot be listed.
    errors: list[str] = field(default_factory=list)
    # How many documents the settings exclude.
    excluded: int = 0


def discover(
    folder: Path,
    overriding: object = None,
    workspace: Path | None = None,
    checkpoint: Callable[[], None] = lambda: None,
) -> Discovery:
    """The arguments are as for `config.resolve`. `checkpoint` may raise to cancel the search.

    A document that links make reachable twice is listed once, under its own name if it can be.
    """
    found = Discovery()
    seen: set[Path] = set()
    pending = [(folder, _inherited_ignores(absolute(folder)))]
    links: list[tuple[Path, _Ignores]] = []
    while pending or links:
        checkpoint()
        path, ignores = (pending or links).pop()
        real = Path(os.path.realpath(path))
        if real in seen:
            continue
        seen.add(real)
        if not real.is_dir():
            if resolve(path, overriding, workspace).excluded:
                found.excluded += 1
            else:
                found.files.append(path)
            continue
        ignores = [*ignores, (_patterns_in(path / ".gitignore"), absolute(path))]
        for entry in _wanted_entries(path, ignores, found):
            (links if entry.is_symlink() else pending).append((path / entry.name, ignores))
    found.files.sort()
    found.warnings.sort()
    return found


def _wanted_entries(
    folder: Path, ignores: _Ignores, found: Discovery
) -> Iterator[os.DirEntry[str]]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name, reverse=True)
    except OSError as error:
        found.errors.append(f"{folder} cannot be read: {error.strerror}.")
        return
    for entry in entries:
        path = folder / entry.name
        is_folder = os.path.isdir(path)  # noqa: PTH112
        if entry.name.startswith(".") or entry.name in _FOREIGN_FOLDERS:
            continue
        if not (is_folder or entry.is_symlink() or _is_document(path)):
            continue
        if _is_ignored(absolute(path), is_folder, ignores):
            continue
        if entry.is_symlink() and (fault := _fault_of_link(path)):
            found.warnings.append(f"{path} is skipped: {fault}.")
        elif is_folder or (_is_document(path) and entry.is_file()):
            yield entry


def _is_document(path: Path) -> bool:
    name = Path(path.name.lower())
    return format_for_path(path) is not None and not any(map(name.match, _NOT_PROSE))


def _fault_of_link(link: Path) -> str | None:
    try:
        target = Path(os.path.realpath(link, strict=True))
    except FileNotFoundError:
        return "the link leads nowhere" if _is_document(link) else None
    except OSError as error:
        return f"the link is a loop or cannot be followed ({error.strerror})"
    is_loop = link.parent.resolve().is_relative_to(target)
    return "the link is a loop, back to a folder that holds it" if is_loop else None


def _is_ignored(path: Path, is_folder: bool, ignores: _Ignores) -> bool:
    verdicts = (verdict(patterns, base, path, is_folder) for patterns, base in reversed(ignores))
    return next((said for said in verdicts if said is not None), False)


def _inherited_ignores(folder: Path) -> _Ignores:
    """Those above the folder in its repository, unless they ignore the very folder asked for."""
    places = [folder, *folder.parents]
    top = next((place for place in places if os.path.lexists(place / ".git")), None)
    if top is None:
        return []
    ignores = [(_patterns_in(top / ".git" / "info" / "exclude"), top)]
    above = reversed(places[1 : places.index(top) + 1])
    ignores += [(_patterns_in(parent / ".gitignore"), parent) for parent in above]
    return [] if _is_ignored(folder, True, ignores) else ignores


def _patterns_in(file: Path) -> tuple[str, ...]:
    try:
        return tuple(file.read_text(encoding="utf-8-sig", errors="replace").splitlines())
    except OSError:
        return ()
