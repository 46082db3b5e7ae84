"""The training samples, read by the product's parser and encoded."""

from collections.abc import Iterator
from functools import cache

from leadr.errors import LeadrError
from leadr_training.corpus import Article, Corpus
from leadr_training.default.key_sentences import Summarized
from leadr_training.heads.drafts import Draft, Pool
from leadr_training.samples import sample, without_own_summary
from leadr_training.stages import track
from leadr_training.vector_store import StoredEncoder


def text_sets(corpus: Corpus) -> list[str]:
    """The sets that the context heads learn from: prose, or for want of it texts with summaries."""
    names = corpus.sets()
    return [*filter(corpus.is_prose, names)] or [*filter(corpus.has_summaries, names)]


class Texts:
    def __init__(
        self, corpus: Corpus, encoder: StoredEncoder, context_window: int | None, scale: float
    ) -> None:
        self.pool = Pool(context_window)
        self._corpus, self._encoder = corpus, encoder
        self._sample = cache(lambda name: sample(corpus, name, "train", scale))
        self._read: dict[str, dict[str, int]] = {}

    def prose(self) -> dict[str, list[Draft]]:
        return {name: self._drafts(name, self._sample(name)) for name in text_sets(self._corpus)}

    def summarized(self) -> dict[str, list[Summarized]]:
        corpus = self._corpus
        sets = {
            name: [
                (draft, article.summary)
                for whole in self._tracked(name, self._sample(name))
                if (article := without_own_summary(whole, name)) and (draft := self._add(article))
            ]
            for name in corpus.sets()
            if corpus.is_prose(name) or corpus.has_summaries(name)
        }
        if not any(sets.values()):
            raise LeadrError(
                f"{corpus.folder}: no text has a summary to learn key sentences from; "
                "adapt a bundle instead, with --from default"
            )
        return sets

    def summary(self) -> dict[str, dict[str, int]]:
        """How much of each set was read, for the manifest."""
        return {
            name: {"texts": len(words), "words": sum(words.values())}
            for name, words in sorted(self._read.items())
        }

    def _drafts(self, name: str, articles: list[Article]) -> list[Draft]:
        return [draft for article in self._tracked(name, articles) if (draft := self._add(article))]

    def _tracked(self, name: str, articles: list[Article]) -> Iterator[Article]:
        self._read.setdefault(name, {}).update({each.id: each.words for each in articles})
        yield from track(articles, f"encoding {name}", len(articles))
        self._encoder.save()

    def _add(self, article: Article) -> Draft | None:
        document = article.document()
        if not document.words:
            return None
        texts = [sentence.text for sentence in document.sentences]
        return self.pool.add(document, self._encoder.encode(texts))
