"""Words as the models and rules compare them."""

import re
import zlib

_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "…": "...", "\u00ad": ""}
_WORD = re.compile(r"[^\W_]+(?:['_][^\W_]+)*")
_ENDING = re.compile(r"(?<=\w{3})(?:'s|ies|ied|ings?|ations?|ions?|ers?|e[sd]|ly|[ey]|(?<!s)s)$")

STOP_WORDS = frozenset(
    """
    a about above after again against all also although am an and any are aren't as at be because
    been before being below between both but by can can't cannot could couldn't did didn't do does
    doesn't doing don't down during each either else even few for from further had has hasn't have
    haven't having he her here here's hers herself him himself his how however i i'd i'll i'm i've
    if in into is isn't it it's its itself just let let's many may me might more most much must my
    myself neither no nor not now of off on once one only onto or other others our ours ourselves
    out over own same shall she should shouldn't since so some still such than that that's the their
    theirs them themselves then there there's therefore these they they're this those though through
    thus to too under until up upon us very was wasn't we we'd we'll we're we've were weren't what
    when where whether which while who whom whose why will with within without won't would wouldn't
    yet you you'd you'll you're you've your yours yourself
    """.split()  # noqa: SIM905
)


def plain_typography(text: str) -> str:
    """The text as typed with straight quotes, so that an editor's smart quotes change nothing."""
    if not text.isascii():
        # Many times faster than `str.translate`, and every sentence passes here on every edit.
        for mark, plain in _TYPOGRAPHY.items():
            text = text.replace(mark, plain)
    return text


def words_of(text: str) -> list[str]:
    """The words of a text in their own letter case, without punctuation."""
    return _WORD.findall(plain_typography(text))


def stem(word: str) -> str:
    """A crude stem of a lower-case word: enough to match "caches" with "caching"."""
    return _ENDING.sub("", word)


def content_stems(text: str) -> list[str]:
    """The stems of the words that carry a topic, in order."""
    return [stem(word) for word in words_of(text.lower()) if word not in STOP_WORDS]


def stable_hash(text: str) -> int:
    """A 32-bit hash that, unlike `hash`, is the same in every process."""
    return zlib.crc32(text.encode(errors="replace"))
