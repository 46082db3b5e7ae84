"""Noun phrases, guessed from the small words around them, as no tagger ships with leadr."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, starmap

from leadr.words import STOP_WORDS, content_stems, plain_typography

_LONGEST = 3
_TOKEN = re.compile(r"[^\W_]+(?:[-'._/:]{1,2}[^\W_]+)*[+#]*|\S")
_BEFORE_NOUN = frozenset(
    """
    a about an another any between by each every for from his in into its my no of on our several
    some the their these those through with without your
    """.split()  # noqa: SIM905
)
_SINGULAR = frozenset(("a", "an", "another", "each", "every", "this"))
_OPENS_OBJECT = frozenset(("a", "an", "the", "its", "their", "your", "it", "them"))
# After one of these, the next word is a verb.
_BEFORE_VERB = frozenset(
    """
    also can can't cannot could did do does doesn't don't he i it just let's may might must not she
    should then they to we we'll which who will won't would you you'll
    """.split()  # noqa: SIM905
)
# Words that name no topic, and verbs so common that they would otherwise pass for nouns.
_EMPTY = frozenset(
    """
    able above-mentioned across actual almost along already always among another anyone anything
    approach around available away back bad best better big bit case cases certain common couple
    current day days different e.g eight enough entire etc ever every everyone everything example
    examples extra fact familiar far fewer first five following four full good great half hand happy
    huge hundred hundreds i.e idea important instead kind kinds large last later least less like
    likely little long longer lot lots main matter matters millions month months multiple never new
    next nine nobody note nothing number often old ones part particular past per perhaps point
    possible previous quite rather real reason rest result right second section series seven several
    similar simple single six small someone something sometimes sort specific sure ten thing things
    third thousands three time times today together twice two typical unique unless unlike useful
    usual variety various via way ways week weeks well whatever whenever whole year years

    allow allows became become becomes began begin begins bring brings built called came come comes
    consider contain contains create creates depend depends describe describes ensure ensures exist
    exists find finds found gave get gets give given gives go goes going gone got happen happens
    help helps include includes including keep keeps kept knew know known knows learn left lets look
    looks made make makes making mean means meant need needs provide provides put puts ran receive
    receives remain remains require requires said saw say says see seem seems seen sent show shown
    shows take taken takes tell tells think thought told took try use uses using want wants went
    write writes written wrote
    """.split()  # noqa: SIM905
)
# Endings of adverbs, participles and adjectives, less the nouns that share them.
_NOT_A_NOUN = re.compile(
    r"(?<!fami)(?<!supp)(?<!assemb)(?<!anoma)(?<!rep)ly$|..[^e]ed$|(?<!vari)(?<!t)[ai]ble$"
    r"|ful$|ous$|less$|ical$|...(?<!ter)(?<!qu)(?<!ar)est$|i[sz]e[sd]?(?<!size)(?<!sizes)(?<!noise)$|'s$"
)
_LIKE_ADJECTIVE = re.compile(r"[a-z]{5}(?:al|ive|ic|ary)$")


@dataclass(frozen=True, slots=True)
class Phrase:
    words: tuple[str, ...]
    stems: tuple[str, ...]
    # From 0 to 1: how sure it is to be a noun phrase, and a whole one.
    certainty: float

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def is_plural(self) -> bool:
        return _is_plural(self.words[-1].lower())


def noun_phrases(sentence: str) -> Iterator[Phrase]:
    tokens = _TOKEN.findall(plain_typography(sentence))
    if len(tokens) > 1 and tokens[0].istitle() and not tokens[1][0].isupper():
        tokens[0] = tokens[0].lower()
    run: list[str] = []
    before = ""
    for token in [*tokens, "."]:
        if _carries_topic(token):
            run.append(token)
            continue
        yield from _phrases_in(run, before, token.lower())
        run, before = [], token.lower()


def _carries_topic(token: str) -> bool:
    word = token.lower()
    empty = word in STOP_WORDS or word in _EMPTY
    return token[0].isalpha() and 1 < len(token) < 30 and not empty and "/" not in token


def _phrases_in(run: list[str], before: str, after: str) -> Iterator[Phrase]:
    """The stretches of a run of content words that could be noun phrases."""
    if before in _BEFORE_VERB:
        run, before = run[1:], ""
    # A word straight before "the" is most likely a verb: "the cache holds the pages".
    # So is one that ends in "s" where a singular is due: "each page loads".
    if after in _OPENS_OBJECT or (before in _SINGULAR and len(run) > 1 and _is_plural(run[-1])):
        run = run[:-1]
    for start in range(len(run)):
        for end in range(start + 1, min(start + _LONGEST, len(run)) + 1):
            words = run[start:end]
            if any(starmap(_parts_phrases, pairwise(words))):
                break
            stems = tuple(content_stems(" ".join(words)))
            if not stems or (_NOT_A_NOUN.search(words[-1]) and words[-1].islower()):
                continue
            opens = 0.5 if start else 1.0 if before in _BEFORE_NOUN else 0.6
            closes = 1.0 if end == len(run) else 0.6 if _is_plural(words[-1]) else 0.4
            # "Experimental" and "recursive" are nouns far less often than "signal" is.
            closes *= 0.5 if _LIKE_ADJECTIVE.search(words[-1]) else 1.0
            yield Phrase(tuple(words), stems, opens * closes)


def _parts_phrases(word: str, following: str) -> bool:
    """Only the last word of a compound is plural, and a name after a noun starts a new clause."""
    is_name = following.istitle() and word.islower() and not word.endswith(("al", "ive", "ed"))
    return _is_plural(word) or is_name or word.endswith("ly")


def _is_plural(word: str) -> bool:
    return word.islower() and word.endswith("s") and not word.endswith(("ss", "us", "is", "'s"))
