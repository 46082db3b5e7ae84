"""The lines of a source, for the formats whose blocks go by lines and indentation."""

from typing import NamedTuple


class Line(NamedTuple):
    # Where its text starts, after the indentation.
    start: int
    indent: int
    # Stripped, and so empty for a blank line.
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, marker: int) -> "Line":
        """The line without its first characters, which then count as indentation."""
        return Line(self.start + marker, self.indent + marker, self.text[marker:])


def source_lines(source: str, start: int = 0) -> list[Line]:
    """`start` is where `source` itself starts, if it is part of a longer text."""
    lines = []
    for line in source.split("\n"):
        text = line.lstrip()
        margin = len(line) - len(text)
        indent = len(line[:margin].expandtabs()) if margin else 0
        lines.append(Line(start + margin, indent, text.rstrip()))
        start += len(line) + 1
    return lines
