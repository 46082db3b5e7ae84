"""Which articles of a set are used, and how much of each."""

import hashlib
import heapq
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from leadr_training.corpus import Article, Corpus

_OWN_SUMMARY_HEADINGS = {"summary", "abstract", "simple summary"}


class Share(NamedTuple):
    """Words to take from a set's train and dev splits, and from the start of one article."""

    train: int
    dev: int
    article: int = 3000


# Encoding is what limits the amount. Every blog, design document and news story is taken.
SHARES = {
    "wikipedia": Share(2_500_000, 300_000),
    "techdocs": Share(4_000_000, 300_000),
    "essays": Share(930_000, 150_000, 1500),
    "papers": Share(450_000, 150_000, 3500),
    "cnn": Share(4_500_000, 200_000),
    "scitldr": Share(100_000, 30_000),
}
OTHER_SETS = Share(2_000_000, 300_000)


def sample(corpus: Corpus, name: str, split: str, scale: float = 1) -> list[Article]:
    """The set's share, times `scale`. A smaller sample is the start of a larger one."""
    share = SHARES.get(name, OTHER_SETS)
    openings = (article.opening(share.article) for article in corpus.articles(name, split))
    return shuffled_start(openings, scale * (share.train if split == "train" else share.dev))


def shuffled_start(articles: Iterable[Article], words: float) -> list[Article]:
    """So many words of articles, in an order that their ids fix. Only those are held in memory."""
    kept: list[tuple[int, int, int, Article]] = []
    total = 0
    for number, article in enumerate(articles):
        rank = int(hashlib.sha1(article.id.encode()).hexdigest(), 16)
        if size := article.words:
            heapq.heappush(kept, (-rank, -number, size, article))
            total += size
        while kept and total - kept[0][2] >= words:
            total -= heapq.heappop(kept)[2]
    return [article for *_, article in sorted(kept, reverse=True)]


def without_own_summary(article: Article, set_name: str) -> Article | None:
    """The article with its abstract, or Wikipedia's lead, moved from the text to `summary`."""
    if article.summary:
        return article
    own = [
        part
        for part in article.parts[:3]
        if (part.heading or "").lower() in _OWN_SUMMARY_HEADINGS
        or (set_name == "wikipedia" and part.level == 0)
    ]
    summary = replace(article, parts=tuple(own)).document(headings=False).sentences
    rest = replace(article, parts=tuple(part for part in article.parts if part not in own))
    summary_words = sum(sentence.words for sentence in summary)
    if summary_words < 20 or rest.words < max(200, 2 * summary_words):
        return None
    return replace(rest, summary=tuple(sentence.text for sentence in summary))
