"""Where sentences end.

sentencex proposes the boundaries. It never sees quotes or brackets, because it is quadratic on
unbalanced ones and takes an inch mark for a quotation, so they are paired here instead.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

import sentencex

from leadr.words import STOP_WORDS, plain_typography

# What a caller puts in place of code, math or a cross-reference, in which no sentence ends.
LITERAL = "Xxxx"

# A quotation or parenthesis up to this many words stays whole, however many sentences it holds.
_LONGEST_ENCLOSURE = 60
# sentencex is asked about this many words at a time, which keeps its cost linear.
_WINDOW = 400
_WINDOW_CONTEXT = 8
# A colon ends a sentence only with this many words on each side. Fewer are a label or a phrase.
_SHORTEST_CLAUSE = 5

_OPENERS = "\"'([{«‹„‚`*_¿¡"
_CLOSER_OF = {"(": ")", "[": "]", "«": "»", '"': '"', "'": "'"}
_ENCLOSING = re.compile(r"""[()\[\]«»"]|(?<![\w.,!?)\]])'(?=\w)|(?<=\S)'(?!\w)""")
_ELISION = re.compile(r"'(?:\d\d|(?:em|tis|twas|til|till|cause|n|round|bout)\b)", re.IGNORECASE)
_UNSEEN = re.compile(r"""[\[\](){}"'«»‹›„‚`\ud800-\udfff]""")

_STOP = re.compile(r"""(?<![.?!])([.?!]++|[。？！])(["')\]}»›*_]*+)((?:\[[\w,–-]{1,20}\])*+)$""")
_CITATION = re.compile(r"\[\d[\d,–-]*\]?$")
_NUMBERING = re.compile(r"(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]|[ivx]{2,4})\.")
_NUMBER = re.compile(r"[^A-Za-z]|[A-Z]\.?\d|[IVX]{2,}\b")
_CAPITALIZED = re.compile(r"[A-Z][a-z]|[AI]$")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.){2,}")


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


_TITLES = _listed("Mr Mrs Ms Mx Dr Prof Rev Gen Capt Lt Col Sgt Gov Sen Rep Hon Messrs Mme")
_NEVER_LAST = _listed("e.g i.e eg ie cf viz vs v.s a.k.a aka w.r.t incl excl esp approx")
_BEFORE_NUMBERS = _listed(
    """
    eq eqs eqn eqns fig figs sec secs sect ch chap app tab tbl thm lem prop def cor alg ref refs
    vol vols no nos n° p pp para art ex ver rev ed ca c al est op
    jan feb mar apr jun jul aug sep sept oct nov dec
    """
)
_ABBREVIATIONS = _BEFORE_NUMBERS | _listed(
    """
    etc resp inc ltd co corp jr sr dept min max hr hrs ft in lb lbs oz sq avg std misc spp sp
    ibid eds st ave mt govt univ
    """
)
_BEFORE_NAMES = _listed("al v c p mr mrs dr prof st mt")
_ALSO_WORDS = _listed("No May Me Art Miss Id Arc Fed Ill")
# After these a single capital is a label, and not an initial.
_LABELLED = _listed("appendix section part plan option type class group vitamin phase step figure")
# After an abbreviation only a word like these shows that a new sentence has begun.
_STARTERS = _listed(
    """
    The This That These Those There It Its We You He She They Our Your Their His Her My In If
    When While However But So Then Thus For As An Each Some Most What How Why Here Now
    """
)


def split_sentences(text: str) -> list[str]:
    """The sentences of one paragraph of plain prose, with white space folded."""
    words = unicodedata.normalize("NFC", text).split()
    return [" ".join(words[start:end]) for start, end in pairwise([0, *sentence_ends(words)])]


def sentence_ends(words: Sequence[str]) -> list[int]:
    """For each sentence, how many words lie before its end. A word is a run without space."""
    if not words:
        return []
    words = [plain_typography(word) for word in words]
    stops = [
        (end, stop)
        for end, word in enumerate(words[:-1], 1)
        if not word[-1:].isalnum() and (stop := _STOP.search(word))
    ]
    ends = [0]
    if stops:
        proposed, enclosed = set(_proposed_ends(words)), _enclosed_gaps(words)
        for end, stop in stops:
            if end in enclosed or end - _is_numbering(words[end - 1]) <= ends[-1]:
                continue
            if _is_end(words, end, stop, end in proposed):
                ends.append(_after_citation(words, end))
    ends = sorted({*ends, len(words)})
    return sorted({*ends[1:], *_ends_at_colons(words, ends)})


def _ends_at_colons(words: Sequence[str], ends: list[int]) -> Iterator[int]:
    """A capital after a colon starts a sentence, unless it belongs to a name or a subtitle."""
    for start, stop in pairwise(ends):
        for end in range(start + _SHORTEST_CLAUSE, stop - _SHORTEST_CLAUSE + 1):
            last, following = words[end - 1], words[end].rstrip(",")
            if (
                last.endswith(":")
                and (last[0].islower() or last.startswith(LITERAL))
                and following.istitle()
                and following != "I"
                and following.lower() in STOP_WORDS
                and end - start not in _enclosed_gaps(words[start : end + _LONGEST_ENCLOSURE])
            ):
                yield end
                break


def _is_end(words: Sequence[str], end: int, stop: re.Match[str], proposed: bool) -> bool:
    """Overrules sentencex in the cases that it is known to get wrong."""
    following = words[end].lstrip(_OPENERS)
    stem = words[end - 1][: stop.start()].lstrip(_OPENERS)
    name, (mark, closers, citation) = stem.lower(), stop.groups()
    is_plain = mark == "." and not closers and not citation
    if not following or (following[0] in ",;:.?!)" and not following[1:2].isalpha()):
        return False
    if is_plain and (name in _NEVER_LAST or stem in _TITLES):
        return False
    if following[0].islower() or following[0] in "—–":
        # Names such as "npm" do open sentences, but only after a plain full stop.
        is_short = len(stem) < 2 or name in _ABBREVIATIONS or _DOTTED.fullmatch(stem + mark)
        return proposed and is_plain and not is_short
    if is_plain and name in _BEFORE_NUMBERS and _NUMBER.match(following):
        return False
    if is_plain and name in _ABBREVIATIONS and words[end].startswith(("(", "[", LITERAL)):
        return following in _STARTERS
    if mark == "." and (citation or stem.endswith((")", "]", '"')) or following[0] == "."):
        return True
    if following[0].isupper() and stem and not closers and "?" in mark:
        return True
    if is_plain and _CAPITALIZED.match(following) and _is_word(words, end, stem):
        return True
    return proposed or (bool(stem) and following.rstrip(",") in _STARTERS)


def _is_word(words: Sequence[str], end: int, stem: str) -> bool:
    """sentencex ignores case, and so takes "me", "ill" and "May" for abbreviations."""
    if len(stem) == 1 and stem.isupper():
        return end > 1 and words[end - 2].lower() in _LABELLED
    return stem in _ALSO_WORDS or (
        stem.isalpha() and not stem.istitle() and stem.lower() not in _BEFORE_NAMES
    )


def _is_numbering(word: str) -> bool:
    """Whether a sentence's first word is a list marker or stray punctuation, and not all of it."""
    return bool(_NUMBERING.fullmatch(word)) or not any(map(str.isalnum, word))


def _after_citation(words: Sequence[str], end: int) -> int:
    """A numbered citation after the full stop belongs to the sentence that it follows."""
    is_last = end + 1 == len(words)
    if _CITATION.match(words[end]) and words[end].endswith("]"):
        return end + (is_last or words[end + 1][:1].isupper())
    return end


def _proposed_ends(words: Sequence[str]) -> Iterator[int]:
    for first in range(0, len(words), _WINDOW):
        origin = max(first - _WINDOW_CONTEXT, 0)
        window = words[origin : first + _WINDOW + _WINDOW_CONTEXT]
        # Only single spaces go in: sentencex panics on some other white space.
        text = " ".join(_UNSEEN.sub("", word[-60:]) or "-" for word in window)
        spaces, offset = origin, 0
        for sentence in sentencex.segment("en", text):
            spaces += sentence.count(" ")
            offset += len(sentence)
            # The space between two sentences may go with either.
            end = spaces + (not sentence.endswith(" "))
            if " " in text[offset - 1 : offset + 1] and first < end <= first + _WINDOW:
                yield end


def _enclosed_gaps(words: Sequence[str]) -> set[int]:
    """The gaps between words that lie inside a short quotation or parenthesis."""
    enclosed: set[int] = set()
    opened: dict[str, int] = {}
    for index, word in enumerate(words):
        if word.isalpha():
            continue
        for mark in _ENCLOSING.finditer(word):
            character, before = mark[0], word[max(mark.start() - 1, 0) : mark.start()]
            is_leading = not before.strip("([{\"'—–-/=") and mark.end() < len(word)
            if character in "([«" or (character in "\"'" and is_leading):
                if not _ELISION.match(word, mark.start()):
                    opened[_CLOSER_OF[character]] = index
            elif index - (first := opened.pop(character, index)) <= _LONGEST_ENCLOSURE:
                enclosed.update(range(first + 1, index + 1))
    return enclosed
