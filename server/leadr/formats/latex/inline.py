"""The prose of one LaTeX paragraph or heading."""

import re
from typing import ClassVar

from leadr.document import Kind, Span
from leadr.formats.inline import InlineReader
from leadr.formats.latex import vocabulary
from leadr.formats.latex.macros import DEFINITION, Macro, Macros
from leadr.formats.prose import cited_name, label_word
from leadr.formats.reading import Reading
from leadr.limits import check_nesting

# Macros may call each other in circles, or double their text at every step.
_DEEPEST_MACRO = 6
_LONGEST_EXPANSION = 300
# An expansion holds these private characters where its arguments go.
_PARAMETERS = "".join(map(chr, range(0xE001, 0xE00A)))

_BRACES = re.compile(r"\\verb\*?([^\w\s]).{0,500}?\1|\\url\{[^{}]*\}|\\.|%.*|[{}]")
_OPTION = re.compile(r"\*?(?:\[(?:[^\[\]{}]++|\{[^{}]*+\})*+\])*+")
_SPACE = re.compile(r"[ \t]*+(?:%.*+)?\n?[ \t]*+(?=\{)")
_VERB = re.compile(r"\*?([^\w\s{\[])(.{0,500}?)\1")
_ASSIGNMENT = re.compile(r" ?=? ?-?[\d.]+ ?(?:pt|em|ex|cm|mm|in|\\\w+)|=\d+")
_LET = re.compile(r"\s*\\[\w@]+\s*+=?\s*+\\[\w@]+")
_MATH_CLOSERS = {"$": r"(?<!\\)\$", "$$": r"\$\$", "\\(": r"\\\)", "\\[": r"(?<!\\)\\\]"}


def read_region(macros: Macros, source: str, kind: Kind, level: int) -> Reading:
    reader = _Inline(source, macros)
    inner = reader.title() if kind is Kind.HEADING else Span(0, len(source))
    reader.read(*inner)
    return reader.prose.reading(source, kind, level, inner)


class _Inline(InlineReader):
    signs: ClassVar = {"``": '"', "''": '"', "`": "'", "---": "—", "--": "–", "~": " ", "&": " "}
    pattern = re.compile(
        r"(?P<comment>%.*)"
        r"|(?P<math>\$\$?|\\[(\[]|\\begin *\{[^{}\n]*\})"
        r"""|(?P<accent>\\(?:[`'^~=."]|[uvrHck](?![A-Za-z]))"""
        r" ?(?:\{\\?[A-Za-z]\}|\\[ij]\b|[A-Za-z]))"
        r"|(?P<command>\\[A-Za-z]+)"
        r"|(?P<escape>\\\\\*?(?:\[[^\[\]]{0,20}\])?|\\[\s\S]?)"
        r"|(?P<group>\{)|(?P<markup>\})"
        r"|(?P<code>#(?=\S)[^#\n$]{1,80}#)"
        r"|(?P<sign>``?|''|---?|[~&])"
    )

    def __init__(self, source: str, macros: Macros, macro_depth: int = 0) -> None:
        super().__init__(source)
        self.macros = macros
        self.macro_depth = macro_depth
        # Where each group ends, by where it starts.
        self.groups: dict[int, int] = {}
        opened = []
        for brace in _BRACES.finditer(source):
            if brace[0] == "{":
                opened.append(brace.start())
                check_nesting(len(opened))
            elif brace[0] == "}" and opened:
                self.groups[opened.pop()] = brace.end()
            elif brace[0].startswith("\\url{"):
                self.groups[brace.start() + 4] = brace.end()

    def title(self) -> Span:
        command = re.match(r"\\[A-Za-z@]+", self.source)
        arguments, after = self._arguments(command.end() if command else 0, len(self.source))
        return self._wordiest(arguments) if arguments else Span(after, len(self.source))

    def _arguments(self, position: int, end: int, wanted: int = 0) -> tuple[list[Span], int]:
        """The insides of the groups that follow: all adjacent ones, or as many as are wanted."""
        arguments: list[Span] = []
        while not wanted or len(arguments) < wanted:
            start = position
            if (option := _OPTION.match(self.source, start, end)) and (
                not arguments or option.end() in self.groups
            ):
                start = position = option.end()
            if (wanted or not arguments) and (space := _SPACE.match(self.source, start, end)):
                start = space.end() if wanted or space[0] == " " else start
            if self.groups.get(start, end + 1) > end:
                break
            position = self.groups[start]
            arguments.append(Span(start + 1, position - 1))
        return arguments, position

    def _wordiest(self, arguments: list[Span]) -> Span:
        """Of several arguments, the prose is the one with the most words, or else the last."""
        count = self.source.count
        return max(reversed(arguments), key=lambda span: (count(" ", *span), -count(":", *span)))

    def _on_comment(self, found: re.Match[str], end: int) -> int:
        start = found.start()
        self.prose.comment(found[0].lstrip("%"), start, start + len(found[0].rstrip()))
        return found.end()

    def _on_math(self, found: re.Match[str], end: int) -> int:
        name = found[0].partition("{")[2][:-1]
        pattern = _MATH_CLOSERS.get(found[0]) or vocabulary.environment_end(name)
        if name and vocabulary.environment_kind(name) is not None:
            return found.end()
        return self._math(found, pattern, end, is_displayed=found[0] not in ("$", "\\("))

    def _math(self, opener: re.Match[str], pattern: str, end: int, is_displayed: bool) -> int:
        closer = self.closer(pattern, opener.end(), end)
        if not closer:
            return opener.end()
        add = self.prose.equation if is_displayed else self.prose.formula
        add(self.source[opener.end() : closer.start()], opener.start(), closer.end())
        return closer.end()

    def _on_accent(self, found: re.Match[str], end: int) -> int:
        letter = found[0].rstrip("}")[-1]
        self.prose.text(letter + vocabulary.ACCENTS[found[0][1]], *found.span())
        return found.end()

    def _on_escape(self, found: re.Match[str], end: int) -> int:
        sign = found[0][1:2]
        if sign in "%&$#_{}~^":
            self.prose.text(sign, *found.span())
        elif sign in "\\ \n\t,;:":
            self.prose.text(" ", *found.span())
        return found.end()

    def _on_code(self, found: re.Match[str], end: int) -> int:
        self.prose.literal(found[0][1:-1], *found.span())
        return found.end()

    def _on_group(self, found: re.Match[str], end: int) -> int:
        start = found.start()
        after = self.groups.get(start, end + 1)
        if after > end:
            self.prose.pin(start, end)
            return found.end()
        is_bold = self.source.startswith("\\bf", start + 1)
        return self.enclose(start, (start + 1, after - 1), after, is_bold)

    def _on_command(self, found: re.Match[str], end: int) -> int:
        name, (start, after) = found[0][1:], found.span()
        if self.macros.math_edges.get(name) == "begin":
            closers = [name for name, edge in self.macros.math_edges.items() if edge == "end"]
            return self._math(found, rf"\\(?:{'|'.join(closers)})\b", end, is_displayed=True)
        if name in vocabulary.SILENT:
            return after
        if (skipped := self._without_prose(name, found, end)) is not None:
            return skipped
        macro = self.macros.definitions.get(name)
        if macro and name not in vocabulary.CODE and name not in vocabulary.BOLD:
            return self._macro(name, macro, found, end)
        if name in vocabulary.WORDS:
            self.prose.text(vocabulary.WORDS[name], start, after)
            return after
        if name in vocabulary.ACCENTS:
            return after
        arguments, after = self._arguments(after, end)
        if any(span.end > span.start for span in arguments):
            self._with_arguments(name, arguments, Span(start, after))
        elif arguments or not (
            self._is_alone(Span(start, after)) or self.source[after : after + 1] == "{"
        ):
            # Nothing here defines it, and within a sentence it most likely stands for a name.
            self.prose.literal(name, start, after)
        return after

    def _without_prose(self, name: str, found: re.Match[str], end: int) -> int | None:
        """Where a command ends, if it is one that takes no prose as an argument."""
        start, after = found.span()
        if name in ("verb", "lstinline") and (verb := _VERB.match(self.source, after, end)):
            self.prose.literal(verb[2], start, verb.end())
            return verb.end()
        if name == "iffalse" and (closer := self.closer(r"\\(?:fi|else)\b", after, end)):
            self.prose.pin(start, closer.end())
            return closer.end()
        if name in vocabulary.DEFINING and (rest := DEFINITION.match(self.source, start, end)):
            self.prose.pin(start, rest.end())
            return rest.end()
        if name in vocabulary.UNSPOKEN or name.startswith("index") or name.endswith("label"):
            after = self._arguments(after, end)[1]
            self.prose.pair(start, after)
            return after
        if name not in self.macros.definitions:
            rest = (_LET if name == "let" else _ASSIGNMENT).match(self.source, after, end)
            return rest.end() if rest else None
        return None

    def _with_arguments(self, name: str, arguments: list[Span], span: Span) -> None:
        first, last = (self.source[slice(*arguments[index])] for index in (0, -1))
        if name in vocabulary.CODE:
            self.prose.literal(first if name == "url" else self._flattened(last), *span)
        elif name in vocabulary.NAMED_CITATIONS:
            self.prose.literal(cited_name(first), *span)
        elif "cite" in name:
            self.prose.citation(first, *span, self.source[span.end : span.end + 3])
        elif name.endswith(("ref", "refrange")) and name not in ("href", "hyperref"):
            # In a macro's body, the label is known only when the macro is used.
            self.prose.literal(
                first[-1] if first.endswith(tuple(_PARAMETERS)) else label_word(first), *span
            )
        elif name in vocabulary.ACRONYMS:
            acronym = self.macros.definitions.get(f"acronym {first}")
            self.prose.literal(self._flattened((acronym and acronym.body) or first), *span)
        elif name in ("ensuremath", "num", "si", "unit", "ce", "SI", "qty"):
            self.prose.formula(first, *span)
            if len(arguments) > 1:
                self.prose.literal(re.sub(r"\W", "", last), span.end, span.end)
        elif name in ("enquote", "say"):
            self.prose.text('"', span.start, arguments[0].start)
            self.enclose(span.start, arguments[0], span.end)
            self.prose.text('"', span.end, span.end)
        elif name in vocabulary.BOLD or " " in first + last or not self._is_setting(name, span):
            inner = arguments[0] if name == "texorpdfstring" else self._wordiest(arguments)
            self.enclose(span.start, inner, span.end, name in vocabulary.BOLD)
            if name.endswith("paragraph"):
                self.prose.end_run_in()
                self.prose.text(" ", span.end, span.end)

    def _is_alone(self, span: Span) -> bool:
        before = self.source[max(span.start - 40, 0) : span.start].rpartition("\n")[2]
        after = self.source[span.end : span.end + 40].partition("\n")[0].partition("%")[0]
        return not self.macro_depth and not before.strip() and not after.strip()

    def _is_setting(self, name: str, span: Span) -> bool:
        """An unknown command with one word, on a line of its own, is rarely prose."""
        return not name.startswith(("text", "emph", "mbox", "href")) and self._is_alone(span)

    def _flattened(self, source: str) -> str:
        if self.macro_depth >= _DEEPEST_MACRO or "\\" not in source:
            return re.sub(r"[{}]", "", source).replace("~", " ")
        return self.flatten(_Inline(source, self.macros, self.macro_depth + 1))

    def _expansion(self, name: str, macro: Macro) -> str:
        key = name, self.macro_depth
        if key not in self.macros.expansions:
            body = re.sub(r"#([1-9])", lambda number: _PARAMETERS[int(number[1]) - 1], macro.body)
            reader = _Inline(body, self.macros, self.macro_depth + 1)
            words = self.flatten(reader) if self.macro_depth < _DEEPEST_MACRO else ""
            self.macros.expansions[key] = words[:_LONGEST_EXPANSION]
        return self.macros.expansions[key]

    def _macro(self, name: str, macro: Macro, found: re.Match[str], end: int) -> int:
        """Reads a macro's own words, and between them its arguments where they stand."""
        start, after = found.span()
        arguments: list[Span] = []
        if macro.required:
            arguments, after = self._arguments(after, end, macro.required)
        elif macro.has_option and (option := _OPTION.match(self.source, after, end)):
            after = option.end()
        position = start
        for part in re.split(f"([{_PARAMETERS}])", self._expansion(name, macro)):
            index = _PARAMETERS.find(part) - macro.has_option if len(part) == 1 else -2
            if 0 <= index < len(arguments) and arguments[index].start >= position:
                self.read(*arguments[index])
                position = arguments[index].end
            elif part not in _PARAMETERS and self.may_supply(part):
                self._words(part, Span(position, position if arguments else after))
        self.prose.pair(start, after, bold=macro.body.lstrip("{").startswith(("\\textbf", "\\bf")))
        return after

    def _words(self, words: str, span: Span) -> None:
        if words[0].isspace():
            self.prose.text(" ", span.start, span.start)
        # There is no place in the source for a sentence to end within a macro.
        is_several = re.search(r"[.?!]\S*\s", words)
        (self.prose.literal if is_several else self.prose.text)(words.strip(), *span)
        if words[-1].isspace():
            self.prose.text(" ", span.end, span.end)
