"""Peak memory of training the papers' models, and what it would be on the full news corpus.

python -m benchmarks.training_memory CORPUS [--stories SMALL LARGE]
"""

import argparse
import resource
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import torch

from leadr_training.corpus import Corpus
from leadr_training.paper import PaperOptions, fitting, train, vocabulary
from leadr_training.paper.key import train_key
from leadr_training.paper.key_networks import Convolutional
from leadr_training.paper.position import PositionModel, train_position
from leadr_training.paper.stories import Stories
from leadr_training.paper.training import PaperRun

FULL_CORPUS = 300_000
# The vocabulary and the count of word pairs stop growing at a cap. The caps are lowered here so
# that a small run reaches them, and the two sizes differ only in what would go on growing.
OPTIONS = PaperOptions(
    prose_words=10_000, words=4000, phrases=100, vector_epochs=1, position_epochs=1, key_epochs=1
)
COLLOCATION_TOKENS = 200_000
BATCHES = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--stories", type=int, nargs=2, default=[400, 1600])
    arguments = parser.parse_args()
    small, large = arguments.stories
    with TemporaryDirectory() as scratch:
        peaks = []
        for stories in (small, large):
            work = Path(scratch, str(stories))
            peaks.append(peak_megabytes(whole_run, arguments.corpus, work, stories))
            print(f"{stories:,} stories, every stage: {peaks[-1]:,.0f} MB", flush=True)
        slope = (peaks[1] - peaks[0]) / (large - small)
        extrapolated = peaks[1] + max(slope, 0) * (FULL_CORPUS - large)
        print(f"{FULL_CORPUS:,} stories, on that line: {extrapolated:,.0f} MB", flush=True)
        repeated = peak_megabytes(repeated_run, arguments.corpus, work, large)
        print(f"{FULL_CORPUS:,} stories by repetition, the networks only: {repeated:,.0f} MB")


def peak_megabytes(job, *arguments) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measured, job, *arguments).result()


def _measured(job, *arguments) -> float:
    torch.set_num_threads(1)
    with (
        patch.object(fitting, "track", lambda batches, label: islice(batches, BATCHES)),
        patch.object(vocabulary, "_COLLOCATION_TOKENS", COLLOCATION_TOKENS),
    ):
        job(*arguments)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def whole_run(corpus: Path, work: Path, stories: int) -> None:
    train(Corpus(corpus), work, options=replace(OPTIONS, stories=stories))


def repeated_run(corpus: Path, work: Path, stories: int) -> None:
    """The stored ids are plain arrays, so copies end to end make a corpus of any size."""
    run = PaperRun(Corpus(corpus), work, 0, None, replace(OPTIONS, stories=stories))
    copies = -(-FULL_CORPUS // len(run.stories("train").starts))
    (work / "repeated").mkdir()
    for column in (work / "ids-train").iterdir():
        with (work / "repeated" / column.name).open("wb") as file:
            file.writelines([column.read_bytes()] * copies)
    repeated, dev = Stories(work / "repeated"), run.stories("dev")
    train_position(PositionModel(run.table), repeated, dev, epochs=1, seed=0)
    train_key(Convolutional(run.table), repeated, dev, epochs=1, seed=0)


if __name__ == "__main__":
    main()
