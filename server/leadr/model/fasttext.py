"""The `fasttext` featurizer: a sentence as rows of a vector table, by word and by phrase."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leadr.words import plain_typography

VOCABULARY_FILE = "vocabulary.tsv"
# The table's first two rows hold zeros. Only training pads.
PADDING, UNKNOWN, FIRST_ENTRY = 0, 1, 2
# Joins the words of a phrase. No token holds it.
JOINER = "_"
LONGEST_PHRASE = 3
MAX_TOKENS = 96
# No 96 tokens are longer than this in real prose, and it bounds the cost of a runaway sentence.
_MAX_CHARACTERS = 1000
# Punctuation is kept, as a quotation mark says much about where a sentence stands.
_TOKEN = re.compile(r"[^\W_]+(?:'(?!s\b)[^\W_]+)*|'s\b|[^\w\s\x00-\x1f\ud800-\udfff]")


class Fasttext:
    def __init__(self, folder: Path) -> None:
        self.vocabulary = Vocabulary.load(folder)

    def __call__(self, text: str) -> dict[str, NDArray[Any]]:
        """The inputs of `sentence.onnx`. A long sentence loses its middle."""
        if len(text) > _MAX_CHARACTERS:
            text = f"{text[: _MAX_CHARACTERS // 2]} {text[-_MAX_CHARACTERS // 2 :]}"
        words = tokens_of(text)
        if len(words) > MAX_TOKENS:
            del words[MAX_TOKENS // 2 : -MAX_TOKENS // 2]
        return {"words": self._ids(words), "phrases": self._ids(self.vocabulary.segment(words))}

    def _ids(self, entries: list[str]) -> NDArray[np.int64]:
        rows = self.vocabulary.rows
        return np.array([rows.get(entry, UNKNOWN) for entry in entries] or [UNKNOWN], np.int64)


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(plain_typography(text).lower())


class Vocabulary:
    """Words and phrases, each with its IDF: the log of documents over documents that hold it."""

    def __init__(self, entries: list[str], idf: list[float]) -> None:
        self.entries = entries
        self.rows = {entry: row for row, entry in enumerate(entries, FIRST_ENTRY)}
        # By row. An unknown word is as rare as the rarest known one.
        self.idf = [0.0, max(idf, default=0.0), *idf]
        self._phrase_ends = {entry.rpartition(JOINER)[2] for entry in entries if JOINER in entry}

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        fields = (folder / VOCABULARY_FILE).read_text(encoding="utf-8").split()
        if not fields or len(fields) % 2:
            raise ValueError(f"{VOCABULARY_FILE} is cut short")
        return cls(fields[::2], list(map(float, fields[1::2])))

    def save(self, folder: Path) -> None:
        lines = (f"{entry}\t{self.idf[row]:.2f}\n" for entry, row in self.rows.items())
        (folder / VOCABULARY_FILE).write_text("".join(lines), encoding="utf-8", newline="\n")

    def segment(self, words: list[str]) -> list[str]:
        """Tang's dynamic programme: the split into words and phrases with the least total IDF."""
        if self._phrase_ends.isdisjoint(words):
            return words
        rows, idf = self.rows, self.idf
        # For each number of words read: the least cost, and the size of its last piece.
        costs, sizes = [0.0], [0]
        for end, word in enumerate(words, 1):
            cost, size = costs[-1] + idf[rows.get(word, UNKNOWN)], 1
            if word in self._phrase_ends:
                for start in range(max(end - LONGEST_PHRASE, 0), end - 1):
                    row = rows.get(JOINER.join(words[start:end]))
                    if row and costs[start] + idf[row] < cost:
                        cost, size = costs[start] + idf[row], end - start
            costs.append(cost)
            sizes.append(size)
        pieces, end = [], len(words)
        while end:
            pieces.append(JOINER.join(words[end - sizes[end] : end]))
            end -= sizes[end]
        return pieces[::-1]
