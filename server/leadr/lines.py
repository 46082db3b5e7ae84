"""Offsets to lines and columns, and back."""

import re
from bisect import bisect_right
from itertools import accumulate

# LSP knows these three line ends only, unlike `str.splitlines`.
LINE_END = re.compile(r"\r\n|\r|\n")


class Lines:
    """Lines and columns count from 1, and columns count code points."""

    def __init__(self, source: str) -> None:
        if "\r" in source:
            source = source.replace("\r\n", " \n").replace("\r", "\n")
        # This runs at every edit, and is three times as fast as a search for each line end.
        self.starts = [0, *accumulate([len(line) + 1 for line in source.split("\n")[:-1]])]

    def line(self, offset: int) -> int:
        return bisect_right(self.starts, offset)

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line(offset)
        return line, offset - self.starts[line - 1] + 1
