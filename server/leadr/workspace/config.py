"""A file's settings: the defaults, then the nearest settings file, then the editor or flags."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol, TypeVar

from leadr.errors import LeadrError
from leadr.findings import Code
from leadr.model.location import SHIPPED
from leadr.settings import Layer, Settings, read_layer
from leadr.workspace import dismissals
from leadr.workspace.dismissals import Dismissal, Dismissals
from leadr.workspace.files import decode
from leadr.workspace.patterns import verdict
from leadr.workspace.saving import rewrite

FILE_NAME = ".leadr.toml"
PYPROJECT = "pyproject.toml"
VERSION = 1
# A change to a file of one of these names can change a result.
WATCHED_NAMES = (FILE_NAME, PYPROJECT, dismissals.FILE_NAME)


class Identified(Protocol):
    @property
    def code(self) -> Code: ...
    @property
    def text(self) -> str: ...


AnyFinding = TypeVar("AnyFinding", bound=Identified)


@dataclass(frozen=True)
class Config:
    """What applies to one document."""

    path: Path | None
    settings: Settings
    excluded: bool
    # The project's folder. None for an unsaved document outside any workspace.
    root: Path | None
    settings_file: Path | None
    # The same fault gives the same words each time, so that a caller can show each once.
    warnings: tuple[str, ...]

    def visible(self, findings: Iterable[AnyFinding]) -> list[AnyFinding]:
        """The findings whose rule is on and that nobody has dismissed."""
        on = [finding for finding in findings if self.settings.is_on(finding.code)]
        return [finding for finding, hiding in zip(on, self.hiding(on), strict=True) if not hiding]

    def hiding(self, findings: list[AnyFinding]) -> list[list[Dismissal]]:
        """For each finding, the dismissals that hide it."""
        try:
            store = self.dismissals
            return store.hiding(store.entry(self.path, one.code, one.text) for one in findings)
        except LeadrError:
            # `warnings` names the damage.
            return [[] for _ in findings]

    def dismiss(self, code: str, text: str) -> None:
        self.dismissals.add([self.dismissals.entry(self.path, code, text)])

    def restore(self, code: str, text: str) -> None:
        store = self.dismissals
        store.remove(store.hiding([store.entry(self.path, code, text)])[0])

    def turn_off(self, code: Code) -> Path:
        """Writes the rule as off in the project's settings file, and returns that file."""
        file = self.settings_file or self._project() / FILE_NAME
        rewrite(file, lambda: _with_rule_off(file, code))
        return file

    @property
    def dismissals(self) -> Dismissals:
        return Dismissals(self._project())

    def _project(self) -> Path:
        if self.root is None:
            raise LeadrError("Save the document first, so that leadr has a folder to note this in.")
        return self.root


def resolve(
    path: Path | None,
    overriding: object = None,
    workspace: Path | None = None,
    origin: str = "Editor settings",
) -> Config:
    """Never raises, and sees the files as they are now, so a caller keeps nothing in step.

    `overriding` is the editor's settings or the flags, unchecked. Its paths count from
    `workspace`, which is also the place of a document that has no path.
    """
    path, workspace = path and absolute(path), workspace and absolute(workspace)
    start = path.parent if path else workspace
    folders = [start, *start.parents] if start else []
    file, project_layer, file_warnings = _nearest_settings(folders)
    top_layer, warnings = read_layer(overriding, origin)

    settings, excluded = Settings(), False
    for layer, base in (project_layer, file and file.parent), (top_layer, workspace or start):
        excluded |= _selects(layer.get("exclude", ()), base, path)
        matching = [one for one in layer.get("overrides", ()) if _selects(one["paths"], base, path)]
        for values in layer, *matching:
            settings = settings.updated(_with_model_located(values, base))

    root = _project_root(folders, file, workspace)
    if root:
        try:
            Dismissals(root).hiding(())
        except LeadrError as error:
            warnings.append(str(error))
    return Config(path, settings, excluded, root, file, (*file_warnings, *warnings))


def absolute(path: Path) -> Path:
    """With `..` folded away but links kept, so that a linked file stays in its project."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _selects(patterns: tuple[str, ...], base: Path | None, path: Path | None) -> bool:
    return bool(base and path and verdict(patterns, base, path))


def _with_model_located(layer: Layer, base: Path | None) -> Layer:
    if layer.get("model", "default") in SHIPPED:
        return layer
    return {**layer, "model": str((base or Path()) / os.path.expanduser(layer["model"]))}  # noqa: PTH111


def _project_root(folders: list[Path], file: Path | None, workspace: Path | None) -> Path | None:
    """Existing dismissals come first, so that adding a settings file below does not lose them."""
    repository = None
    for folder in folders:
        if os.path.lexists(folder / dismissals.FILE_NAME):
            return folder
        if os.path.lexists(folder / ".git"):
            repository = folder
            break
    marked = (folder for folder in folders if folder in (repository, file and file.parent))
    fallback = workspace if workspace in folders else next(iter(folders), None)
    return next(marked, fallback)


def _nearest_settings(folders: list[Path]) -> tuple[Path | None, Layer, list[str]]:
    for file in (folder / name for folder in folders for name in (FILE_NAME, PYPROJECT)):
        if not os.path.isfile(file):  # noqa: PTH113
            continue
        try:
            found = _read_settings(_bytes_of(file), file)
        except LeadrError as error:
            return file, {}, [str(error)]
        if found:
            return file, *found
    return None, {}, []


def _bytes_of(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise LeadrError(f"{file} cannot be read: {error.strerror}.") from error


@lru_cache(maxsize=64)
def _read_settings(data: bytes, file: Path) -> tuple[Layer, list[str]] | None:
    """None for a `pyproject.toml` that says nothing of leadr."""
    if file.name == PYPROJECT and b"leadr" not in data:
        return None
    try:
        table: Any = tomllib.loads(decode(data, str(file)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise LeadrError(f"{file} is not valid TOML, so it is not used: {error}.") from error
    if file.name == PYPROJECT:
        tools = table.get("tool")
        table = tools.get("leadr") if isinstance(tools, Mapping) else None
        if table is None:
            return None
    if isinstance(table, dict) and (version := table.pop("version", VERSION)) != VERSION:
        raise LeadrError(
            f"{file} has version = {version!r}, and this leadr reads version {VERSION}, "
            "so it is not used."
        )
    return read_layer(table, str(file))


def _with_rule_off(file: Path, code: Code) -> str:
    # Imported late, as it is slow to load and only this edit needs it.
    import tomlkit

    data = _bytes_of(file) if file.exists() else f"version = {VERSION}\n".encode()
    # This raises for a damaged or newer file, which is then left as it is.
    _read_settings(data, file)
    text = decode(data, str(file))
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    table: Any = document
    for key in ("tool", "leadr", "rules") if file.name == PYPROJECT else ("rules",):
        table = table.setdefault(key, {})
        if not isinstance(table, Mapping):
            raise LeadrError(f'{file}: "{key}" must be a table.')
    table[code] = "off"
    return tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
