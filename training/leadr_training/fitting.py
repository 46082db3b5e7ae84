"""Trains a head on whole documents: AdamW, a falling rate, and a checkpoint after each epoch."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from leadr_training.stages import say, track

Example = Mapping[str, NDArray[np.generic]]
Batch = dict[str, Tensor]
Item = TypeVar("Item")

# The label of a row that has none, and so of the rows that fill out a batch.
UNLABELLED = -1
_ROWS_A_BATCH = 1200
_WARM_UP = 0.04


class Schedule(NamedTuple):
    epochs: int
    rate: float
    weight_decay: float
    seed: int
    # For the network's modules that differ, by name: times the rate, and times the decay.
    exceptions: Mapping[str, tuple[float, float]] = {}


def fit(
    network: nn.Module,
    loss_of: Callable[[Batch], Tensor],
    items: Sequence[Item],
    size_of: Callable[[Item], int],
    example_of: Callable[[Item, Random], Example],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    """Each epoch seeds itself, so a resumed run ends where an unbroken one does."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network.to(device).train()
    optimizer = torch.optim.AdamW(_groups(network, schedule), betas=(0.9, 0.98), fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["epochs"]

    for epoch in range(done, schedule.epochs):
        label = f"{checkpoint.stem} head, epoch {epoch + 1} of {schedule.epochs}"
        random = Random(f"{schedule.seed} {epoch}")
        torch.manual_seed(random.getrandbits(32))
        groups = list(similar_sizes(items, size_of, random))
        random.shuffle(groups)
        total = 0.0
        for step, group in enumerate(track(groups, label, len(groups))):
            share = (epoch + (step + 0.5) / len(groups)) / schedule.epochs
            for weights in optimizer.param_groups:
                weights["lr"] = weights["peak"] * min(share / _WARM_UP, 1 - share)
            batch = batch_of([example_of(item, random) for item in group])
            loss = loss_of({name: values.to(device) for name, values in batch.items()})
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            total += loss.item()
        say(f"{label}: loss {total / len(groups):.4f}")
        state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        partial = checkpoint.with_suffix(".partial")
        torch.save(state | {"epochs": epoch + 1}, partial)
        partial.replace(checkpoint)
    network.cpu().eval()


def _groups(network: nn.Module, schedule: Schedule) -> list[dict[str, Any]]:
    """Only matrices decay."""
    groups: dict[tuple[float, float], list[Tensor]] = {}
    for name, weights in network.named_parameters():
        rate, decay = schedule.exceptions.get(name.partition(".")[0], (1, 1))
        groups.setdefault((rate, decay * (weights.ndim > 1)), []).append(weights)
    return [
        {"params": own, "peak": schedule.rate * rate, "weight_decay": schedule.weight_decay * decay}
        for (rate, decay), own in groups.items()
    ]


def similar_sizes(
    items: Sequence[Item], size_of: Callable[[Item], int], random: Random
) -> Iterator[list[Item]]:
    """Groups that make a batch with little filling, and that differ from one epoch to the next."""
    group: list[Item] = []
    rows = 0
    for item in sorted(items, key=lambda item: size_of(item) * random.uniform(0.95, 1.05)):
        group.append(item)
        rows += size_of(item)
        if rows >= _ROWS_A_BATCH:
            yield group
            group, rows = [], 0
    if group:
        yield group


def batch_of(examples: Sequence[Example]) -> Batch:
    """Shorter examples are filled out: inputs with zeros, and what is named `*_labels` not."""
    return {
        name: nn.utils.rnn.pad_sequence(
            [torch.from_numpy(example[name]) for example in examples],
            batch_first=True,
            padding_value=UNLABELLED if name.endswith("labels") else 0,
        )
        for name in examples[0]
    }


def binary_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Summed over the labelled entries, and averaged over rows."""
    losses = nn.functional.binary_cross_entropy_with_logits(
        logits, labels.clamp(min=0).float(), reduction="none"
    )
    return (losses * (labels != UNLABELLED)).sum() / _ROWS_A_BATCH


def class_loss(logits: Tensor, labels: Tensor) -> Tensor:
    losses = nn.functional.cross_entropy(
        logits.flatten(0, 1), labels.flatten(), ignore_index=UNLABELLED, reduction="sum"
    )
    return losses / _ROWS_A_BATCH
