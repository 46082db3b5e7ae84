"""Predictions for successive versions of a document, made again only within reach of an edit."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leadr.document import Document
from leadr.model.bundle import Bundle
from leadr.model.encoder import Encoded, Progress
from leadr.model.inputs import context_vectors, document_inputs
from leadr.model.layout import Layout, layout
from leadr.model.overlaps import familiar_share, overlaps
from leadr.model.recent import Recent
from leadr.predictions import QUANTILES, Floats, Predictions

# How many sentences each way are searched for a better place, or back for a near-copy.
SEARCH = 256
# Rows predicted in one run, which bounds its memory.
_TILE = 384
# An edit that replaces more sentences than this may be a cut, whose paste should cost nothing.
_TYPED_OVER = 3

Columns = dict[str, NDArray[Any]]
Measure = Callable[[list[Encoded], list[Encoded]], float]


class Predictor:
    """Every row is computed alike wherever a run starts, so no result depends on earlier edits."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self._texts: list[str] = []
        self._encoded: list[Encoded] = []
        self._layout: Floats = np.zeros((0, len(Layout)), np.float32)
        self._heads: Columns = {}
        self._echoes: Columns = {}
        # The rules ask these of the whole document after each edit.
        self._searches = Recent[Floats]()
        self._comparisons = Recent[float]()

    def predict(self, document: Document, progress: Progress | None = None) -> Predictions:
        if not document.sentences:
            return _no_predictions()
        texts = [sentence.text for sentence in document.sentences]
        before, after = _common_ends(self._texts, texts)
        encoded = self._encode(texts, before, after, progress)
        places = layout(document.paragraphs)
        manifest = self.bundle.manifest

        def nearest_earlier(start: int, stop: int) -> Columns:
            return _nearest_earlier(encoded, start, stop)

        whole_context = None if manifest.reach else context_vectors(encoded, places, None)

        def run_heads(start: int, stop: int) -> Columns:
            first = max(start - manifest.margin, 0)
            stretch = slice(first, stop + manifest.margin)
            context = (
                context_vectors(encoded[stretch], places[stretch], manifest.context_window)
                if whole_context is None
                else whole_context[stretch]
            )
            inputs = document_inputs(encoded[stretch], places[stretch], context)
            outputs = self.bundle.document_graph(inputs)
            return {name: rows[start - first : stop - first] for name, rows in outputs.items()}

        count, reach = len(texts), manifest.reach or len(texts)
        echoes = _patched(self._echoes, count, before, after - SEARCH, nearest_earlier)
        before = _equal_rows(self._layout[:before], places[:before])
        after = _equal_rows(self._layout[::-1][:after], places[::-1][:after])
        if not before == count == len(self._texts):
            self._heads = _patched(self._heads, count, before - reach, after - reach, run_heads)
        self._texts, self._encoded, self._layout, self._echoes = texts, encoded, places, echoes
        self._searches.next_version()
        self._comparisons.next_version()

        heads = self._heads
        return Predictions(
            meaning=[sentence.meaning for sentence in encoded],
            position=heads["position"],
            key=heads["key"],
            boundary=heads["boundary"],
            level=heads["level"],
            stray_sentence=heads["stray_sentence"],
            stray_paragraph=heads["stray_paragraph"],
            buried=heads["buried"],
            abrupt=heads["abrupt"],
            **echoes,
        )

    def familiarity(self, rows: range, *others: range) -> float:
        """In the latest version, the share of the rows' words that the others use."""
        return self._compare(_familiar_share, rows, others)

    def kinship(self, rows: range, *others: range) -> float:
        """In the latest version, the greatest cosine between a row and one of the others."""
        return self._compare(_greatest_cosine, rows, others)

    def place_odds(self, movers: Sequence[int], lifted: range) -> tuple[list[int], Floats]:
        """How well sentences of the latest version fit each gap, once `lifted` is taken out.

        Returns the sentences around, and for each mover the log-odds of the gap before each of
        them and after the last, against its having no place here at all.
        """
        start, stop = max(lifted.start - SEARCH, 0), min(lifted.stop + SEARCH, len(self._texts))
        around = [*range(start, lifted.start), *range(lifted.stop, stop)]
        texts, places = tuple(self._texts[start:stop]), self._layout[start:stop].tobytes()
        key = (texts, places, *(row - start for row in (lifted.start, lifted.stop, *movers)))
        return around, self._searches.get(key, lambda: self._search(movers, around))

    def _compare(self, measure: Measure, rows: range, others: Sequence[range]) -> float:
        def compute() -> float:
            own = self._encoded[rows.start : rows.stop]
            return measure(own, [self._encoded[row] for each in others for row in each])

        texts = [tuple(self._texts[each.start : each.stop]) for each in (rows, *others)]
        return self._comparisons.get((measure, *texts), compute)

    def _search(self, movers: Sequence[int], around: list[int]) -> Floats:
        # Row 0 is kept for the mover.
        rows = [movers[0], *around]
        width = len(self._encoded[0].meaning)
        topics = np.array([self._encoded[row].features[:width] for row in rows], np.float32)
        links, places = self._heads["links"][rows], self._layout[around]
        terms = [self._encoded[row].terms for row in rows]
        odds = []
        for mover in movers:
            own = self._encoded[mover]
            topics[0], links[0], terms[0] = (
                own.features[:width],
                self._heads["links"][mover],
                own.terms,
            )
            shared = overlaps(terms, window=len(around), only=0)[0][0, len(around) + 1 :]
            inputs = {"topics": topics, "links": links, "layout": places, "overlaps": shared}
            odds.append(self.bundle.place_graph(inputs)["odds"])
        return np.array(odds)

    def _encode(
        self, texts: list[str], before: int, after: int, progress: Progress | None
    ) -> list[Encoded]:
        old_stop = len(self._texts) - after
        known = dict(zip(self._texts[before:old_stop], self._encoded[before:old_stop], strict=True))
        changed = texts[before : len(texts) - after]
        new = [text for text in changed if text not in known]
        known.update(zip(new, self.bundle.encode(new, progress), strict=True))
        # Typing makes a sentence for each key, and these would fill the cache.
        if len(gone := known.keys() - changed) <= _TYPED_OVER:
            self.bundle.encoder.forget(gone)
        return [
            *self._encoded[:before],
            *map(known.__getitem__, changed),
            *self._encoded[old_stop:],
        ]


def _patched(
    old: Columns, count: int, before: int, after: int, compute: Callable[[int, int], Columns]
) -> Columns:
    """Columns of `count` rows: the first `before` and last `after` are kept, the rest computed."""
    start, stop = max(before, 0), count - max(after, 0)
    tiles = [compute(first, min(first + _TILE, stop)) for first in range(start, stop, _TILE)]
    if old:
        head = {name: rows[:start] for name, rows in old.items()}
        tail = {name: rows[len(rows) - (count - stop) :] for name, rows in old.items()}
        tiles = [head, *tiles, tail]
    return {name: np.concatenate([tile[name] for tile in tiles]) for name in tiles[0]}


def _nearest_earlier(sentences: Sequence[Encoded], start: int, stop: int) -> Columns:
    first = max(start - SEARCH, 0)
    # Products of half-precision unit vectors add up exactly in double precision.
    meanings = np.array([row.meaning for row in sentences[first:stop]]).astype(np.float64)
    distances = np.arange(start, stop)[:, None] - np.arange(first, stop)
    cosines = meanings[start - first :] @ meanings.T
    cosines[(distances < 1) | (distances > SEARCH)] = -1
    rows, nearest = np.arange(stop - start), cosines.argmax(axis=1)
    return {"echo": cosines[rows, nearest], "echo_distance": distances[rows, nearest]}


def _familiar_share(own: list[Encoded], others: list[Encoded]) -> float:
    return familiar_share([row.terms for row in own], [row.terms for row in others])


def _greatest_cosine(own: list[Encoded], others: list[Encoded]) -> float:
    """1 without others, as nothing is then unlike the text."""
    left, right = (np.array([row.meaning for row in each], np.float32) for each in (others, own))
    return float((left @ right.T).max()) if others else 1


def _common_ends(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many items at the start, and then at the end, are the same."""
    shortest = min(len(old), len(new))
    before = next((row for row in range(shortest) if old[row] != new[row]), shortest)
    rest = shortest - before
    return before, next((row for row in range(rest) if old[~row] != new[~row]), rest)


def _equal_rows(old: Floats, new: Floats) -> int:
    differing = np.flatnonzero((old != new).any(axis=1))
    return int(differing[0]) if len(differing) else len(old)


def _no_predictions() -> Predictions:
    nothing = np.zeros(0, np.float32)
    return Predictions(
        meaning=[],
        position=np.zeros((0, QUANTILES), np.float32),
        key=nothing,
        boundary=nothing,
        level=nothing,
        stray_sentence=nothing,
        stray_paragraph=nothing,
        buried=nothing,
        abrupt=nothing,
        echo=np.zeros(0),
        echo_distance=np.zeros(0, np.int64),
    )
