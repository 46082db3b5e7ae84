"""Whether a sentence can stand in a summary, away from the text around it."""

import re
from enum import Enum, auto
from functools import lru_cache

from leadr.anaphora import points_elsewhere, refers_back
from leadr.sentence_ends import is_finished
from leadr.words import STOP_WORDS, plain_typography, words_of

FEWEST_WORDS = 4
COMFORTABLE_WORDS = range(8, 46)
TIRING_WORDS = 60


class Standing(Enum):
    ALONE = auto()
    # It reads well straight after the sentence before it.
    AFTER_PREVIOUS = auto()
    # It has no full stop, which in a list need not mean that it is unfinished.
    UNPUNCTUATED = auto()
    UNFIT = auto()


# What is left of a sentence after a displayed formula or a block of code.
_CONTINUATION = re.compile(r"[,;:)\]…]|\.\.\.|(?:where|which|with|to|for|is|are|as|of)\s")
# An aside to the reader, a special case, or a guide's patter.
_SIDE_REMARK = re.compile(
    r"(?:note|notice|let's|let us|let|suppose|consider|imagine|recall|remember|try|run|click|open"
    r"|add|check|please|thanks|thank you|make sure|feel free|read|visit|say|assume|if|now|example"
    r"|before (?:we|going|moving)|what (?:we|you))\b"
)
# Signs, anywhere in a sentence, that it adds to something or is about one example.
_LEANING = re.compile(
    r"\b(?:also|too[.,]|as well[.,]|again|instead[.,]|therefore|thus|however|another|the same"
    r"|the other|here|these|those|this(?! (?:paper|document|guide|post|chapter|rfc|pep|work))"
    r"|(?:for|our|the) example)(?!\w)"
)
_SYMBOL = re.compile(r"[\\{}<>=|_^$#@/\[\]\u0370-\u03ff\u2190-\u22ff]")


@lru_cache(maxsize=32_768)
def standing(text: str) -> Standing:
    words = words_of(text.lower())
    if len(words) < FEWEST_WORDS or _CONTINUATION.match(text) or points_elsewhere(text):
        return Standing.UNFIT
    if text.count("(") != text.count(")") or (text.startswith("(") and text.endswith(")")):
        return Standing.UNFIT
    if not is_finished(text):
        dangling = text.endswith((":", ",", "...", "…")) or words[-1] in STOP_WORDS
        return Standing.UNFIT if dangling or refers_back(text) else Standing.UNPUNCTUATED
    return Standing.AFTER_PREVIOUS if refers_back(text) else Standing.ALONE


@lru_cache(maxsize=32_768)
def blemishes(text: str) -> int:
    """How many things count against a sentence that could stand in a summary."""
    wording = plain_typography(text).lower()
    length, ending = len(wording.split()), wording.rstrip("\"')")
    return sum(
        (
            length not in COMFORTABLE_WORDS,
            length > TIRING_WORDS,
            # A question states nothing.
            2 * ending.endswith("?") + ending.endswith("!"),
            wording.count('"') % 2 == 1,
            bool(_SIDE_REMARK.match(wording)),
            bool(_LEANING.search(wording)),
            len(_SYMBOL.findall(wording)) > 3,
        )
    )
