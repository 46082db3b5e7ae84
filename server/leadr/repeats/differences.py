"""How two sentences differ word by word, and whether they disagree in a number or a name."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from leadr.document import Span
from leadr.words import STOP_WORDS, plain_typography, stem

# `Bundle.rarity`, which tells a name from a common word at the start of a sentence.
Rarity = Callable[[str], int]

# From this likeness on, two sentences are one sentence with a few words changed.
NEAR_COPY = 0.75

# "1,000", "2.5" and "v1.2.3" are one word each, and "10MB" is two.
_WORD = re.compile(r"v?(?P<digits>[0-9]+(?:[.,:][0-9]+)*)|[^\W_]+(?:['\u2019_][^\W_]+)*")
_UP_TO_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SPELLED = {
    **{word: value for value, word in enumerate(_UP_TO_TWENTY.split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS, 2)},
    **_SCALES,
}
_TIME_UNIT = re.compile(r"(?:(?:milli)?second|minute|hour|day|week|month|year)s?")
# The number after one of these points into its own document, and states no fact.
_LABEL = re.compile(
    r"(?:appendix|chapter|corollary|definition|eq|equation|example|exercise|fig|figure|lemma|line"
    r"|listing|page|part|section|step|table|theorem)s?"
)
_AFTER_A_SUBJECT = re.compile(r"will|can|must|should|and|(?!this|its|as)[a-z]+(?:s|ed)")
_RARE = 10
_LONGEST_NAME = 4
# Comparing is quadratic, and anything longer is a run-on rather than a sentence.
_MOST_WORDS = 200


class _Word(NamedTuple):
    span: Span
    # Lower-case, and a number in digits, so that "Seven" agrees with "7".
    value: str
    is_number: bool
    is_name: bool


_Rivals = list[tuple[_Word, _Word]]


@dataclass(frozen=True, slots=True)
class Comparison:
    # From 0 to 1: the share of the words that both have in the same order.
    likeness: float
    # Where each text disagrees with the other. Both are empty, or neither.
    first: tuple[Span, ...]
    second: tuple[Span, ...]


def wording(text: str) -> str:
    """Equal for two texts that differ only in case, punctuation or the spelling of numbers."""
    return " ".join(word.value for word in _words(text))


def figures(text: str) -> set[str]:
    """The numbers that it states, but for years and for "one", which is more often a pronoun."""
    numbers = (word.value for word in _words(text) if word.is_number)
    return {number for number in numbers if not re.fullmatch(r"1|(?:19|20)\d\d", number)}


def compare(first: str, second: str, rarity: Rarity) -> Comparison:
    if second < first:
        # An alignment depends on which text comes first, and the result must not.
        swapped = compare(second, first, rarity)
        return Comparison(swapped.likeness, swapped.second, swapped.first)
    ours, theirs = (_with_subject(_words(text)[:_MOST_WORDS], rarity) for text in (first, second))
    values = [[word.value for word in words] for words in (ours, theirs)]
    matcher = SequenceMatcher(None, values[0], values[1], autojunk=False)
    shared = set(values[0]) & set(values[1])
    rivals = _rival_counts(ours, theirs, shared)
    if matcher.ratio() >= NEAR_COPY:
        for change, start, end, other_start, other_end in matcher.get_opcodes():
            if change == "replace" and max(end - start, other_end - other_start) <= _LONGEST_NAME:
                rivals += _rivals(ours[start:end], theirs[other_start:other_end], shared)
    return Comparison(
        matcher.ratio(),
        tuple(sorted({one.span for one, _ in rivals})),
        tuple(sorted({other.span for _, other in rivals})),
    )


def _rivals(ours: list[_Word], theirs: list[_Word], shared: set[str]) -> _Rivals:
    """Numbers or names that stand in each other's place."""

    def are_two_names(one: str, other: str) -> bool:
        return one not in other and other not in one and shared.isdisjoint((one, other))

    return [
        (one, other)
        for one in ours
        for other in theirs
        if (one.is_number and other.is_number)
        or (one.is_name and other.is_name and are_two_names(one.value, other.value))
    ]


def _rival_counts(ours: list[_Word], theirs: list[_Word], shared: set[str]) -> _Rivals:
    """Numbers that count the same thing, wherever they stand: "50 names" and "20 names"."""

    def counts(words: list[_Word]) -> list[tuple[_Word, str]]:
        return [
            (word, stem(unit.value.removesuffix("s")))
            for word, unit in pairwise(words)
            if word.is_number and word.value not in shared and unit.value not in STOP_WORDS
        ]

    others = counts(theirs)
    return [(one, other) for one, unit in counts(ours) for other, same in others if unit == same]


def _with_subject(words: list[_Word], rarity: Rarity) -> list[_Word]:
    """Any first word has a capital, so it is a name only if it is rare and a verb follows."""
    if len(words) < 2 or words[0].is_number or rarity(stem(words[0].value)) < _RARE:
        return words
    is_subject = words[1].is_name or bool(_AFTER_A_SUBJECT.fullmatch(words[1].value))
    return [words[0]._replace(is_name=words[0].is_name or is_subject), *words[1:]]


def _words(text: str) -> list[_Word]:
    words: list[_Word] = []
    for match in _WORD.finditer(text):
        span, written = Span(*match.span()), plain_typography(match[0])
        value, before = written.lower(), words[-1] if words else None
        if match["digits"]:
            value = re.sub(r",(?=\d{3}\b)", "", match["digits"])
        elif value not in _SPELLED:
            has_capital = not written.islower() and (before is not None or not written.istitle())
            is_unit = bool(before and before.is_number and _TIME_UNIT.fullmatch(value))
            is_name = is_unit or (has_capital and value not in STOP_WORDS)
            words.append(_Word(span, value, False, is_name))
            continue
        elif before and (whole := _continued(text[slice(*before.span)], before.value, value)):
            words[-1] = before._replace(span=Span(before.span.start, span.end), value=whole)
            continue
        is_label = bool(before and _LABEL.fullmatch(before.value))
        words.append(_Word(span, str(_SPELLED.get(value, value)), not is_label, False))
    return words


def _continued(written: str, number: str, spelled: str) -> str | None:
    """The value of "2.5 million" or "twenty-five", given its last word and what is before it."""
    if not re.fullmatch(r"\d{1,12}(?:\.\d{1,6})?", number):
        return None
    if spelled in _SCALES:
        return str(int(Decimal(number) * _SCALES[spelled]))
    if written.lower() in _TENS and _SPELLED[spelled] < 10:
        return str(int(number) + _SPELLED[spelled])
    return None
