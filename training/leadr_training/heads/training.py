"""Trains the position head on sections, and the context network on planted faults."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from leadr.document import Kind
from leadr.predictions import QUANTILES
from leadr_training.fitting import (
    UNLABELLED,
    Batch,
    Example,
    Schedule,
    binary_loss,
    class_loss,
    fit,
)
from leadr_training.heads.drafts import Draft, Pool, rows_of, sections_of, size_of
from leadr_training.heads.faults import Damage
from leadr_training.heads.graph import DocumentGraph
from leadr_training.heads.network import SCORES, Outputs

# Every sentence has a place to be found, and few are faults, so this loss would drown the others.
_PLACE_WEIGHT = 0.15
# How often foreign text comes from the same set, where it is hardest to tell.
_SAME_SET = 0.75
# One threshold serves all text, and the noisiest set fixes it. An encyclopaedia would then leave
# half of its budget unspent, so the network learns to add these log-odds to strays in one.
_BOLDNESS = {"wikipedia": 0.35}
_IS_STRAY = np.array([score.startswith("stray") for score in SCORES], np.float32)
# The first layer has a weight for each training sentence, and would learn their neighbours by
# heart. The gap scorer is too small to, and learns slowly.
CONTEXT_EXCEPTIONS = {"stem": (1.0, 10.0), "gaps": (5.0, 0.0)}


def train_position(
    graph: DocumentGraph, pool: Pool, drafts: list[Draft], schedule: Schedule, work: Path
) -> None:
    def example_of(draft: Draft, _: Random) -> Example:
        quantiles = {
            row: place * QUANTILES // len(rows)
            for rows in map(rows_of, sections_of(draft))
            for place, row in enumerate(rows)
        }
        labels = [quantiles.get(row, UNLABELLED) for row in rows_of(draft)]
        return {**pool.inputs(draft), "labels": np.array(labels)}

    def loss_of(batch: Batch) -> Tensor:
        return class_loss(_position_logits(graph, batch), batch["labels"])

    fit(graph.position, loss_of, drafts, size_of, example_of, schedule, work / "position.pt")


def train_context(
    graph: DocumentGraph,
    pool: Pool,
    sets: Mapping[str, list[Draft]],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    def example_of(item: tuple[str, Draft], random: Random) -> Example:
        name, draft = item
        others = sets[name if random.random() < _SAME_SET else random.choice(list(sets))]
        example = damaged_example(Damage(draft, others, pool, random), pool)
        return {**example, "boldness": _IS_STRAY[None] * _BOLDNESS.get(name, 0)}

    def loss_of(batch: Batch) -> Tensor:
        # `fit` moves only the network that it trains to the GPU.
        outputs = read_batch(graph.to(batch["features"].device), batch)
        places = class_loss(outputs.places, batch["place_labels"])
        scores = outputs.scores - batch["boldness"]
        return binary_loss(scores, batch["labels"]) + _PLACE_WEIGHT * places

    items = [
        (name, draft)
        for name, drafts in sets.items()
        for draft in drafts
        if any(block.kind is Kind.BODY for block in draft)
    ]
    graph.position.eval()
    fit(
        graph.context,
        loss_of,
        items,
        lambda item: size_of(item[1]),
        example_of,
        schedule,
        checkpoint,
    )
    graph.cpu()


def damaged_example(damage: Damage, pool: Pool) -> Example:
    return {**pool.inputs(damage.draft), "labels": damage.labels(), "place_labels": damage.places()}


def read_batch(graph: DocumentGraph, batch: Batch) -> Outputs:
    with torch.no_grad():
        position = torch.softmax(_position_logits(graph, batch), -1)
    inputs = (batch[name] for name in ("features", "layout", "overlaps", "novelty"))
    return graph.read(position, *inputs)


def _position_logits(graph: DocumentGraph, batch: Batch) -> Tensor:
    """A PPD depends on its own row alone, so a batch can pass as one document."""
    rows = (batch[name].flatten(0, 1) for name in ("features", "context", "layout"))
    logits: Tensor = graph.position(*rows)
    return logits.reshape(*batch["layout"].shape[:2], QUANTILES)
