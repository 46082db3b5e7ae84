"""A first draft of a heading, drawn from the key phrases of the text under it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import cbrt

from leadr.document import Document, Kind
from leadr.editing.phrases import Phrase, noun_phrases
from leadr.words import STOP_WORDS, content_stems

# Where the new section ends is not known, so its title comes from about this much text.
_WORDS_READ = 300
# The shares of the best score from which a phrase may replace a single word, or join it.
_LONGER_FORM = 0.25
_PARTNER = 0.5
# Past this, a rarer word is more likely a typo or an identifier than a better title.
_RARE_ENOUGH = 9
_PLACEHOLDER = "New section"
_WORD = re.compile(r"[^\W\d_][\w'’]*")


def draft_title(document: Document, paragraph: int, rarity: Callable[[str], int]) -> str:
    section = document.section_of(paragraph).paragraphs
    ahead = _prose(document, range(paragraph, section.stop))
    behind = _prose(document, range(paragraph - 1, -1, -1))
    headings = [each.title for each in document.sections if each.title]
    taken = {frozenset(content_stems(heading)) for heading in headings}
    ranked = [
        (score, phrase)
        for score, phrase in _key_phrases(ahead, behind, rarity)
        if frozenset(phrase.stems) not in taken
    ]
    return _in_case_of(headings, _title_from(ranked))


def _prose(document: Document, paragraphs: range) -> list[str]:
    texts: list[str] = []
    words = 0
    for index in paragraphs:
        block = document.paragraphs[index]
        for sentence in block.sentences if block.kind is not Kind.HEADING else ():
            if words >= _WORDS_READ:
                return texts
            texts.append(sentence.text)
            words += sentence.words
    return texts


def _key_phrases(
    ahead: list[str], behind: list[str], rarity: Callable[[str], int]
) -> list[tuple[float, Phrase]]:
    """Best first: phrases that come early, recur, are rare, and are new at this point."""
    old = Counter(stem for text in behind for stem in set(content_stems(text)))
    mentions: defaultdict[str, float] = defaultdict(float)
    uses: defaultdict[tuple[str, ...], list[tuple[float, Phrase]]] = defaultdict(list)
    for position, text in enumerate(ahead):
        earliness = 1.0 + 1.5 * (position == 0) + 2 / (position + 2)
        for stem in set(content_stems(text)):
            mentions[stem] += earliness
        for phrase in noun_phrases(text):
            uses[phrase.stems].append((earliness * phrase.certainty, phrase))

    def topicality(stem: str) -> float:
        novelty = mentions[stem] / (mentions[stem] + 1.5 * old[stem] + 1e-9)
        return mentions[stem] * novelty * min(rarity(stem), _RARE_ENOUGH)

    def score(stems: tuple[str, ...]) -> float:
        use = sum(weight for weight, _ in uses[stems])
        certainty = max(phrase.certainty for _, phrase in uses[stems])
        # A second word makes a title more telling, but counts for less than the first.
        return use * certainty * sum(map(topicality, stems)) / cbrt(len(stems))

    def spelling(stems: tuple[str, ...]) -> Phrase:
        """Of its forms the surest, and of those a plural, as a heading names a kind of thing."""
        forms = (phrase for _, phrase in uses[stems])
        return max(forms, key=lambda phrase: (phrase.certainty, phrase.is_plural))

    return sorted(((score(stems), spelling(stems)) for stems in uses), key=lambda each: -each[0])


def _title_from(ranked: list[tuple[float, Phrase]]) -> str:
    """The best phrase. One word alone says little, so it looks for a longer form or a partner."""
    if not ranked:
        return _PLACEHOLDER
    top, best = ranked[0]
    if len(best.words) > 1 or not top:
        return best.text
    sure = [(score / top, phrase) for score, phrase in ranked[1:] if phrase.certainty == 1]
    for share, phrase in sure:
        if share >= _LONGER_FORM and best.stems[0] in phrase.stems:
            return phrase.text
    for share, phrase in sure:
        if share >= _PARTNER and len(phrase.words) < 3:
            return f"{best.text} and {phrase.text}" if best.certainty == 1 else phrase.text
    return best.text


def _in_case_of(headings: list[str], title: str) -> str:
    """The title in the letter case of most headings. Names keep their own."""
    votes = Counter(_cases(headings))
    case = votes.most_common(1)[0][0] if votes else "sentence"
    if case == "upper":
        return title.upper()
    if case == "lower":
        return title
    first, *rest = title.split(" ")
    if case == "title":
        rest = [word if word in STOP_WORDS else _capitalized(word) for word in rest]
    return " ".join([_capitalized(first), *rest])


def _cases(headings: Iterable[str]) -> Iterator[str]:
    for heading in headings:
        words = _WORD.findall(heading)
        later = [
            word for word in words[1:] if word.lower() not in STOP_WORDS and word[1:].islower()
        ]
        if heading.isupper() and len(heading) > 5:
            yield "upper"
        elif heading.islower() and re.fullmatch(r"[a-z]+(?: [a-z]+)+", heading):
            yield "lower"
        elif later:
            yield "title" if all(word[0].isupper() for word in later) else "sentence"


def _capitalized(word: str) -> str:
    """An identifier or a name such as "iOS" would be wrong with a capital."""
    return (
        word[0].upper() + word[1:]
        if re.fullmatch(r"[^\W\d_]+(?:[-']\w+)*", word) and word.islower()
        else word
    )
