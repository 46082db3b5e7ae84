"""Trains the key-sentence CNN on the sentences that best match a text's own summary."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np
from torch import Tensor

from leadr.document import Kind
from leadr_training.fitting import UNLABELLED, Batch, Example, Schedule, binary_loss, fit
from leadr_training.heads.drafts import Draft, Pool, rows_of, size_of
from leadr_training.heads.graph import DocumentGraph
from leadr_training.summarizers import Passage
from leadr_training.summarizers.oracle import oracle, worth

_ORACLE_SENTENCES = 4
_MOST_JOINED = 5

Summarized = tuple[Draft, tuple[str, ...]]


def train_key(
    graph: DocumentGraph,
    pool: Pool,
    sets: Mapping[str, list[Summarized]],
    schedule: Schedule,
    work: Path,
) -> None:
    labels: dict[int, float] = {}
    drafts: list[Draft] = []
    for texts in sets.values():
        for draft, summary in texts:
            labels |= _labels(pool, draft, summary)
        drafts += _joined([draft for draft, _ in texts], Random(schedule.seed))

    def example_of(draft: Draft, random: Random) -> Example:
        if random.random() < 0.2:
            draft = [block for block in draft if block.kind is not Kind.HEADING]
        targets = [labels.get(row, UNLABELLED) for row in rows_of(draft)]
        return {**pool.inputs(draft), "labels": np.array(targets, np.float32)}

    def loss_of(batch: Batch) -> Tensor:
        inputs = (batch[name] for name in ("features", "layout", "overlaps", "novelty"))
        cues = graph.to(batch["features"].device).key_cues(*inputs)
        return binary_loss(graph.key(batch["features"], batch["context"], cues), batch["labels"])

    fit(graph.key, loss_of, drafts, size_of, example_of, schedule, work / "key.pt")
    graph.cpu()


def _labels(pool: Pool, draft: Draft, summary: Sequence[str]) -> dict[int, float]:
    """A quarter for being the greedy oracle's choice, which is arbitrary among near ties, and the
    rest for what the sentence is worth to a summary.

    """
    rows = rows_of([block for block in draft if block.kind is not Kind.HEADING])
    passage = Passage(tuple(pool.sentences[row].text for row in rows), tuple(summary))
    matches = worth(passage, _ORACLE_SENTENCES)
    targets = (matches / max(matches.max(), 1e-9)) ** 3 * 0.75
    targets[oracle(passage, _ORACLE_SENTENCES)] += 0.25
    return dict(zip(rows, targets, strict=True))


def _joined(drafts: list[Draft], random: Random) -> list[Draft]:
    """Texts without headings are run together, so that a point is found after any topic change."""
    joined: list[Draft] = []
    room = 0
    for draft in drafts:
        if any(block.kind is Kind.HEADING for block in draft):
            joined.append(draft)
            room = 0
        elif room:
            joined[-1] = joined[-1] + draft
            room -= 1
        else:
            joined.append(draft)
            room = random.choice((0, 0, *range(_MOST_JOINED)))
    return joined
