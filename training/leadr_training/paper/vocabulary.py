"""Chooses the words and phrases that get a vector, and counts their IDF."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path

from leadr.model.fasttext import JOINER, Vocabulary, tokens_of
from leadr.words import STOP_WORDS
from leadr_training.corpus import Article, Corpus
from leadr_training.corpus.news import NEWS
from leadr_training.paper.options import PaperOptions
from leadr_training.stages import track

_TEXT_FILE = "tokens.dat"
# Many openings teach more words than a few whole books.
_OPENING_WORDS = 800
# Word pairs are counted in so many tokens only, which bounds memory on any corpus.
_COLLOCATION_TOKENS = 10_000_000
# Normalized pointwise mutual information: 0 by chance, 1 for words never seen apart.
_LEAST_ASSOCIATION = 0.4


def build_vocabulary(corpus: Corpus, options: PaperOptions, folder: Path) -> None:
    """Write the vocabulary, and the tokenized training text that `documents_in` reads back."""
    uses: Counter[str] = Counter()
    holders: Counter[str] = Counter()
    documents = 0
    with (folder / _TEXT_FILE).open("w", encoding="utf-8") as text:
        for article in track(_training_text(corpus, options), "articles read"):
            lines = [" ".join(tokens_of(p)) for part in article.parts for p in part.paragraphs]
            text.write("\t".join(lines) + "\n")
            tokens = " ".join(lines).split()
            uses.update(tokens)
            holders.update(set(tokens))
            documents += 1
    frequent = [word for word, count in uses.items() if count >= options.least_uses]
    # A name that one article repeats is of less use than a word that many use once.
    frequent.sort(key=lambda word: (-holders[word], -uses[word], word))
    idf = {word: math.log(documents / holders[word]) for word in frequent[: options.words]}
    idf |= _collocations(folder, set(idf), options)
    Vocabulary(list(idf), list(idf.values())).save(folder)


def documents_in(folder: Path) -> Iterator[list[list[str]]]:
    """Each training document, as the tokens of each of its paragraphs."""
    with (folder / _TEXT_FILE).open(encoding="utf-8") as text:
        for line in text:
            yield [paragraph.split() for paragraph in line.split("\t")]


def is_content(entry: str) -> bool:
    return entry[0].isalnum() and entry not in STOP_WORDS


def _training_text(corpus: Corpus, options: PaperOptions) -> Iterator[Article]:
    """News and prose in turn, so that the vectors do not drift towards the last set read."""
    news = islice(corpus.articles(NEWS, "train"), options.stories)
    prose = [
        _openings(corpus.articles(name, "train"), options.prose_words)
        for name in corpus.sets()
        if corpus.is_prose(name)
    ]
    return (article for turn in zip_longest(news, *prose) for article in turn if article)


def _openings(articles: Iterator[Article], words: int) -> Iterator[Article]:
    for article in articles:
        if words <= 0:
            return
        opening = article.opening(_OPENING_WORDS)
        words -= opening.words
        yield opening


def _collocations(folder: Path, known: set[str], options: PaperOptions) -> dict[str, float]:
    """The IDF of the commonest phrases whose words keep together far more than by chance."""
    content = {word for word in known if word.isalpha() and is_content(word)}
    words: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    holders: Counter[str] = Counter()
    documents = total = 0
    for paragraphs in documents_in(folder):
        found = [phrase for tokens in paragraphs for phrase in _candidates(tokens, content)]
        uses.update(found)
        holders.update(set(found))
        for tokens in paragraphs:
            words.update(tokens)
            total += len(tokens)
        documents += 1
        if total >= _COLLOCATION_TOKENS:
            break

    def association(phrase: str) -> float:
        first, *_, last = phrase.split(JOINER)
        chance = words[first] * words[last] / total**2
        return math.log(chance) / math.log(uses[phrase] / total) - 1

    frequent = (phrase for phrase, count in uses.items() if count >= 4 * options.least_uses)
    phrases = [phrase for phrase in frequent if association(phrase) >= _LEAST_ASSOCIATION]
    phrases.sort(key=lambda phrase: (-holders[phrase], phrase))
    return {phrase: math.log(documents / holders[phrase]) for phrase in phrases[: options.phrases]}


def _candidates(tokens: list[str], content: set[str]) -> Iterator[str]:
    """Such as "prime minister", "new york city" and "secretary of state"."""
    for first, second, third in zip(tokens, tokens[1:], [*tokens[2:], ""], strict=False):
        if first in content:
            if second in content:
                yield first + JOINER + second
            if third in content and (second in content or second in ("of", "-")):
                yield JOINER.join((first, second, third))
