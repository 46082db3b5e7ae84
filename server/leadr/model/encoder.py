"""Sentence -> vectors. This is the costly step, so it is cached by text and uses every core."""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from leadr.errors import BundleError
from leadr.model.graph import Graph
from leadr.model.lexicon import Lexicon, Terms
from leadr.words import plain_typography

# Hears how many sentences are encoded, and of how many.
Progress = Callable[[int, int], None]
Featurizer = Callable[[str], Mapping[str, NDArray[Any]]]
Halves = NDArray[np.float16]

# About 30 MB. An open document also holds its own sentences, so a longer one loses nothing.
_CACHED_SENTENCES = 8000
# Sentences that a thread encodes between two chances to cancel.
_STEP = 24

_threads = min(os.cpu_count() or 1, 8)


class Encoded(NamedTuple):
    """Half precision halves the cache, and makes sums in double precision exact."""

    features: Halves
    meaning: Halves
    context: Halves
    terms: Terms


def limit_threads(count: int) -> None:
    """For callers that already run a process on each core."""
    global _threads
    _threads = count


class Encoder:
    def __init__(self, folder: Path, featurizer: str) -> None:
        self.lexicon = Lexicon.read(folder)
        self._featurize = _load_featurizer(featurizer, folder)
        self._graph = Graph(folder / "sentence.onnx")
        self._cache: OrderedDict[str, Encoded] = OrderedDict()
        self._lock = threading.Lock()

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> list[Encoded]:
        with self._lock:
            known = {text: self._cache[text] for text in texts if text in self._cache}
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        done = 0
        for batch in self._batches(missing):
            known.update(batch)
            self._remember(batch)
            done += len(batch)
            if progress:
                progress(done, len(missing))
        return [known[text] for text in texts]

    def forget(self, texts: Iterable[str]) -> None:
        with self._lock:
            for text in texts:
                self._cache.pop(text, None)

    def vectors(self, text: str) -> tuple[Halves, Halves, Halves]:
        """One sentence a run: in int8, a vector would depend on the others in its batch."""
        outputs = self._graph(self._featurize(text))
        features, meaning, context = (vector.astype(np.float16) for vector in outputs.values())
        return features, meaning, context

    def _encode_one(self, text: str) -> Encoded:
        plain = plain_typography(text)
        return Encoded(*self.vectors(plain), self.lexicon.terms(plain))

    def _batches(self, texts: list[str]) -> Iterator[dict[str, Encoded]]:
        size = _STEP * _threads
        # The pool starts a thread only when it is given work.
        with ThreadPoolExecutor(_threads) as pool:
            run = pool.map if _threads > 1 and len(texts) > 1 else map
            for start in range(0, len(texts), size):
                batch = texts[start : start + size]
                yield dict(zip(batch, run(self._encode_one, batch), strict=True))

    def _remember(self, batch: dict[str, Encoded]) -> None:
        with self._lock:
            self._cache.update(batch)
            while len(self._cache) > _CACHED_SENTENCES:
                self._cache.popitem(last=False)


def _load_featurizer(name: str, folder: Path) -> Featurizer:
    # Imported here so that each bundle pays only for its own.
    if name == "wordpiece":
        from leadr.model.wordpiece import Wordpiece

        return Wordpiece(folder)
    if name == "fasttext":
        from leadr.model.fasttext import Fasttext

        return Fasttext(folder)
    raise BundleError(f"{folder} needs the featurizer {name!r}, which this leadr does not have")
