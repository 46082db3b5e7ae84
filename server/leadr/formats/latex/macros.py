"""The macros that a file and its root file define."""

import re
from functools import lru_cache
from typing import NamedTuple

from leadr.formats.latex import vocabulary


def _group(depth: int) -> str:
    nested = f"|{_group(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}\\]++|\\[\s\S]{nested})*+\}}"


# Bounding the depth also bounds how often a search can run past an unclosed brace.
GROUP = _group(8)
OPTION = rf"\[(?:[^\[\]{{}}]++|\[[^\[\]]*+\]|{_group(3)})*+\]"
DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command\*?|Declare(?:Robust|Document)Command\*?|[ge]?def"
    r"|(?:New|Renew)DocumentCommand)\s*+\{?\s*+\\(?P<name>[A-Za-z@]+)\s*+\}?\s*+"
    rf"(?:\[(?P<count>\d)\]\s*+(?P<default>{OPTION})?|(?P<parameters>(?:#\d)+)"
    r"|\{(?P<signature>[ mo]*)\}(?=\s*+\{))?"
    rf"\s*+(?P<body>{GROUP})"
)
_ACRONYM = re.compile(r"\\(?:newacronym|acro|acrodef)\{([^{}]*)\}(?:\{([^{}]*)\}(?=\{))?")
_COMMENT = re.compile(r"%(?<!\\%).*\n?[ \t]*")
_SECTION = re.compile(r"\s*+\\(part|chapter|(?:sub)*section)\*?[\[{]")
_MATH_EDGE = re.compile(r"\s*+\\(begin|end)\{([^{}]*)\}\s*+")
_LONGEST_BODY = 1000


class Macro(NamedTuple):
    # How many arguments it takes in braces. An optional one comes before them.
    required: int
    has_option: bool
    body: str


class Macros:
    def __init__(self, source: str, root: str) -> None:
        self.definitions = {**_root_definitions(root), **_definitions(source)}
        self.section_commands = dict(vocabulary.SECTIONS)
        # Short names for the two ends of an equation, such as \be and \ee.
        self.math_edges: dict[str, str] = {}
        # What each macro reads as, by its name and by how deep in other macros it was met.
        self.expansions: dict[tuple[str, int], str] = {}
        for name, macro in self.definitions.items():
            if macro.required and (section := _SECTION.match(macro.body)):
                self.section_commands.setdefault(name, vocabulary.SECTIONS.get(section[1], 4))
            edge = _MATH_EDGE.fullmatch(macro.body)
            if edge and vocabulary.environment_kind(edge[2]) is None:
                self.math_edges[name] = edge[1]


def _definitions(source: str) -> dict[str, Macro]:
    source = _COMMENT.sub("", source)
    macros = {f"acronym {key}": Macro(0, False, short) for key, short in _ACRONYM.findall(source)}
    for found in DEFINITION.finditer(source):
        signature = found["signature"] or ""
        has_option = bool(found["default"]) or "o" in signature
        required = (found["parameters"] or "").count("#") + signature.count("m")
        if found["count"]:
            required = max(int(found["count"]) - has_option, 0)
        macros[found["name"]] = Macro(required, has_option, found["body"][1:-1][:_LONGEST_BODY])
    return macros


_root_definitions = lru_cache(maxsize=4)(_definitions)
