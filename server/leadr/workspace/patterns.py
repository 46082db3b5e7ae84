"""Paths matched against `.gitignore` patterns."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def verdict(patterns: tuple[str, ...], base: Path, path: Path, folder: bool = False) -> bool | None:
    """True if the patterns select the path, False if a `!` spares it, None if none names it."""
    if not patterns or not path.is_relative_to(base):
        return None
    relative = path.relative_to(base).as_posix() + ("/" if folder else "")
    return _compiled(patterns).check_file(relative).include


@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    # Imported late, as checking one file seldom needs it.
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for pattern in patterns:
        # To git, a malformed pattern matches nothing.
        with suppress(ValueError):
            spec += GitIgnoreSpec.from_lines([pattern])
    return spec
