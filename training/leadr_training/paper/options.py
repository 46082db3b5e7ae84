"""How much the `paper` models are trained."""

from dataclasses import dataclass

from leadr.model.fasttext import FIRST_ENTRY

_MOST_ENTRIES = 2**16 - FIRST_ENTRY


@dataclass(frozen=True)
class PaperOptions:
    # The most news stories read from each split; None reads them all.
    stories: int | None = None
    # The most words that each prose set lends to the word vectors.
    prose_words: int = 4_000_000
    # The most entries of each kind in the vocabulary.
    words: int = 55_000
    phrases: int = 5_000
    # A word needs this many uses to get a vector, and a phrase four times as many.
    least_uses: int = 5
    vector_epochs: int = 5
    position_epochs: int = 10
    key_epochs: int = 3

    def __post_init__(self) -> None:
        if self.words + self.phrases > _MOST_ENTRIES:
            raise ValueError(f"at most {_MOST_ENTRIES:,} words and phrases fit in 16-bit ids")


# For tests: a few seconds on a corpus of a few dozen stories.
TINY = PaperOptions(
    stories=60, prose_words=5_000, least_uses=1, vector_epochs=2, position_epochs=2, key_epochs=1
)
