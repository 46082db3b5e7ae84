"""What one run of `leadr-train` was asked to make."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Architecture = Literal["default", "paper"]


@dataclass(frozen=True)
class Recipe:
    corpus: Path
    output: Path
    work: Path
    architecture: Architecture = "default"
    # A bundle to adapt, whose architecture then counts.
    base: str | None = None
    # Real files, of which half are used to calibrate.
    documents: Path | None = None
    seed: int = 0
    # Times the share of each set that `samples.SHARES` gives.
    scale: float = 1
    # Of the context heads. None: what suits the kind of run.
    epochs: int | None = None
    use_position: bool = True
    # The `default` architecture's transformer: a name on huggingface.co, or a folder.
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    # The `paper` architecture's published word vectors, and the most news stories that it reads.
    vectors: Path | None = None
    stories: int | None = None
