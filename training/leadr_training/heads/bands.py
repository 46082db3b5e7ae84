"""Bands: for each row of `[document, row, ...]`, its neighbours along a new axis.

Each row's arithmetic is then the same wherever a stretch starts, which is what lets the product
predict part of a document again and get the result of a whole run.
"""

import torch
from torch import Tensor
from torch.nn import functional


def neighbours(values: Tensor, window: int) -> Tensor:
    """`[document, row, width]` -> `[document, row, 2 * window + 1, width]`, zero past the ends."""
    padded = functional.pad(values, (0, 0, window, window))
    rows = torch.arange(values.shape[1], device=values.device)
    return padded[:, rows[:, None] + torch.arange(2 * window + 1, device=values.device)]


def products(own: Tensor, others: Tensor, window: int) -> Tensor:
    """Each row of `own` times the rows of `others` around it, for `[document, kind, row, width]`.

    Returns `[document, row, 2 * window + 1, kind]`.
    """
    documents, kinds, rows = own.shape[:3]
    every_pair = own @ functional.pad(others, (0, 0, window, window)).transpose(2, 3)
    # Reading the matrix with one more column a row turns its diagonals into columns.
    flat = every_pair.reshape(documents, kinds, -1)
    flat = torch.cat([flat, torch.zeros_like(own[..., 0])], 2)
    skewed = flat.reshape(documents, kinds, rows, -1)
    return skewed[..., : 2 * window + 1].permute(0, 2, 3, 1)


def without_centre(band: Tensor, window: int) -> Tensor:
    return torch.cat([band[:, :, :window], band[:, :, window + 1 :]], 2)


def ranges_mask(window: int, reaches: tuple[int, ...]) -> Tensor:
    """`[2 * len(reaches), 2 * window]`: the nearest so many neighbours before, and after."""
    offsets = torch.cat([torch.arange(-window, 0), torch.arange(1, window + 1)])
    sides = [(offsets * side > 0) & (offsets.abs() <= far) for far in reaches for side in (-1, 1)]
    return torch.stack(sides).float()


def masked_means(masks: Tensor, band: Tensor) -> Tensor:
    """The band's mean under each of `[document, row, mask, neighbour]`, side by side."""
    return ((masks @ band) / masks.sum(-1, keepdim=True).clamp(min=1)).flatten(2)


def window_means(values: Tensor, present: Tensor, window: int) -> Tensor:
    """The mean of the rows present within the window, for values from -1 to 1."""
    # Rounded so, the running sums of a few thousand rows are exact.
    rows = torch.cat([torch.round(values * 4096) / 4096, present], -1)
    running = functional.pad(rows, (0, 0, window + 1, window)).cumsum(1)
    sums = running[:, 2 * window + 1 :] - running[:, : -2 * window - 1]
    return sums[..., :-1] / sums[..., -1:].clamp(min=1)


def total(values: Tensor) -> Tensor:
    """ONNX Runtime's plain sum rounds by a row's address in memory. Its running sum does not."""
    return values.cumsum(-1)[..., -1]
