"""What the editor has said of the settings and its folders, laid over a project's own files."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from leadr.settings import json_schema
from leadr.workspace.config import Config, resolve

SECTION = "leadr"


class EditorSettings:
    def __init__(self) -> None:
        # The paths of the workspace folders, by URI.
        self.folders: dict[str, Path] = {}
        self.initial: object = None
        self.pushed: object = None
        # The answers to `workspace/configuration`, by folder, and under None for no folder.
        self.pulled: dict[Path | None, object] = {}
        # Nothing is analysed before this, or the wrong model might load and findings flicker.
        self.known = asyncio.Event()

    def config(self, path: Path | None) -> Config:
        """Reads the project's files as they are now, which is all that live reload needs."""
        return self.config_in(self.folder_of(path), path)

    def config_in(self, folder: Path | None, path: Path | None = None) -> Config:
        return resolve(path, self.overriding(folder), folder)

    def folder_of(self, path: Path | None) -> Path | None:
        """The innermost that holds the path. An unsaved document counts as in the first."""
        folders = self.folders.values()
        if path is None:
            return next(iter(folders), None)
        holding = (folder for folder in folders if path.is_relative_to(folder))
        return max(holding, key=lambda folder: len(folder.parts), default=None)

    def overriding(self, folder: Path | None) -> object:
        merged: object = None
        for source in self.initial, self.pushed, self.pulled.get(folder, self.pulled.get(None)):
            merged = _laid_over(merged, source)
        return merged


def from_options(options: object) -> object:
    """Helix sends one table both as options and as settings, so it may be under our section."""
    return options.get(SECTION, options) if isinstance(options, Mapping) else options


def from_change(settings: object) -> object:
    """Without our section, this is Helix's bare table, or Eglot's settings for other servers."""
    if not isinstance(settings, Mapping):
        return settings
    if SECTION in settings:
        return settings[SECTION]
    known = json_schema()["properties"]
    return {
        key.removeprefix(f"{SECTION}."): value
        for key, value in settings.items()
        if key in known or key.startswith(f"{SECTION}.")
    }


def _laid_over(under: object, over: Any) -> object:
    # Lua and Emacs Lisp cannot tell an empty table from an empty list.
    if over is None or (over == [] and not isinstance(under, list)):
        return under
    if not isinstance(over, Mapping):
        return over
    merged = dict(under) if isinstance(under, Mapping) else {}
    return merged | {key: _laid_over(merged.get(key), value) for key, value in over.items()}
