"""The `wordpiece` featurizer: a sentence's token ids for a transformer."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

MAX_TOKENS = 64
_CLOSING_TOKENS = 12
# No 64 tokens are longer than this in real prose, and it bounds the cost of a runaway sentence.
_MAX_CHARACTERS = 1000


class Wordpiece:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def __call__(self, text: str) -> dict[str, NDArray[Any]]:
        """The inputs of `sentence.onnx`. A long sentence loses its middle, as its ends link it."""
        if len(text) > _MAX_CHARACTERS:
            text = f"{text[: _MAX_CHARACTERS // 2]} {text[-_MAX_CHARACTERS // 2 :]}"
        ids = self._tokenizer.encode(text).ids
        if len(ids) > MAX_TOKENS:
            ids = ids[: MAX_TOKENS - _CLOSING_TOKENS] + ids[-_CLOSING_TOKENS:]
        return {"ids": np.array(ids, dtype=np.int64)}
