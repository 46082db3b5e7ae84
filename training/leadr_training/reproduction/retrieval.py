"""Does the average of a document's key sentences find it better than the average of them all?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

import leadr
from leadr.errors import LeadrError
from leadr.model.bundle import load_bundle
from leadr.predictions import Floats
from leadr.sections import prose_in
from leadr_training.corpus import Article, Corpus, Part
from leadr_training.corpus.news import NEWS
from leadr_training.intervals import mean_interval
from leadr_training.reproduction.tables import table
from leadr_training.stages import cached, track

_REDUCED_DOCUMENTS = 150
_MOST_DOCUMENTS = 3000
_PROSE_WORDS = 1000
_LEAST_WORDS = 200


class _Pair(NamedTuple):
    query: Article
    target: Article
    # A summary is all key sentences. Any other query gets the same kind of vector as the targets.
    is_summary: bool


def retrieval_table(corpus: Corpus, model: str, work: Path, full: bool) -> str:
    tasks = {}
    if NEWS in corpus.sets():
        tasks["Highlights find their story"] = _by_highlights(corpus)
    if any(map(corpus.is_prose, corpus.sets())):
        tasks["A text's first half finds its second"] = _by_halves(corpus)
    limit = _MOST_DOCUMENTS if full else _REDUCED_DOCUMENTS
    identity = f"{load_bundle(model).fingerprint}-{corpus.fingerprint().split()[-1]}-{limit}"
    rows = []
    for name, pairs in tasks.items():
        file = work / "results" / "retrieval" / f"{name.split()[0].lower()}-{identity}.json"
        ranks = np.array(cached(file, name, partial(_ranks, islice(pairs, limit), model)))
        if ranks.size:
            key, plain = 1 / ranks
            scores = [mean_interval(key).text(2), mean_interval(plain).text(2)]
            rows.append([name, len(key), *scores, mean_interval(key - plain).text(2, signed=True)])
    if not rows:
        raise LeadrError(f"{corpus.folder}: has no test story or prose long enough to retrieve")
    return table(["Mean reciprocal rank", "Texts", "Key sentences", "All sentences", "Gain"], rows)


def ranks_of_own(queries: Floats, targets: Floats) -> list[int]:
    """For each query, the place of its own target among all of them. A tie counts against it."""
    cosines = queries @ targets.T
    ranks: list[int] = (cosines >= cosines.diagonal()[:, None]).sum(1).tolist()
    return ranks


def _ranks(pairs: Iterator[_Pair], model: str) -> list[list[int]]:
    """By key sentences, then by all sentences."""
    vectors = []
    for pair in track(pairs, "texts"):
        try:
            plain = [_plain_vector(article, model) for article in (pair.query, pair.target)]
            query = plain[0] if pair.is_summary else _key_vector(pair.query, model)
            vectors.append([[query, _key_vector(pair.target, model)], plain])
        except leadr.NoSummaryError:
            # The text is empty or not English, so neither method is tried on it.
            continue
    if not vectors:
        return []
    methods = np.array(vectors).transpose(1, 2, 0, 3)
    return [ranks_of_own(queries, targets) for queries, targets in methods]


def _key_vector(article: Article, model: str) -> Floats:
    return leadr.document_vector(article.markdown(headings=False), model=model)


def _plain_vector(article: Article, model: str) -> Floats:
    document = article.document(headings=False)
    texts = [document.sentences[row].text for row in prose_in(document, None)]
    if not texts:
        raise leadr.NoSummaryError("There is no prose.")
    mean = np.mean([row.meaning for row in load_bundle(model).encode(texts)], 0, np.float32)
    return np.asarray(mean / np.linalg.norm(mean))


def _by_highlights(corpus: Corpus) -> Iterator[_Pair]:
    for story in corpus.articles(NEWS, "test"):
        yield _Pair(_holding(story, story.summary), story, is_summary=True)


def _by_halves(corpus: Corpus) -> Iterator[_Pair]:
    """The prose sets take turns, so that a sample holds them all."""
    sets = [corpus.articles(name, "test") for name in corpus.sets() if corpus.is_prose(name)]
    for article in (article for turn in zip_longest(*sets) for article in turn if article):
        paragraphs = [p for part in article.opening(_PROSE_WORDS).parts for p in part.paragraphs]
        middle = len(paragraphs) // 2
        halves = _holding(article, paragraphs[:middle]), _holding(article, paragraphs[middle:])
        if min(half.words for half in halves) >= _LEAST_WORDS:
            yield _Pair(*halves, is_summary=False)


def _holding(article: Article, paragraphs: Sequence[str]) -> Article:
    return replace(article, parts=(Part(None, 0, tuple(paragraphs)),))
