"""Every measure that a corpus allows, as rows of one table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from leadr.document import Document
from leadr.model.bundle import Bundle
from leadr_training.corpus import Article, Corpus
from leadr_training.evaluation import boundaries, faults, noise, ordering, summaries
from leadr_training.evaluation.table import Row
from leadr_training.real_documents import real_documents
from leadr_training.samples import shuffled_start, without_own_summary

# The targets are means over these sets. Any other corpus is measured on the sets that it has.
_MAIN_SETS = ("wikipedia", "techdocs", "blogs")
_LONG_SUMMARY_SETS = ("wikipedia", "techdocs", "papers")
_TRIALS_A_DOCUMENT = 3
_EDITS_A_SET = 150
_RECORDS = {"choi": 60, "insted_wiki": 400, "nips_abstracts": 377, "accidents": 50}


@dataclass
class Suite:
    bundle: Bundle
    corpus: Corpus
    split: str
    # Words of whole documents taken from each main set, and half as many from each other set.
    words: int
    documents: Path | None
    cache: Path
    seed: int = 0

    def rows(self, groups: Sequence[str]) -> Iterator[Row]:
        for group in groups:
            yield from GROUPS[group](self)

    def noise(self) -> Iterator[Row]:
        sets = dict(self._parsed)
        if self.documents:
            sets["held-out files"] = real_documents(self.documents, held_out=True)
        yield from noise.noise_rows(self.bundle, sets)

    def formats(self) -> Iterator[Row]:
        """Both halves of the real files, as one has too little of most formats."""
        if not self.documents:
            return
        sets: dict[str, list[Document]] = {}
        for held_out in (False, True):
            for document in real_documents(self.documents, held_out):
                sets.setdefault(document.format, []).append(document)
        for row in noise.noise_rows(self.bundle, dict(sorted(sets.items()))):
            yield row._replace(measure=f"{row.measure}, by format")

    def faults(self) -> Iterator[Row]:
        sets = {name: self._parsed[name] for name in self._main_sets}
        yield from faults.fault_rows(self.bundle, sets, _TRIALS_A_DOCUMENT, self.seed)

    def boundaries(self) -> Iterator[Row]:
        sets = {name: self._prose[name] for name in self._main_sets}
        yield from boundaries.boundary_rows(self.bundle, sets)

    def stability(self) -> Iterator[Row]:
        sets = {name: self._parsed[name] for name in self._main_sets}
        yield from noise.stability_rows(self.bundle, sets, _EDITS_A_SET, self.seed)

    def summaries(self) -> Iterator[Row]:
        if stories := self._sample("cnn", self.words):
            yield from summaries.news_rows(self.bundle, stories)
        for name in _LONG_SUMMARY_SETS:
            articles = (without_own_summary(each, name) for each in self._prose.get(name, ()))
            if usable := [article for article in articles if article]:
                yield summaries.long_summary_row(self.bundle, name, usable, self.cache)

    def benchmarks(self) -> Iterator[Row]:
        if articles := self._sample("wiki50", float("inf")):
            yield boundaries.pk_row(self.bundle, "Wiki-50", articles, top_level_only=True)
        if articles := self._sample("choi", float("inf"))[: _RECORDS["choi"]]:
            yield boundaries.pk_row(self.bundle, "Choi", articles, top_level_only=False)
        if records := self._records("insted_wiki"):
            yield ordering.intruder_row(self.bundle, records)
        if records := self._records("nips_abstracts"):
            yield ordering.ordering_row(self.bundle, records)
        if records := self._records("accidents"):
            yield ordering.shuffling_row(self.bundle, records)

    @cached_property
    def _prose(self) -> dict[str, list[Article]]:
        names = filter(self.corpus.is_prose, self.corpus.sets())
        sets = {name: self._sample(name, self._words_of(name)) for name in names}
        return {name: articles for name, articles in sets.items() if articles}

    @cached_property
    def _parsed(self) -> dict[str, list[Document]]:
        return {name: [each.document() for each in own] for name, own in self._prose.items()}

    @property
    def _main_sets(self) -> list[str]:
        return [name for name in _MAIN_SETS if name in self._prose] or list(self._prose)

    def _words_of(self, name: str) -> int:
        return self.words if name in _MAIN_SETS else self.words // 2

    def _sample(self, name: str, words: float) -> list[Article]:
        if name not in self.corpus.sets():
            return []
        return shuffled_start(self.corpus.articles(name, self.split), words)

    def _records(self, name: str) -> list[dict[str, Any]]:
        records = list(self.corpus.records(name, self.split)) if name in self.corpus.sets() else []
        return Random(self.seed).sample(records, min(len(records), _RECORDS[name]))


GROUPS: dict[str, Callable[[Suite], Iterator[Row]]] = {
    "noise": Suite.noise,
    "formats": Suite.formats,
    "faults": Suite.faults,
    "boundaries": Suite.boundaries,
    "stability": Suite.stability,
    "summaries": Suite.summaries,
    "benchmarks": Suite.benchmarks,
}
