"""Results that the next version of a document will mostly ask for again."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Recent(Generic[Result]):
    """Holds what this version and the last one asked for, so it is as large as the document."""

    def __init__(self) -> None:
        self._now: dict[Hashable, Result] = {}
        self._earlier: dict[Hashable, Result] = {}

    def next_version(self) -> None:
        self._earlier, self._now = self._now, {}

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """The key must hold all that `compute` reads."""
        result = self._now.get(key)
        if result is None:
            result = self._earlier.get(key)
            self._now[key] = result = compute() if result is None else result
        return result
