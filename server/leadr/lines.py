"""Offsets to lines and columns, and back."""

import re
from bisect import bisect_right

# LSP knows these three line ends only, unlike `str.splitlines`.
LINE_END = re.compile(r"\r\n|\r|\n")


class Lines:
    """Lines and columns count from 1, and columns count code points."""

    def __init__(self, source: str) -> None:
        self.starts = [0, *(end.end() for end in LINE_END.finditer(source))]

    def line(self, offset: int) -> int:
        return bisect_right(self.starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line(offset)
        return line, offset - self.starts[line - 1] + 1
