"""Documents made of several files: the order they are read in, and a LaTeX file's root."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from leadr.document import Span
from leadr.errors import LeadrError
from leadr.formats import format_for_path
from leadr.limits import MAX_BYTES, MAX_NESTING
from leadr.parsing import plain_spacing
from leadr.workspace.files import read_text

# Each pattern first steps over comments and code, in which an include is only mentioned.
_INCLUDES = {
    "latex": re.compile(
        r"\\[\\%]|%.*|\\verb(?P<bar>[^\w\s]).*?(?P=bar)|\\iffalse\b[\s\S]*?(?:\\fi\b|\Z)"
        r"|\\begin\{(?P<code>verbatim|lstlisting|minted|comment)\}[\s\S]*?(?:\\end\{(?P=code)\}|\Z)"
        r"|\\end\{document\}[\s\S]*"
        r"|\\(?:input|include|subfile|(?:sub)?import\*?\{(?P<folder>[^{}\n]*)\})"
        r"(?: *\{(?P<path>[^{}#\\\n]+)\}| +(?P<bare>[\w./-]+))"
    ),
    "typst": re.compile(
        r"\\.|(?<!:)//.*|/\*[\s\S]*?(?:\*/|\Z)|(?P<ticks>```+)[\s\S]*?(?:(?P=ticks)|\Z)|`[^`\n]*`"
        r'|#include[ (]+"(?P<path>[^"@\n][^"\n]*)"'
    ),
    "asciidoc": re.compile(
        r"^(?P<fence>-{4,}|\.{4,}|/{4,}|\+{4,}|[|,]={3,}) *$[\s\S]*?(?:^(?P=fence) *$|\Z)"
        r"|^include::(?P<path>[^\[\n]+)\[",
        re.MULTILINE,
    ),
    "rst": re.compile(
        r"^(?P<indent> *)(?:\.\. code(?:-block)?::.*|(?!\.\. )(?=\S).*:: *$)"
        r"(?:\n(?:(?P=indent) .*| *$))*+"
        r"|^ *\.\. +include:: +(?P<path>[^<\s].*+)(?!\n +:(?:literal|code):)",
        re.MULTILINE,
    ),
}
_ATTRIBUTE = re.compile(r"^:([\w-]+): +(.*\S)", re.MULTILINE)
_MAGIC_ROOT = re.compile(
    r"^% *! *TEX +root *= *(.*\S)|\\documentclass\[(.+)\]\{subfiles\}", re.I | re.M
)
_CLASS = re.compile(r"^[^%\n]*\\documentclass", re.MULTILINE)
_PACKAGE = re.compile(r"\\usepackage(?:\[[^\[\]]*\])?\{([^{}]*)\}")
# How many folders above a file are searched for its root.
_ROOT_LEVELS = 3


class Part(NamedTuple):
    """A stretch of one file. A file comes in several parts, around its includes."""

    path: Path
    source: str
    format: str
    span: Span


@dataclass
class ReadingOrder:
    parts: list[Part] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def reading_order(root_file: Path, project_root: Path) -> ReadingOrder:
    """Follows includes in order, each file once. Only an unreadable `root_file` is an error."""
    format = format_for_path(root_file)
    walk = _Walk(root_file, project_root, format.name if format else "text")
    walk.visit(root_file, read_text(root_file), ())
    return walk.order


def root_source(path: Path, source: str, project_root: Path) -> str:
    """The text that lends a LaTeX file its macros: its root's preamble, and what that loads."""
    format = format_for_path(path)
    if not format or format.name != "latex":
        return ""
    magic = _MAGIC_ROOT.search(source, 0, 2000)
    if magic:
        root = _within(path.parent / (magic[1] or magic[2]), project_root, ".tex")
    elif _CLASS.search(source, 0, 20_000):
        return _preamble(path, source, project_root, include_own=False)
    else:
        root = _including_root(path, project_root)
    return _preamble(root, _cached_text(root), project_root, include_own=True) if root else ""


class _Walk:
    def __init__(self, root_file: Path, project_root: Path, format: str) -> None:
        self.root_file = root_file
        self.project_root = project_root
        self.format = format
        self.order = ReadingOrder()
        self.seen: set[Path] = set()
        self.attributes: dict[str, str] = {}

    def visit(self, path: Path, source: str, ancestors: tuple[Path, ...]) -> None:
        ancestors = (*ancestors, path.resolve())
        self.seen.add(ancestors[-1])
        own_format = format_for_path(path)
        format = own_format.name if own_format and own_format.name != "text" else self.format
        if format == "asciidoc":
            self.attributes.update(_ATTRIBUTE.findall(source))
        start = 0
        for offset, name in _includes(source, format):
            try:
                target = self._target(path, name, ancestors)
                text = read_text(target) if target.resolve() not in self.seen else None
            except LeadrError as error:
                line = source.count("\n", 0, offset) + 1
                self.order.warnings.append(f"{path}:{line}: {error}")
                continue
            if text is not None:
                self.order.parts.append(Part(path, source, format, Span(start, offset)))
                self.visit(target, text, ancestors)
                start = offset
        self.order.parts.append(Part(path, source, format, Span(start, len(source))))

    def _target(self, path: Path, name: str, ancestors: tuple[Path, ...]) -> Path:
        name = re.sub(r"\{([\w-]+)\}", lambda key: self.attributes.get(key[1], key[0]), name)
        candidates = _candidates(name, path, self.root_file, self.format)
        inside = [one for one in candidates if _is_inside(one, self.project_root)]
        target = next((one for one in inside if _version(one)), None)
        if target is None and (not inside or ":/" in name or any(map(_version, candidates))):
            raise LeadrError(f"The include {name} is outside the project, and was not read.")
        if target is None:
            raise LeadrError(f"The include {name} is missing.")
        if target.resolve() in ancestors:
            raise LeadrError(f"The include {name} forms a cycle, and was not read again.")
        if len(ancestors) > MAX_NESTING:
            raise LeadrError(f"The include {name} is past the limit of {MAX_NESTING} levels.")
        return target


@lru_cache(maxsize=256)
def _includes(source: str, format: str) -> tuple[tuple[int, str], ...]:
    """Where each include stands, and what it names."""
    found = _INCLUDES[format].finditer(plain_spacing(source)) if format in _INCLUDES else ()
    return tuple(
        (start, str(Path(groups.get("folder") or "", name.strip().strip('"'))))
        for start, groups in ((one.start(), one.groupdict()) for one in found)
        if (name := groups["path"] or groups.get("bare"))
    )


def _candidates(name: str, path: Path, root_file: Path, format: str) -> list[Path]:
    if format == "latex":
        # TeX looks beside the root file, and the import package beside the including one.
        folders = (root_file.parent, path.parent)
        return [folder / f"{name}{suffix}" for folder in folders for suffix in (".tex", "")]
    if name.startswith("/") and format != "asciidoc":
        return [root_file.parent / name.lstrip("/")]
    return [path.parent / name]


def _is_inside(path: Path, project_root: Path) -> bool:
    try:
        return path.resolve().is_relative_to(project_root.resolve())
    except (OSError, RuntimeError, ValueError):  # A link loop, or a name that no file can have.
        return False


def _within(path: Path, project_root: Path, suffix: str) -> Path | None:
    options = (path, Path(f"{path}{suffix}"))
    return next((one for one in options if _is_inside(one, project_root) and _version(one)), None)


def _version(path: Path) -> tuple[int, int] | None:
    """What changes when a file does, or None if it is not a file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_mtime_ns, status.st_size) if path.is_file() else None


def _cached_text(path: Path) -> str:
    return _text_of(path, _version(path))


@lru_cache(maxsize=256)
def _text_of(path: Path, version: tuple[int, int] | None) -> str:
    try:
        return read_text(path)
    except LeadrError:
        return ""


def _loaded(root: Path, text: str, project_root: Path) -> Iterator[tuple[Path, str]]:
    """Every file that `text` includes, however indirectly, with its own text."""
    seen, pending = {root.resolve()}, [(root, text)]
    while pending:
        path, text = pending.pop(0)
        for _, name in _includes(text, "latex"):
            options = _candidates(name, path, root, "latex")
            target = next((one for one in options if _version(one)), None)
            if target and _is_inside(target, project_root) and target.resolve() not in seen:
                seen.add(target.resolve())
                pending.append((target, _cached_text(target)))
                yield pending[-1]


def _including_root(path: Path, project_root: Path) -> Path | None:
    wanted = path.resolve()
    for folder in wanted.parents[:_ROOT_LEVELS]:
        if not _is_inside(folder, project_root):
            break
        for root in sorted(folder.glob("*.tex")):
            text = _cached_text(root) if _is_inside(root, project_root) else ""
            if "\\documentclass" in text and any(
                wanted == loaded.resolve() for loaded, _ in _loaded(root, text, project_root)
            ):
                return root
    return None


def _preamble(root: Path, text: str, project_root: Path, include_own: bool) -> str:
    preamble = text.partition("\\begin{document}")[0]
    packages = (
        _within(root.parent / f"{name.strip()}.sty", project_root, "")
        for names in _PACKAGE.findall(preamble)
        for name in names.split(",")
    )
    texts = [_cached_text(package) for package in packages if package]
    texts += [loaded for _, loaded in _loaded(root, preamble, project_root)]
    return plain_spacing("\n".join([*texts, text] if include_own else texts)[:MAX_BYTES])
