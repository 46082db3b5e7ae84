"""A heading's level in a document of several files, which its own file alone cannot tell."""

import re
from dataclasses import replace
from itertools import pairwise

from leadr.document import Paragraph
from leadr.workspace.includes import Part

_CHAPTER = re.compile(r"^[^%\n]*\\chapter\*?\s*[\[{]", re.MULTILINE)
_LEVEL_OFFSET = re.compile(r"include::[^\[\n]*\[[^\]\n]*leveloffset=\"?([+-]?\d)")


class HeadingLevels:
    """To be asked about the blocks in reading order."""

    def __init__(self, parts: list[Part]) -> None:
        self._adornments: dict[tuple[str, bool], int] = {}
        self._offsets = {parts[0].path: 0}
        for before, part in pairwise(parts):
            if part.path not in self._offsets:
                stated = _LEVEL_OFFSET.match(before.source, before.span.end)
                own = int(stated[1]) if stated else 0
                self._offsets[part.path] = self._offsets[before.path] + own
        # Alone, a LaTeX file without chapters has its sections at the top.
        latex = {part.path: part.source for part in parts if part.format == "latex"}
        chapterless = [path for path, source in latex.items() if not _CHAPTER.search(source)]
        if len(chapterless) < len(latex):
            self._offsets |= dict.fromkeys(chapterless, 1)

    def in_whole(self, part: Part, block: Paragraph) -> Paragraph:
        if not block.level:
            return block
        if part.format != "rst":
            return replace(block, level=max(1, block.level + self._offsets[part.path]))
        # reStructuredText ranks underlines and overlines by where each first appears.
        lines = part.source[block.span.start : block.span.end].strip().split("\n")
        adornment = lines[-1][-1:], len(lines) > 2
        level = self._adornments.setdefault(adornment, len(self._adornments) + 1)
        return replace(block, level=level)
