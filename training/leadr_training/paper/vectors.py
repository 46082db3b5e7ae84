"""fastText vectors for the vocabulary: trained here, or read from a published file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import fasttext
import numpy as np
import torch

from leadr.errors import LeadrError
from leadr.model.fasttext import JOINER, Vocabulary
from leadr.predictions import Floats
from leadr_training.paper.vocabulary import documents_in
from leadr_training.stages import track

_DIMENSIONS = 300


def train_vectors(text_folder: Path, epochs: int, scratch: Path) -> Floats:
    """CBOW. Every second document is read as phrases, so words and phrases share one space."""
    vocabulary = Vocabulary.load(text_folder)
    text = scratch / "cbow.dat"
    with text.open("w", encoding="utf-8") as lines:
        for number, paragraphs in enumerate(track(documents_in(text_folder), "articles prepared")):
            for words in paragraphs:
                entries = vocabulary.segment(words) if number % 2 else words
                lines.write(" ".join(filter(vocabulary.rows.__contains__, entries)) + "\n")
    model = fasttext.train_unsupervised(
        str(text),
        model="cbow",
        dim=_DIMENSIONS,
        epoch=epochs,
        # Twice the usual rate, which is meant for a thousand times as much text.
        lr=0.1,
        minCount=1,
        # Equation 1 gives an unknown word no vector, so character n-grams would only cost time.
        maxn=0,
        bucket=0,
        thread=torch.get_num_threads(),
        verbose=0,
    )
    text.unlink()
    return _matching(vocabulary, zip(model.words, model.get_input_matrix(), strict=True))


def check_vectors_file(path: Path) -> None:
    if path.suffix not in (".vec", ".bin"):
        raise LeadrError(f"{path}: word vectors must be a fastText .vec or .bin file")
    if not path.is_file():
        raise LeadrError(f"{path}: no such file")


def read_vectors(path: Path, vocabulary: Vocabulary) -> Floats:
    read = _binary_vectors if path.suffix == ".bin" else _text_vectors
    vectors = _matching(vocabulary, read(path, vocabulary))
    if not vectors.any():
        raise LeadrError(f"{path}: has no vectors for the words of this corpus")
    return vectors


def _matching(vocabulary: Vocabulary, pairs: Iterable[tuple[str, Floats]]) -> Floats:
    """A row for each entry: its own vector, or else the mean of its words', or else zeros."""
    found: dict[str, Floats] = {}
    for word, vector in pairs:
        # Files list their commonest words first, so "Paris" wins over "paris".
        found.setdefault(word.lower(), vector)
    width = len(next(iter(found.values()), ()))
    vectors = np.zeros((len(vocabulary.entries), width), np.float32)
    for row, entry in enumerate(vocabulary.entries):
        if entry in found:
            vectors[row] = found[entry]
        elif all(word in found for word in entry.split(JOINER)):
            vectors[row] = np.mean([found[word] for word in entry.split(JOINER)], axis=0)
    return vectors


def _binary_vectors(path: Path, vocabulary: Vocabulary) -> Iterator[tuple[str, Floats]]:
    try:
        model = fasttext.load_model(str(path))
    except (ValueError, MemoryError) as error:
        raise LeadrError(f"{path}: not a fastText model") from error
    for word in model.get_words(on_unicode_error="replace"):
        if word.lower() in vocabulary.rows:
            yield word, model.get_word_vector(word)


def _text_vectors(path: Path, vocabulary: Vocabulary) -> Iterator[tuple[str, Floats]]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="\n") as lines:
        header = lines.readline().split()
        if len(header) != 2 or not all(field.isdecimal() for field in header):
            raise LeadrError(f"{path}:1: expected the number of words and of dimensions")
        for number, line in enumerate(track(lines, "vectors read", int(header[0])), 2):
            word, _, numbers = line.partition(" ")
            if word.lower() in vocabulary.rows:
                yield word, _vector(numbers, int(header[1]), f"{path}:{number}")


def _vector(numbers: str, dimensions: int, place: str) -> Floats:
    problem = LeadrError(f"{place}: expected a word and {dimensions} numbers")
    try:
        vector = np.array(numbers.split(), dtype=np.float32)
    except ValueError:
        raise problem from None
    if len(vector) != dimensions or not np.isfinite(vector).all():
        raise problem
    return vector
