"""Looking ahead for closing markup in linear time."""

import re

from leadr.limits import check_nesting


class Finder:
    """Remembers each pattern's next match, so that many unclosed openers cost only one search."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._unclosed = 0
        self._known: dict[str, tuple[int, re.Match[str] | None]] = {}

    def search(self, pattern: str, start: int) -> re.Match[str] | None:
        if pattern in self._known:
            origin, found = self._known[pattern]
            if origin <= start and (found is None or start <= found.start()):
                return found
        found = re.compile(pattern).search(self._text, start)
        if found is None and pattern not in self._known:
            # Each new kind of unclosed opener costs a search to the end, and holds all the rest.
            self._unclosed += 1
            check_nesting(self._unclosed)
        self._known[pattern] = start, found
        return found
