"""Where a piece of Typst code ends, so that the readers can step over it."""

import re

from leadr.formats.search import Finder
from leadr.limits import check_nesting

NAME = r"[^\W\d](?:[\w-]*\w)?"
STATEMENTS = ("let", "set", "show", "import", "include", "if", "for", "while", "context", "return")

_HEAD = re.compile(rf"{NAME}(?:\.{NAME})*|\"(?:[^\"\\\n]|\\.)*+\"|[\d.]*\d\w*")
_FIELDS = re.compile(rf"(?:\.{NAME})+(?=\()")
_RAW_OR_COMMENT = r"(?P<raw>`+)|(?<!:)//.*|(?P<comment>/\*)|(?P<math>\$)"
_IN_CODE = re.compile(rf"\"(?:[^\"\\]|\\.){{0,5000}}+\"|{_RAW_OR_COMMENT}|[(\[{{}}\])\n;]")
_IN_MARKUP = re.compile(rf"\\.|{_RAW_OR_COMMENT}|[\[\]]|#(?:{NAME}(?:\.{NAME})*)?[({{]")


class Code:
    def __init__(self, source: str, finder: Finder) -> None:
        self._source = source
        self._finder = finder
        # Where each bracket met so far is closed, or None if it never is.
        self._ends: dict[int, int | None] = {}

    def expression(self, start: int) -> tuple[str, list[tuple[int, int]], int]:
        """The name, the content blocks' insides and the end of what follows a `#` at `start`."""
        source, position = self._source, start + 1
        head = _HEAD.match(source, position)
        name = head[0] if head else ""
        contents: list[tuple[int, int]] = []
        position += len(name)
        if name in STATEMENTS:
            return name, [], self._statement_end(position)
        while (bracket := source[position : position + 1]) in ("(", "[") or (
            bracket == "{" and position == start + 1
        ):
            end = self.bracket_end(position)
            if end is None:
                # Half-typed: arguments are dropped to the end of the line, and content is read.
                return name, contents, position + 1 if bracket == "[" else self._line_end(position)
            if bracket == "[":
                contents.append((position + 1, end - 1))
            fields = _FIELDS.match(source, end)
            position = fields.end() if fields else end
        return name, contents, position + source.startswith(";", position)

    def verbatim_end(self, opener: str, position: int) -> int | None:
        """Where raw text, math or a block comment ends, given how it opened."""
        if opener == "``":
            return position
        pattern = {"$": r"(?<!\\)\$|(\n[ \t]*\n)", "`": r"`|(\n[ \t]*\n)", "/*": r"\*/"}
        closer = self._finder.search(pattern.get(opener, f"`{{{len(opener)}}}"), position)
        return closer.end() if closer and not closer.lastindex else None

    def bracket_end(self, start: int) -> int | None:
        opened, position = [start], start + 1
        while opened and start not in self._ends:
            in_markup = self._source[opened[-1]] == "["
            token = (_IN_MARKUP if in_markup else _IN_CODE).search(self._source, position)
            if not token:
                self._ends.update(dict.fromkeys(opened))
                break
            position, sign = token.end(), token[0]
            if token.lastgroup:
                position = self.verbatim_end(sign, position) or position
            elif sign in ("(", "[", "{") or sign[0] == "#":
                opened.append(position - 1)
                check_nesting(len(opened))
            elif sign in (")", "]", "}"):
                self._ends[opened.pop()] = position
        return self._ends[start]

    def _statement_end(self, position: int) -> int:
        while token := _IN_CODE.search(self._source, position):
            position, sign = token.end(), token[0]
            if sign in ("\n", ")", "]", "}") or sign.startswith("//"):
                return token.start()
            if sign == ";":
                return position
            if token.lastgroup:
                position = self.verbatim_end(sign, position) or position
            elif sign in ("(", "[", "{"):
                position = self.bracket_end(token.start()) or self._line_end(position)
        return len(self._source)

    def _line_end(self, position: int) -> int:
        end = self._finder.search(r"\n|\Z", position)
        return end.start() if end else position
