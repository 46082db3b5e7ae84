"""How two sentences differ word by word, and whether they disagree in a number or a name."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from leadr.document import Span
from leadr.words import STOP_WORDS, plain_typography, stem

# "1,000", "2.5" and "v1.2.3" are one word each.
_WORD = re.compile(r"[^\W_]+(?:(?:['\u2019_]|(?<=\d)[.,:](?=\d))[^\W_]+)*")
_NUMBER = re.compile(r"v?(\d[\d.,:]*)[a-z]{0,3}")
_SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
_SPELLED = {
    **{word: str(value) for value, word in enumerate(_SMALL_NUMBERS.split())},
    **{word: str(30 + 10 * step) for step, word in enumerate(_TENS.split())},
    "thousand": "1000",
    "million": "1000000",
    "billion": "1000000000",
}
# The number after one of these points into its own document, and states no fact.
_LABELS = frozenset(
    """appendix chapter corollary definition equation example exercise fig figure lemma line listing
    page part section step table theorem""".split()  # noqa: SIM905
)
# Comparing is quadratic, and anything longer is a run-on rather than a sentence.
_MOST_WORDS = 200
_LONGEST_NAME = 4
NEAR_COPY = 0.75


class _Word(NamedTuple):
    span: Span
    # Lower-case, and a number in digits, so that "Seven" agrees with "7".
    value: str
    is_number: bool
    is_name: bool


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


def compare(first: str, second: str) -> Comparison:
    ours, theirs = _words(first)[:_MOST_WORDS], _words(second)[:_MOST_WORDS]
    values = [[word.value for word in words] for words in (ours, theirs)]
    matcher = SequenceMatcher(None, values[0], values[1], autojunk=False)
    shared = set(values[0]) & set(values[1])
    pairs = _rival_counts(ours, theirs, shared)
    if matcher.ratio() >= NEAR_COPY:
        for change, start, end, other_start, other_end in matcher.get_opcodes():
            if change == "replace" and max(end - start, other_end - other_start) <= _LONGEST_NAME:
                pairs += _rivals(ours[start:end], theirs[other_start:other_end], shared)
    return Comparison(
        matcher.ratio(),
        tuple(sorted({one.span for one, _ in pairs})),
        tuple(sorted({other.span for _, other in pairs})),
    )


def _rivals(ours: list[_Word], theirs: list[_Word], shared: set[str]) -> list[tuple[_Word, _Word]]:
    """Numbers or names that stand in each other's place."""
    return [
        (one, other)
        for one in ours
        for other in theirs
        if (one.is_number and other.is_number)
        or (one.is_name and other.is_name and _are_two_names(one.value, other.value, shared))
    ]


def _are_two_names(one: str, other: str, shared: set[str]) -> bool:
    is_shortened = one.startswith(other) or other.startswith(one)
    return not is_shortened and shared.isdisjoint((one, other))


def _rival_counts(
    ours: list[_Word], theirs: list[_Word], shared: set[str]
) -> list[tuple[_Word, _Word]]:
    """Numbers that count the same thing, wherever they stand: "50 names" and "20 names"."""

    def counts(words: list[_Word]) -> list[tuple[_Word, str]]:
        return [
            (word, stem(unit.value))
            for word, unit in zip(words, words[1:], strict=False)  # noqa: RUF007
            if word.is_number and word.value not in shared and unit.value not in STOP_WORDS
        ]

    others = counts(theirs)
    return [(one, other) for one, unit in counts(ours) for other, same in others if unit == same]


def _words(text: str) -> list[_Word]:
    words: list[_Word] = []
    for match in _WORD.finditer(text):
        written = plain_typography(match.group())
        value = written.lower()
        value = _SPELLED.get(value, value)
        is_number = bool(_NUMBER.fullmatch(value))
        if is_number:
            value = re.sub(r",(?=\d{3})", "", value)
        is_label = bool(words) and words[-1].value.removesuffix("s") in _LABELS
        is_name = not written.islower() and not is_number and value not in STOP_WORDS
        if not words:
            # Any first word has a capital, so only one that runs on into a name counts as one.
            is_name = is_name and not written.istitle()
        words.append(_Word(Span(*match.span()), value, is_number and not is_label, is_name))
    return words
